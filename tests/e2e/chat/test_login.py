"""Logging in: each failure has its own message, and the password goes only to the keyring."""

import contextlib
import dataclasses
import re
import socket
import ssl
import subprocess
import threading

import pytest
from harness import Bot, Chat, wait_for
from harness.chat import start_logged_in
from throwaway.certificates import Authority
from throwaway.server import reserve_port

STREAM = ("<stream:stream xmlns='jabber:client' xmlns:stream='http://etherx.jabber.org/streams' "
          "id='1' version='1.0'><stream:features>{}</stream:features>")
PLAIN = ("<mechanisms xmlns='urn:ietf:params:xml:ns:xmpp-sasl'><mechanism>PLAIN</mechanism>"
         "</mechanisms>")
TLS = "xmlns='urn:ietf:params:xml:ns:xmpp-tls'"


@contextlib.contextmanager
def scripted_server(*answers):
    """Gives one answer to each thing that it hears, then listens in silence.

    A TLS context among the answers starts encryption.
    """
    heard = bytearray()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        def serve():
            with contextlib.suppress(OSError), contextlib.ExitStack() as stack:
                peer = stack.enter_context(listener.accept()[0])
                for answer in answers:
                    if isinstance(answer, ssl.SSLContext):
                        peer = stack.enter_context(answer.wrap_socket(peer, server_side=True))
                        continue
                    heard.extend(peer.recv(65536))
                    peer.sendall(answer.encode())
                while data := peer.recv(65536):
                    heard.extend(data)
        threading.Thread(target=serve, daemon=True).start()
        yield listener.getsockname()[1], heard


def failure(world, account, env=None, **changes):
    bot = start_logged_in(world.person(), "parlour-bot", dataclasses.replace(account, **changes),
                          env=env)
    assert bot.wait() == 1
    return bot.output


def setback(world, account, env=None, **changes):
    """Why the bot is going to try again."""
    bot = start_logged_in(world.person(), "parlour-bot", dataclasses.replace(account, **changes),
                          env=env)
    cause = bot.wait_output(r"^(.*) Reconnecting…$")[1]
    bot.stop()
    return cause


def test_wrong_password(world, server):
    assert "Wrong password for alice@" in failure(world, server.account("alice"), password="no")


def test_names_and_passwords_are_prepared(world, server):
    for name, password in [("alice,b", "½cupOfTea"), ("bob=1", "Parlour™1")]:
        bot = Bot(world.person(), server.account(name, password))
        assert bot.address.startswith(f"{name}@localhost/")


def test_addresses_are_the_same_in_every_locale(world, prosody):
    locales = world.new_folder("locales")
    subprocess.run(["localedef", "-i", "az_AZ", "-f", "UTF-8", locales / "az_AZ.UTF-8"], check=True)
    alice = dataclasses.replace(prosody.account("alice"), name="ALICE")
    bot = Bot(world.person(), alice, "--room", prosody.room("QUIZ-Straße-λόγος"),
              env={"LANG": "az_AZ.UTF-8", "LOCPATH": locales})
    assert "In the room quiz-strasse-λόγοσ@rooms.localhost as alice" in bot.program.output


def test_international_domain(world):
    server = world.prosody(domain="café.example")
    alice = server.account("alice")
    typed = dataclasses.replace(alice, domain="CAFÉ.example")
    assert Bot(world.person(), typed).address.startswith("alice@café.example/")
    stranger = Authority(world.new_folder("authority"))
    assert "cannot be trusted" in failure(world, alice, ca_file=stranger.certificate)

    server.stop()
    stranger.issue(server.folder / "server", ["cafè.example"], server.host)
    server.start()
    assert "hostname mismatch" in failure(world, alice, ca_file=stranger.certificate).lower()


def test_stopping_during_the_handshake_is_clean(world, prosody):
    def stop_once_encryption_is_asked_for():
        with scripted_server(STREAM.format(f"<starttls {TLS}/>"), f"<proceed {TLS}/>") as (
                port, heard):
            bot = start_logged_in(world.person(), "parlour-bot",
                                  dataclasses.replace(alice, port=port))
            bot.wait_until(lambda: b"starttls" in heard, "the request for TLS")
            bot.stop()
            return bot.wait()
    alice = prosody.account("alice")
    # The stop has to fall into a few milliseconds of work on another thread.
    assert [stop_once_encryption_is_asked_for() for _ in range(20)] == [0] * 20


def test_direct_tls(world, prosody):
    alice = prosody.account("alice")
    with reserve_port(prosody.host) as holder:
        port = holder.getsockname()[1]
        prosody.settings = f"c2s_direct_tls_ports = {{ {port} }}"
        prosody.restart()
        prosody.process.wait_output("Activated service 'c2s_direct_tls'")
        Bot(world.person(), dataclasses.replace(alice, port=port))
        stranger = Authority(world.new_folder("authority"))
        assert "cannot be trusted" in failure(world, alice, port=port, ca_file=stranger.certificate)


def test_refusals_are_told_apart(world, prosody):
    alice = prosody.account("alice")
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(prosody.certificate, prosody.key)

    def told(outcome, *answers):
        with scripted_server(STREAM.format(f"<starttls {TLS}/>"), f"<proceed {TLS}/>", tls,
                             *answers, "</stream:stream>") as (port, _):
            return outcome(world, alice, port=port)

    for condition, words, outcome in [("mechanism-too-weak", "too weak", setback),
                                      ("temporary-auth-failure", "try again later", setback),
                                      ("account-disabled", "The account is disabled", failure)]:
        output = told(outcome, STREAM.format(PLAIN),
                      "<failure xmlns='urn:ietf:params:xml:ns:xmpp-sasl'>"
                      f"<{condition}/><text>Ask Ann</text></failure>")
        assert words in output and "Ask Ann" in output and "Wrong password" not in output
    assert "offers no way of logging in" in told(
        setback, STREAM.format(PLAIN.replace("PLAIN", "GSSAPI")))


def redirection(port):
    return scripted_server(
        STREAM.partition("<stream:features>")[0] + "<stream:error><see-other-host "
        f"xmlns='urn:ietf:params:xml:ns:xmpp-streams'>127.0.0.1:{port}</see-other-host>"
        "</stream:error></stream:stream>")


def test_redirections_are_followed_within_bounds(world, prosody):
    alice = prosody.account("alice")

    def redirected(times):
        port = alice.port
        for _ in range(times):
            port, _ = servers.enter_context(redirection(port))
        return dataclasses.replace(alice, port=port)

    with contextlib.ExitStack() as servers:
        Bot(world.person(), redirected(5))
        assert "refused the connection: see-other-host" in setback(world, redirected(6))

        # The certificate names the host that we are sent to, but not the account's domain.
        prosody.stop()
        stranger = Authority(world.new_folder("authority"))
        stranger.issue(prosody.folder / "server", ["elsewhere.test"], prosody.host)
        prosody.start()
        assert "hostname mismatch" in failure(
            world, redirected(1), ca_file=stranger.certificate).lower()


def test_unreachable_server(world, prosody):
    with reserve_port("127.0.0.1") as closed:
        port = closed.getsockname()[1]
        assert f"Cannot reach the server 127.0.0.1:{port}" in setback(
            world, prosody.account("alice"), port=port)


def test_certificate_must_be_trusted_and_for_the_domain(world, prosody):
    alice = prosody.account("alice")
    stranger = Authority(world.new_folder("authority"))
    assert "certificate of localhost cannot be trusted" in failure(
        world, alice, ca_file=stranger.certificate)

    prosody.stop()
    stranger.issue(prosody.folder / "server", ["elsewhere.test"], prosody.host)
    prosody.start()
    assert "hostname mismatch" in failure(world, alice, ca_file=stranger.certificate).lower()


def test_password_is_not_sent_without_tls(world, prosody):
    with scripted_server(STREAM.format(PLAIN)) as (port, heard):
        assert "offers no encryption" in failure(world, prosody.account("alice"), port=port)
    assert b"<stream:stream" in heard and b"<auth" not in heard


def test_silent_tls_peer_times_out(world, prosody):
    with scripted_server(STREAM.format(f"<starttls {TLS}/>"), f"<proceed {TLS}/>") as (port, _):
        assert "did not answer in time" in setback(
            world, prosody.account("alice"), env={"PARLOUR_CONNECT_TIMEOUT": 2}, port=port)


@pytest.mark.parametrize("program", ["parlour-chat", "parlour-bot"])
def test_command_line_needs_no_display(world, program):
    person = world.person()
    assert re.fullmatch(rf"{program} \d+\.\d+\.\d+\n", person.run(program, "--version").stdout)
    assert "--password-fd" in person.run(program, "--help").stdout
    (person.home / "empty.pem").touch()
    valid = ["--account", "a@localhost", "--server", "127.0.0.1:1", "--password-fd", "0"]
    for arguments, cause in [
        (["--account", "alice"], "“alice” is not an address"),
        (["--server", "127.0.0.1:port"], "is not a server"),
        (["--ca-file", "missing.pem"], "missing.pem: No such file"),
        (["--ca-file", "empty.pem"], "holds no certificate"),
        (["--password-fd", "99"], "file descriptor 99: Bad file descriptor"),
        (["--password-fd", "hunter2"], "takes the number of a file descriptor"),
        (["--password", "hunter2"], "Unknown option"),
    ]:
        refused = person.run(program, *valid, *arguments, input="secret\n")
        assert refused.returncode == 2 and cause in refused.stderr
        assert "hunter2" not in refused.stderr


def test_window_stays_responsive_and_cancels(prosody, desktop):
    with scripted_server(STREAM.format(f"<starttls {TLS}/>"), f"<proceed {TLS}/>") as (port, heard):
        account = dataclasses.replace(prosody.account("alice"), port=port)
        program = start_logged_in(desktop.person(), "parlour-chat", account)
        wait_for(lambda: b"\x16\x03" in heard, "the TLS handshake to begin")
        program.find("push button", "Cancel").click()
        assert "sensitive" in program.find("password text", "Password").states
        program.find("push button", "Log In")


def start_keyring(person):
    daemon = person.start("gnome-keyring-daemon", "--foreground", "--components=secrets",
                          "--unlock", stdin=subprocess.PIPE)
    with daemon.popen.stdin as pipe:
        pipe.write(b"keyring password")
    daemon.wait_until(
        lambda: person.desktop.bus.ask_daemon("NameHasOwner", "org.freedesktop.secrets"),
        "the keyring")


def type_password(program, password):
    program.find("password text", "Password").fill(password)
    program.person.desktop.key("Return")


def files_with(folder, text):
    return [path for path in folder.rglob("*")
            if path.is_file() and text.encode() in path.read_bytes()]


def test_keyring_keeps_and_forgets_the_password(prosody, desktop):
    alice, person = prosody.account("alice"), desktop.person()
    start_keyring(person)
    keyring = person.home / ".local/share/keyrings/login.keyring"

    def has_password():
        # Attribute names are the one part of an item that the keyring's file does not encrypt.
        return keyring.exists() and b"account" in keyring.read_bytes()

    first = person.start("parlour-chat", "--server", f"{alice.host}:{alice.port}",
                         "--ca-file", alice.ca_file)
    first.find("text", "Address").fill(" Alice@localhost ")
    type_password(first, "wrong")
    first.find("label", re.compile("Wrong password for alice@localhost"))
    type_password(first, alice.password)
    Chat(person, alice, program=first)
    wait_for(has_password, "the password to be stored")
    first.stop()
    assert files_with(person.home, alice.password) == []

    second = Chat(person, alice, program=person.start("parlour-chat"))
    second.menu("Main Menu", "Log Out")
    second.program.find("check box", "Remember the password").click()
    second.program.find("push button", "Log In").click()
    second.program.find("frame", "Parlour Chat")
    wait_for(lambda: not has_password(), "the password to be forgotten")


def test_without_a_keyring_it_asks_each_time(prosody, desktop):
    alice, person = prosody.account("alice"), desktop.person()
    Chat(person, alice).program.stop()
    program = person.start("parlour-chat")
    assert program.find("text", "Address").text == alice.jid
    program.find("check box", where=lambda box: "sensitive" not in box.states)
    type_password(program, alice.password)
    Chat(person, alice, program=program)
    assert files_with(person.home, alice.password) == []


def test_keyring_keeps_and_forgets_a_rooms_password(prosody, desktop):
    alice, person, room = prosody.account("alice"), desktop.person(), prosody.room("club")
    start_keyring(person)
    keyring = person.home / ".local/share/keyrings/login.keyring"

    def has_password():
        return keyring.exists() and b"occupant" in keyring.read_bytes()

    first = Chat(person, alice)
    first.join(room, Password="sesame")
    wait_for(has_password, "the password to be stored")
    first.program.stop()
    assert files_with(person.home, "sesame") == []

    # The room has emptied, and is made anew with its password.
    second = Chat(person, alice)
    second.row("club", "Joined")
    with pytest.raises(RuntimeError, match="not-authorized"):
        prosody.connect("bob").join(room, "bob")
    second.leave("club")
    wait_for(lambda: not has_password(), "the password to be forgotten")


@pytest.mark.parametrize("keyring", ["locked", "missing"])
def test_an_emptied_room_is_never_made_anew_without_its_password(prosody, desktop, keyring):
    alice, person, room = prosody.account("alice"), desktop.person(), prosody.room("club")
    if keyring == "locked":
        start_keyring(person)
    first = Chat(person, alice)
    first.join(room, Password="sesame")
    if keyring == "locked":
        stored = person.home / ".local/share/keyrings/login.keyring"
        wait_for(lambda: b"occupant" in stored.read_bytes(), "the password to be stored")
    first.program.stop()
    if keyring == "locked":
        desktop.bus.call("org.freedesktop.secrets", "/org/freedesktop/secrets",
                         "org.freedesktop.Secret.Service.Lock", "ao",
                         ["/org/freedesktop/secrets/collection/login"])
        # As the last release wrote it, so that only the keyring knows.
        profile = person.home / ".config/parlour/chat.ini"
        profile.write_text(re.sub("password-rooms=.*", "", profile.read_text()))

    second = Chat(person, alice)
    second.open("club")
    second.window.find("label", "This room needs a password.")
    second.window.find("push button", "Join").click()
    second.window.find("password text", "Room password").fill("sesame")
    desktop.key("Return")
    second.row("club", "Joined")
    with pytest.raises(RuntimeError, match="not-authorized"):
        prosody.connect("bob").join(room, "bob")

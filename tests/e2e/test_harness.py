"""The harness keeps the promises that the other tests rely on."""

import sys

import pytest
from harness import ROOT, World, befriend
from throwaway.process import descendants

SAMPLE = ROOT / "tests/e2e/harness/sample_window.py"
DISCO = "http://jabber.org/protocol/disco"


def test_server_keeps_rosters_over_a_restart_and_listens_on_loopback_only(server, world):
    server.contacts("alice", "bob")
    server.restart()
    alice, bob = server.connect("alice"), server.connect("bob")
    alice.expect("presence", test=lambda stanza: stanza.get("from") == bob.jid)

    room = server.room("hall")
    alice.join(room, "Alice")
    bob.join(room, "Bob")
    alice.chat(room, "<hello>", "groupchat")
    assert bob.expect("message", "{*}body").findtext("{*}body") == "<hello>"

    family = [server.process.pid, *descendants(server.process.pid)]
    listeners = [line.split()[4] for line in world.person().run("ss", "-Hlntup").stdout.splitlines()
                 if any(f"pid={pid}," in line for pid in family)]
    assert sorted(listeners) == sorted(f"127.0.0.1:{port}"
                                       for port in (server.port, server.upload_port))


@pytest.mark.parametrize("is_on", [True, False], ids=["default", "bare"])
@pytest.mark.parametrize("kind", ["prosody", "ejabberd"])
def test_server_offers_what_public_ones_do_unless_told_not_to(world, kind, is_on):
    off = dict.fromkeys(["archive", "carbons", "stream_management", "uploads"], False)
    server = getattr(world, kind)(**({} if is_on else off))
    alice, room = server.connect("alice"), server.room("hall")
    alice.join(room, "Alice")

    def offers(address, feature):
        info = alice.request(f"<query xmlns='{DISCO}#info'/>", address, "get")
        return info.find(f".//{{*}}feature[@var='{feature}']") is not None
    items = alice.request(f"<query xmlns='{DISCO}#items'/>", server.domain, "get")
    assert [offers(alice.account.jid, "urn:xmpp:mam:2"), offers(room, "urn:xmpp:mam:2"),
            offers(server.domain, "urn:xmpp:carbons:2"),
            alice.features.find("{urn:xmpp:sm:3}sm") is not None,
            any(offers(item.get("jid"), "urn:xmpp:http:upload:0")
                for item in items.iterfind(".//{*}item"))] == [is_on] * 5


def test_federated_servers_carry_presence_and_messages(world):
    prosody, ejabberd = world.federation()
    befriend(prosody.account("alice"), ejabberd.account("bob"))
    alice, bob = prosody.connect("alice"), ejabberd.connect("bob")
    alice.expect("presence", test=lambda stanza: stanza.get("from") == bob.jid)
    alice.chat(bob.jid, "across")
    assert bob.expect("message", "{*}body").get("from") == alice.jid

    bob.chat("nobody@elsewhere.test", "not across")
    bob.expect("message", "{*}error/{*}forbidden")


def test_input_reaches_the_right_person_on_the_right_desktop(world):
    shared, apart = world.desktop(), world.desktop()
    people = [shared.person("alice"), shared.person("bob"), apart.person("carol")]
    people[2].env["GDK_SCALE"] = "2"
    listener = shared.listen()
    programs = [person.start(sys.executable, SAMPLE) for person in people]
    for program in programs:
        program.find("frame", "Sample")

    for person, program in zip(people, programs):
        person.find("text").fill(person.name)
        person.find("push button", "Greet").click()
        program.find("label", f"Hello, {person.name}")
        program.find("push button").right_click()
        program.find("menu item", "Wave").click()
        program.wait_output("waved")
    assert listener.expect(lambda event: event.value == "Hello, bob").source.pid == programs[1].pid

    programs[0].find("frame").close_window()
    assert programs[0].wait() == 0
    assert len(shared.find_all("frame")) == 1


@pytest.mark.parametrize("script", [
    "echo '(parlour:7): Gtk-CRITICAL **: 12:00:00.000: gtk_widget_show: assertion failed' >&2",
    "echo '==7==ERROR: AddressSanitizer: heap-use-after-free' >&2",
    "echo 'field.c:3:5: runtime error: signed integer overflow' >&2",
    "ulimit -c 0; kill -SEGV $$",
])
def test_a_fault_in_a_program_fails_the_test(tmp_path, script):
    with pytest.raises(AssertionError, match="faults in"), World(tmp_path) as world:
        world.person().run("sh", "-c", script)

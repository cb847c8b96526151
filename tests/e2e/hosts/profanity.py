"""Profanity with a throwaway profile, in a tmux server of its own."""

import re
import shutil
import socket
import subprocess
from pathlib import Path

from harness.person import GLIB_FAULT, SANITIZER_REPORT

ACCOUNT = """[{account.name}]
enabled=true
jid={account.jid}
resource=profanity
password={account.password}
server={account.host}
port={account.port}
"""

SETTINGS = """[ui]
roster.offline=false
[plugins]
"""


class Profanity:
    """It has a display if `person` has a desktop."""

    def __init__(self, person, account, loaded=True, env=None, copy_adapter=True):
        self.person = person
        self._data = person.home / ".local/share/profanity"
        self._socket = person.world.new_socket_folder() / "tmux"
        self._write_profile(account, loaded, copy_adapter)
        self.program = person.start("tmux", "-u", "-D", "-f", "/dev/null", "-S", self._socket, env={
            "SSL_CERT_FILE": account.ca_file, "SHELL": "/bin/sh", **(env or {})})
        self.program.wait_until(self._is_listening, "tmux to listen")
        self._tmux("set-option", "-g", "update-environment", "", ";", "new-session", "-d",
                   "-x", "200", "-y", "100", "profanity", "-a", account.name)
        person.world.on_close(self._check_log)
        self.wait_line("logged in successfully")
        self.wait_line(r"Rooms \(0\)")  # The roster's panel shows once the roster has come.
        self.pid, = self.program.children("profanity")

    def _write_profile(self, account, loaded, copy_adapter):
        (self._data / "plugins").mkdir(parents=True, exist_ok=True)
        if copy_adapter:
            shutil.copy(self.person.build.path("profanity-adapter"), self._data / "plugins")
        (self._data / "accounts").write_text(ACCOUNT.format(account=account))
        settings = self.person.home / ".config/profanity"
        settings.mkdir(parents=True, exist_ok=True)
        (settings / "profrc").write_text(SETTINGS + ("load=parlour.so;\n" if loaded else ""))

    def _is_listening(self):
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self._socket)) == 0

    def _tmux(self, *command):
        return subprocess.run(["tmux", "-u", "-N", "-S", self._socket, *command], check=True,
                              env=self.person.env, capture_output=True, text=True).stdout

    @property
    def log(self):
        """Profanity's log, which also gets what the game process writes to standard error."""
        return (self._data / "logs/profanity.log").read_text(errors="replace")

    def _check_log(self):
        faults = [line for line in self.log.splitlines() if SANITIZER_REPORT.search(line)
                  or GLIB_FAULT.search(line) and "parlour" in line]
        assert not faults

    @property
    def screen(self):
        return self._tmux("capture-pane", "-p")

    def games(self):
        """The ids of its game processes."""
        return self.program.children()

    @property
    def ticks(self):
        """How often the adapter's thread has woken."""
        for thread in Path(f"/proc/{self.pid}/task").iterdir():
            status = (thread / "status").read_text()
            if "parlour-ticker" in status:
                return int(re.search(r"^voluntary_ctxt_switches:\s*(\d+)", status, re.M)[1])
        return 0

    def keys(self, text, *keys):
        """Types text, then presses keys by their tmux names."""
        self._tmux("send-keys", "-l", "--", text)
        if keys:
            self._tmux("send-keys", *keys)

    def enter(self, line):
        self.keys(line, "Enter")

    def wait_line(self, pattern):
        """Waits until the current window shows a regular expression."""
        try:
            self.program.wait_until(lambda: re.search(pattern, self.screen),
                                    f"{pattern!r} in Profanity")
        except TimeoutError as error:
            raise TimeoutError(re.sub(r"\s+\n", "\n", f"{error}:\n{self.screen}")) from None

    def wait_contact(self, contact):
        """Waits until the roster panel lists a contact as online."""
        self.wait_line(rf"(?m){re.escape(contact)} *$")

    def complete(self, start):
        """What Tab makes of the start of a line. The line is cleared again."""
        def typed():
            return self.screen.rstrip("\n").rpartition("\n")[2].strip()

        def completed():
            self.keys(start)
            self.program.wait_until(lambda: typed() == start, "the typing")
            self._tmux("send-keys", "Tab", "#")
            self.program.wait_until(lambda: typed().endswith("#"), "the Tab")
            line = typed().removesuffix("#")
            self._tmux("send-keys", "C-u")
            self.program.wait_until(lambda: not typed().endswith("#"), "an empty line")
            return line != start and line
        return self.program.wait_until(completed, f"a completion of {start!r}")

    def challenge(self, who=""):
        self.enter(f"/parlour challenge {who}")

    def join(self, room, nick):
        self.enter(f"/join {room} nick {nick}")
        self.wait_line(f"You have joined the room as {re.escape(nick)}")

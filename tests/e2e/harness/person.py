"""Someone with a scratch home, and the programs that they run."""

import contextlib
import os
import re
import signal
import subprocess
from pathlib import Path

from throwaway.process import TIMEOUT, Process, descendants

from .widgets import Scope, environment_of

SANITIZER_REPORT = re.compile(r"ERROR: \w+Sanitizer|: runtime error: ")
# GTK itself complains of gtk_container_forall when we ask a window that has just closed for its
# children.
GLIB_FAULT = re.compile(
    r"\b(CRITICAL|ERROR) \*\*(?!.*gtk_container_forall)|ERROR:.*assertion failed")
CRASHES = {-signal.SIGSEGV, -signal.SIGABRT, -signal.SIGBUS, -signal.SIGFPE, -signal.SIGILL,
           -signal.SIGTRAP}


class Program(Process, Scope):
    """A running program. find() looks in its windows and in those of its children."""

    def __init__(self, person, command, log, **popen):
        super().__init__([*person.build.launcher, *command], log, **popen)
        self.name = Path(command[0]).name
        self.person = person

    def roots(self):
        family = [self.pid, *descendants(self.pid)]
        return self.person.desktop.bus.windows(lambda pid: pid in family)

    def _wait(self, probe, what, timeout):
        return self.wait_until(probe, what, timeout)

    def children(self, name="parlour"):
        """The ids of the live processes of this name that it started."""
        found = []
        for pid in descendants(self.pid):
            with contextlib.suppress(OSError):
                if Path(f"/proc/{pid}/exe").readlink().name == name:
                    found.append(pid)
        return found

    def faults(self):
        """Crashes, sanitizer reports and GLib criticals; of a host's criticals, only ours."""
        ours = "parlour" in self.name
        found = [line for line in self.output.splitlines() if SANITIZER_REPORT.search(line)
                 or GLIB_FAULT.search(line) and (ours or "parlour" in line)]
        if self.popen.poll() in CRASHES:
            found.append(f"died of {signal.Signals(-self.popen.returncode).name}")
        return [f"{self.log.name}: {fault}" for fault in found]


class Person(Scope):
    """find() looks in the windows of every program that runs with this person's home."""

    def __init__(self, world, name, desktop=None, build=None):
        self.world = world
        self._build = build
        self.name = name
        self.desktop = desktop
        self.home = world.new_folder(name)
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.home),
            "USER": name,
            "LANG": "C.UTF-8",
            "XDG_CONFIG_HOME": str(self.home / ".config"),
            "XDG_DATA_HOME": str(self.home / ".local/share"),
            "XDG_STATE_HOME": str(self.home / ".local/state"),
            "XDG_CACHE_HOME": str(self.home / ".cache"),
            "XDG_RUNTIME_DIR": str(world.new_socket_folder()),
            "GSETTINGS_BACKEND": "memory",
            "GIO_USE_VFS": "local",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            # GTK and fontconfig keep memory until exit; the C tests look for leaks.
            "ASAN_OPTIONS": "detect_leaks=0",
            "UBSAN_OPTIONS": "print_stacktrace=1",
            **(desktop.env if desktop else {}),
        }

    @property
    def build(self):
        """Where this person's programs come from."""
        return self._build or self.world.build

    def upgrade(self):
        """What the person starts from now on comes from the build under test."""
        self._build = None

    def start(self, program, *arguments, env=None, **popen):
        """Starts a program, which ends with the test. In `env`, None unsets a variable."""
        merged = {**self.env, **(env or {})}
        command = [self.build.command(program), *map(str, arguments)]
        started = Program(
            self, command, self.world.new_path(f"{self.name}-{Path(program).name}", ".log"),
            env={name: str(value) for name, value in merged.items() if value is not None},
            **{"cwd": self.home, **popen})
        self.world.adopt(started)
        return started

    def run(self, program, *arguments, input="", timeout=TIMEOUT, **options):
        """Runs a program to its end, and gives a CompletedProcess with text outputs."""
        started = self.start(program, *arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                             stderr=subprocess.PIPE, encoding="utf-8", errors="replace", **options)
        stdout, stderr = started.popen.communicate(input, timeout)
        started.log.write_text(stdout + stderr)
        started.stop()
        return subprocess.CompletedProcess(started.popen.args, started.wait(), stdout, stderr)

    def roots(self):
        return self.desktop.bus.windows(
            lambda pid: environment_of(pid).get("HOME") == str(self.home))

"""Where the programs under test are: in a build folder, or installed under a prefix."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]

# name: (place in a build folder, pattern under a prefix)
PLACES = {
    "parlour": ("plugin/games/parlour", "bin/parlour"),
    "parlour-chat": ("client/parlour-chat", "bin/parlour-chat"),
    "parlour-bot": ("client/parlour-bot", "bin/parlour-bot"),
    "libparlour.so": ("plugin/bridge/libparlour.so", "lib*/**/libparlour.so.?"),
    "pidgin-adapter": ("plugin/hosts/pidgin/parlour.so", "**/pidgin/parlour.so"),
    "gajim-adapter": ("plugin/hosts/gajim/parlour", "**/gajim/plugins/parlour"),
    "profanity-adapter": ("plugin/hosts/profanity/parlour.so", "**/profanity/plugins/parlour.so"),
}


class Build:
    def __init__(self, folder, installed=False, launcher=()):
        """`launcher` is a command that goes before every program's own."""
        self.folder = Path(folder).resolve()
        self.installed = installed
        self.launcher = launcher

    @classmethod
    def from_environment(cls):
        if prefix := os.environ.get("PARLOUR_PREFIX"):
            return cls(prefix, installed=True)
        return cls(os.environ.get("PARLOUR_BUILD", ROOT / "build"))

    @classmethod
    def released(cls, *version):
        """The last release or the one named, which is built first if need be."""
        script = subprocess.run([ROOT / "scripts/build-release", *version], capture_output=True,
                                text=True)
        if script.returncode:
            raise RuntimeError(script.stderr)
        return cls(script.stdout.strip(), installed=True)

    def path(self, name):
        """The file for one of the names in PLACES."""
        built, installed = PLACES[name]
        for found in self.folder.glob(installed if self.installed else built):
            return found
        raise FileNotFoundError(f"there is no {name} in {self.folder}")

    def command(self, program):
        """Our programs come from this build, and any other from PATH."""
        return self.path(program) if program in PLACES else program

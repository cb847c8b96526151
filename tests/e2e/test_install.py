"""Copies installed from the last commit, as the manual says, play with the checkout gone."""

import os
import re
import shutil

import pytest
from harness import ROOT, Build
from harness.chat import Bot, Chat
from harness.manual import open_help
from harness.minefield import Board
from hosts import Gajim, Pidgin, Profanity

BUILD_TIMEOUT = 1800
PROGRAMS = ["parlour", "parlour-chat", "parlour-bot"]

# Another client's adapter in miniature.
ADAPTER = """#include <parlour.h>
#include <stdio.h>
int main(void) { return puts(parlour_get_api(PARLOUR_API_VERSION)->release) < 0; }
"""


class SystemWide(Build):
    """Each program sees the packages' files in /usr, and the rest of the machine does not."""

    def __init__(self, root):
        as_user = ["--map-current-user", "--keep-caps"] if os.geteuid() else []
        overlay = 'mount -t overlay -o "lowerdir=$0/usr:/usr" overlay /usr && exec "$@"'
        super().__init__(root / "usr", installed=True,
                         launcher=["unshare", "--mount", *as_user, "sh", "-c", overlay, root])

    def command(self, program):
        return f"/usr/bin/{program}" if program in PROGRAMS else program


def succeed(person, *command, **options):
    result = person.run(*command, timeout=BUILD_TIMEOUT, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture
def checkout(world):
    person = world.person("builder")
    # The checkout under test may belong to another user.
    succeed(person, "git", "config", "--global", "safe.directory", "*")
    succeed(person, "git", "clone", "--depth=1", ROOT.as_uri(), "my checkout")
    return person.home / "my checkout"


def duel_briefly(host, bot, rival):
    results = len(bot.scores)
    host.challenge(rival)
    board = Board(host.program)
    board.pass_turn()
    board.wait_turn()
    score = board.score
    board.resign()
    assert bot.wait_scores(results + 1)[-1] == score
    host.program.stop()


def play_everywhere(person, enable_in_profanity):
    """Two bots play a whole duel, while the person plays from each chat client in turn."""
    world = person.world
    server = world.prosody()
    first, second = server.contacts("first", "second")
    rivals = [Bot(world.person("second"), second),
              Bot(world.person("first"), first, "--challenge", second.jid)]
    *accounts, bot_account = server.contacts("chat", "pidgin", "profanity", "gajim", "bot")
    # Pidgin and Gajim list a contact under the name that it publishes.
    bot = Bot(world.person("bot"), bot_account, "--name", bot_account.jid)

    duel_briefly(Chat(person, accounts[0]), bot, bot_account.name)
    pidgin = Pidgin(person, accounts[1], loaded=False, copy_adapter=False)
    pidgin.toggle_plugin()
    duel_briefly(pidgin, bot, bot_account.jid)
    profanity = Profanity(person, accounts[2], loaded=False, copy_adapter=False)
    profanity.enter(enable_in_profanity)
    profanity.wait_line("(?i)plugin installed|loaded plugin")
    duel_briefly(profanity, bot, bot_account.jid)
    bot.program.stop()
    bot = Bot(bot.person, bot_account, "--name", bot_account.name)
    gajim = Gajim(person, accounts[3], chats=[bot_account.jid], copy_adapter=False)
    duel_briefly(gajim, bot, bot_account.jid)

    (a, b), = rivals[0].wait_scores()
    assert rivals[1].wait_scores() == [(a, b)]
    assert max(a, b) == 26 or a == b == 25


def read_the_manual(person):
    """Gives the page's path as the installed program sees it."""
    program = person.start("parlour", "mastermind")
    page = open_help(person, program.find("frame"))
    succeed(person, "ls", page, page.parent / "../images/mastermind.png")
    program.stop()
    return page


def compile_against_the_library(person, **env):
    (person.home / "adapter.c").write_text(ADAPTER)
    release = succeed(person, "sh", "-c", "cc adapter.c $(pkg-config --cflags --libs parlour) "
                      "&& ./a.out && pkg-config --modversion parlour", env=env).split()
    assert release == [succeed(person, "parlour", "--version").split()[-1]] * 2


def test_debian_packages(world, desktop, checkout):
    person = desktop.person()
    # Unoptimised only to save time.
    succeed(person, checkout / "scripts/package",
            env={"DEB_BUILD_OPTIONS": "noopt", "DEB_CFLAGS_STRIP": "-g"})
    packages = {path.name.partition("_")[0]: shutil.move(path, person.home)
                for path in checkout.glob("dist/*.deb")}
    shutil.rmtree(checkout)

    hosts = {name: set(re.findall("gajim|pidgin|purple|profanity",
                                  succeed(person, "dpkg-deb", "-f", path, "Depends", "Recommends")))
             for name, path in packages.items()}
    assert hosts == {"parlour": set(), "parlour-bot": set(), "libparlour-dev": set(),
                     "profanity-parlour": {"profanity"},
                     "pidgin-parlour": {"pidgin", "purple"}, "gajim-parlour": {"gajim"}}
    assert "parlour-bot" in succeed(person, "dpkg-deb", "-f", packages["parlour"], "Depends")
    assert not re.search("gtk|gdk|parlour",
                         succeed(person, "dpkg-deb", "-f", packages["parlour-bot"], "Depends"))
    succeed(person, "apt-get", "install", "--simulate", *packages.values())

    root = world.new_folder("root")
    (root / "var/lib/dpkg").mkdir(parents=True)
    # Configuring them would talk to this machine's own systemd.
    succeed(person, "dpkg", f"--root={root}", f"--log={root}/log", "--force-depends",
            "--force-not-root", "--force-bad-path", "--unpack", *packages.values())
    assert list(root.glob("**/lib/systemd/system/parlour-bot.service"))
    world.build = SystemWide(root)
    play_everywhere(person, "/plugins install parlour.so")
    assert read_the_manual(person).is_relative_to("/usr/share/parlour")
    compile_against_the_library(person)


def test_install_without_root_from_a_clone(world, desktop, checkout):
    person = desktop.person()
    prefix = person.home / ".local"
    # Unoptimised only to save time.
    succeed(person, "meson", "setup", "build", f"--prefix={prefix}", "--libdir=lib",
            f"-Dpidgin_plugindir={person.home}/.purple/plugins",
            f"-Dprofanity_plugindir={prefix}/share/profanity/plugins",
            "-Dtests=false", "--buildtype=plain", cwd=checkout)
    succeed(person, "meson", "install", "-C", "build", cwd=checkout)
    log = (checkout / "build/meson-logs/install-log.txt").read_text().splitlines()
    assert [line for line in log if not line.startswith(("#", str(person.home)))] == []
    shutil.rmtree(checkout)

    world.build = Build(prefix, installed=True)
    play_everywhere(person, "/plugins load parlour.so")
    assert read_the_manual(person).is_relative_to(prefix)
    compile_against_the_library(person, PKG_CONFIG_PATH=prefix / "lib/pkgconfig",
                                LD_LIBRARY_PATH=prefix / "lib")

    assert (prefix / "share/icons/hicolor/scalable/apps/parlour.svg").exists()
    assert succeed(person, "man", "-M", prefix / "share/man", "-w", *PROGRAMS).count("man6") == 3
    for suffix, entry in [("duel", "replay"), ("mastermind", "mastermind"), ("puzzle", "puzzle")]:
        (person.home / f"saved.{suffix}").write_text("[text]\n")
        kind = succeed(person, "gio", "info", "-a", "standard::content-type", f"saved.{suffix}")
        assert f"parlour-{entry}.desktop" in succeed(person, "gio", "mime", kind.split()[-1])

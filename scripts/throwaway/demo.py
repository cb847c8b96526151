"""The part of scripts/demo that runs after the build."""

import contextlib
import os
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from . import Account, Process, Prosody
from .server import reserve_port

DUEL_TIMEOUT = 300
XDG_FOLDERS = ("CONFIG", "DATA", "STATE", "CACHE")


class Demo:
    def __init__(self, build: Path, stack: contextlib.ExitStack) -> None:
        self._build = build
        self._stack = stack
        self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="parlour-")))
        self._server = stack.enter_context(Prosody(self._folder / "server"))
        print(f"A throwaway server is listening on {self._server.host}:{self._server.port}.")

    def _start(self, program: str, account: Account, *arguments: str) -> Process:
        """Everything that the program saves goes into the demo's own folder."""
        home = self._folder / account.name
        home.mkdir()
        environment = {**os.environ, "GSETTINGS_BACKEND": "memory",
                       **{f"XDG_{kind}_HOME": str(home / kind.lower()) for kind in XDG_FOLDERS}}
        process = Process(
            [self._build / "client" / program, "--account", account.jid, "--password-fd", "0",
             "--server", f"{account.host}:{account.port}", "--ca-file", account.ca_file,
             *arguments],
            home / "log", env=environment, stdin=subprocess.PIPE)
        self._stack.callback(process.stop)
        assert process.popen.stdin
        with process.popen.stdin as pipe:
            pipe.write(f"{account.password}\n".encode())
        return process

    def play_unattended(self) -> None:
        alice, bob = self._server.contacts("alice", "bob")
        print(f"{alice.jid} (A) challenges {bob.jid} (B) to MineField.")
        players = [self._start("parlour-bot", bob, "--pace", "0", "--games", "1"),
                   self._start("parlour-bot", alice, "--pace", "0", "--challenge", bob.jid)]
        scores = {player.wait_output(r"^(A \d+ B \d+)\n", DUEL_TIMEOUT)[1]
                  for player in reversed(players)}
        if len(scores) != 1:
            raise ChildProcessError(f"the players disagree about the score: {scores}")
        print(scores.pop())

    def _ask_for_link(self, bot: Account) -> str:
        """As anybody can, from any chat client."""
        with self._server.connect("visitor") as visitor:
            visitor.chat(bot.jid, "play")
            answer = visitor.expect("message", "{*}body", lambda message: "#" in message.findtext(
                "{*}body", ""))
        return answer.findtext("{*}body", "").splitlines()[-1]

    def open_window(self) -> None:
        guest, robot = self._server.contacts("guest", "robot")
        lounge = self._server.room("lounge")
        port = self._stack.enter_context(reserve_port(self._server.host)).getsockname()[1]
        site = f"{self._server.host}:{port}"
        bot = self._start("parlour-bot", robot, "--level", "easy", "--room", lounge,
                          "--listen", site, "--url", f"http://{site}/")
        bot.wait_output(re.escape(lounge))
        print(f"To play {robot.name} in a browser, open {self._ask_for_link(robot)}")
        chat = self._start("parlour-chat", guest)
        print(f"Right-click {robot.name} and challenge it to MineField. It also sits in the room "
              f"{lounge}.\nClose the window, or press Ctrl+C here, to end the demo.", flush=True)
        if chat.popen.wait() != 0:
            raise ChildProcessError(f"parlour-chat failed:\n{chat.output}")


def _on_stop_signal(number: int, frame: object) -> None:
    # A second Ctrl+C must not cut the cleaning up short.
    _handle_stop_signals(ignore=True)
    sys.exit(128 + number)


def _handle_stop_signals(ignore: bool) -> None:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN if ignore else _on_stop_signal)


def main(mode: str, build: str) -> None:
    _handle_stop_signals(ignore=False)
    try:
        with contextlib.ExitStack() as stack:
            demo = Demo(Path(build).resolve(), stack)
            if mode == "window":
                demo.open_window()
            else:
                demo.play_unattended()
    except OSError as error:
        sys.exit(f"The demo failed: {error}")


if __name__ == "__main__":
    main(*sys.argv[1:])

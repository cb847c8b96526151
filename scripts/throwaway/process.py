"""Child processes that keep a log and never outlive their starter."""

import contextlib
import os
import re
import signal
import subprocess
import time
from pathlib import Path
from typing import Any, Callable, Iterator, Optional, Sequence, TypeVar, Union

T = TypeVar("T")

# Only a failure waits this long, so it can be generous to a busy machine.
TIMEOUT = float(os.environ.get("PARLOUR_TEST_TIMEOUT", "60"))


def wait_for(probe: Callable[[], Optional[T]], what: str = "a condition",
             timeout: float = TIMEOUT) -> T:
    """Calls `probe` until it gives something true, and returns that."""
    deadline = time.monotonic() + timeout
    pause = 0.005
    while not (result := probe()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {timeout:g} s in vain for {what}")
        time.sleep(pause)
        pause = min(pause * 1.5, 0.2)
    return result


def descendants(pid: int) -> list[int]:
    """The ids of a process's children, of theirs, and so on."""
    children: list[int] = []
    with contextlib.suppress(OSError):
        for listing in Path(f"/proc/{pid}/task").glob("*/children"):
            with contextlib.suppress(OSError):
                children += map(int, listing.read_text().split())
    return children + [further for child in children for further in descendants(child)]


class Process:
    """A command in a process group of its own, with both outputs in the file `log`."""

    def __init__(self, command: Sequence[Union[str, Path]], log: Path, **popen: Any) -> None:
        self.name = Path(command[0]).name
        self.log = log
        self._stopped = False
        with log.open("wb") as output:
            options: dict[str, Any] = {
                "stdin": subprocess.DEVNULL, "stdout": output, "stderr": output, **popen}
            self.popen = subprocess.Popen(["setpriv", "--pdeathsig", "KILL", *command],
                                          start_new_session=True, **options)
        self.pid = self.popen.pid

    @property
    def running(self) -> bool:
        return self.popen.poll() is None

    @property
    def output(self) -> str:
        return self.log.read_text(errors="replace")

    def wait(self, timeout: float = TIMEOUT) -> int:
        """Waits for the process to end by itself, and gives its exit status."""
        return self.popen.wait(timeout)

    def wait_until(self, probe: Callable[[], Optional[T]], what: str,
                   timeout: float = TIMEOUT) -> T:
        """Like wait_for(), but gives up as soon as the process has ended."""
        def probe_while_running() -> Optional[T]:
            was_running = self.running
            result = probe()
            if not result and not was_running:
                raise ChildProcessError(f"{self.name} ended with status {self.popen.returncode} "
                                        f"while we waited for {what}:\n{self.output[-2000:]}")
            return result
        return wait_for(probe_while_running, what, timeout)

    def wait_output(self, pattern: str, timeout: float = TIMEOUT) -> re.Match[str]:
        """Waits for a regular expression to match the output; ^ and $ match at each line."""
        return self.wait_until(lambda: re.search(pattern, self.output, re.MULTILINE),
                               f"{self.name} to print {pattern!r}", timeout)

    @contextlib.contextmanager
    def frozen(self) -> Iterator[None]:
        """Stops this process for the block. Its connections stay open, and silent."""
        self.popen.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.popen.send_signal(signal.SIGCONT)

    def kill(self) -> None:
        """Sends SIGKILL to this process alone; its children live on until stop()."""
        self.popen.kill()
        self.popen.wait()

    def stop(self, grace: float = 10) -> None:
        """Asks the process to end, then kills whatever is left of its group."""
        if self._stopped:
            return
        self._stopped = True
        self.popen.terminate()
        self.popen.send_signal(signal.SIGCONT)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.popen.wait(grace)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.pid, signal.SIGKILL)
        self.popen.wait()

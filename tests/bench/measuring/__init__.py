"""What the benchmarks that run real programs have in common."""

import contextlib
import tempfile
from pathlib import Path

from harness import World


@contextlib.contextmanager
def scratch_world():
    # Not under /tmp, which may be held in memory: durable writes must meet a real disk.
    with tempfile.TemporaryDirectory(prefix="parlour-bench-", dir="/var/tmp") as folder:
        with World(folder) as world:
            yield world


def report(key, value):
    print(key, f"{value:.2f}" if isinstance(value, float) else value, flush=True)


def memory_mib(pid, kind="Pss"):
    """A line of smaps_rollup: Pss shares each library out among its users, Anonymous has none."""
    rows = map(str.split, Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines())
    return next(int(row[1]) for row in rows if row[0] == f"{kind}:") / 1024


def wake_ups(pid):
    """How often the process's threads have gone to sleep, and so been woken."""
    total = 0
    for status in Path(f"/proc/{pid}/task").glob("*/status"):
        with contextlib.suppress(OSError):
            total += sum(int(line.split()[1]) for line in status.read_text().splitlines()
                         if line.startswith("voluntary_ctxt_switches"))
    return total

"""Usage: tally.py STATUS:REPORT...

Adds up meson's JSON logs and pytest's JUnit reports, each given with its runner's exit status.
A skipped test counts as failed: nothing here has a reason to skip.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

Result = tuple[str, bool]


def meson_results(log: str) -> Iterator[Result]:
    for program in map(json.loads, log.splitlines()):
        cases = re.findall(r"^ok \d+ (.*)", program["stdout"], re.MULTILINE)
        yield from ((case, "# SKIP" not in case) for case in cases)
        # A leak or a crash fails the program, and none of its cases.
        if program["result"] != "OK" or not cases:
            yield program["name"], program["result"] == "OK"


def pytest_results(report: str) -> Iterator[Result]:
    for case in ElementTree.fromstring(report).iter("testcase"):
        marks = {child.tag for child in case} & {"failure", "error", "skipped"}
        yield f"{case.get('classname')} {case.get('name')}", not marks


def stage_results(status: int, report: Path) -> list[Result]:
    text = report.read_text() if report.exists() else ""
    results = list(pytest_results(text) if text.startswith("<") else meson_results(text))
    # Such as a broken build.
    if all(passed for _, passed in results) and (status != 0 or not results):
        results.append(("as a whole", False))
    return [(f"{report.name}: {name}", passed) for name, passed in results]


def main() -> int:
    results: list[Result] = []
    for argument in sys.argv[1:]:
        status, _, report = argument.partition(":")
        results += stage_results(int(status), Path(report))
    failed = [name for name, passed in results if not passed]
    for name in failed:
        print(f"FAILED {name}")
    print(f"{len(results) - len(failed)} passed, {len(failed)} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())

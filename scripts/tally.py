"""Usage: tally.py STATUS:REPORT...

Adds up JUnit reports, each given with the exit status of the runner that wrote it.
"""

import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree


def outcomes(status: int, report: Path) -> Counter[str]:
    counted: Counter[str] = Counter()
    cases = ElementTree.parse(report).iter("testcase") if report.exists() else []
    for case in cases:
        marks = {child.tag for child in case}
        if marks & {"failure", "error"}:
            counted["failed"] += 1
            print(f"FAILED {case.get('classname')} {case.get('name')}")
        else:
            counted["skipped" if "skipped" in marks else "passed"] += 1
    # A broken build, a crash or a leak at exit fails the runner without failing any one test.
    if not counted["failed"] and (status != 0 or not counted["passed"]):
        counted["failed"] += 1
        print(f"FAILED {report.stem}")
    return counted


def main() -> int:
    total: Counter[str] = Counter()
    for argument in sys.argv[1:]:
        status, _, report = argument.partition(":")
        total += outcomes(int(status), Path(report))
    if total["skipped"]:
        print(f"Skipped: {total['skipped']}")
    print(f"{total['passed']} passed, {total['failed']} failed")
    return 1 if total["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())

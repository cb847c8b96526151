"""The desktop's files are valid, and the man pages say what --help says."""

import re

import pytest
from harness import ROOT

OPTION = re.compile(r"(?<![\w-])--[a-z][a-z-]+")


def test_desktop_entries_and_appstream_data_are_valid(world, build):
    person = world.person()
    entries = list(build.folder.glob("**/parlour*.desktop"))
    assert len(entries) == len(list(ROOT.glob("data/applications/*")))
    verdict = person.run("desktop-file-validate", *entries)
    assert (verdict.returncode, verdict.stdout) == (0, "")

    metainfo, = build.folder.glob("**/*.metainfo.xml")
    verdict = person.run("appstreamcli", "validate", "--no-net", metainfo)
    assert verdict.returncode == 0, verdict.stdout


@pytest.mark.parametrize("program", ["parlour", "parlour-chat", "parlour-bot"])
def test_man_page_has_every_command_and_option_and_no_other(world, build, program):
    person = world.person()
    page = next(build.folder.glob(f"**/{program}.6"), ROOT / f"data/man/{program}.6")
    manual = person.run("man", "--warnings", "--nh", "--local-file", page, env={"MANWIDTH": 200})
    assert (manual.returncode, manual.stderr) == (0, "")

    usage = person.run(program, "--help").stdout
    commands = re.findall(r"^  ([a-z]+)", usage.partition("Commands:")[2], re.MULTILINE)
    assert bool(commands) == (program == "parlour")
    for command in commands:
        assert re.search(rf"^ {{7}}{command}\b", manual.stdout, re.MULTILINE)
        usage += person.run(program, command, "--help").stdout
    assert set(OPTION.findall(manual.stdout)) == set(OPTION.findall(usage))

"""The parlour program with no display."""

import sys

import pytest
from harness import ROOT

SKINS = ROOT / "tests/data/skins"


@pytest.fixture
def alice(world):
    return world.person("alice")


@pytest.mark.parametrize("skin", sorted((SKINS / "good").iterdir()), ids=lambda path: path.name)
def test_skin_prints_its_colours(alice, skin):
    done = alice.run("parlour", "skin", skin)
    assert (done.returncode, done.stdout) == (0, (SKINS / "expected.txt").read_text())


def test_bad_skin_gives_the_cause(alice):
    done = alice.run("parlour", "skin", SKINS / "bad/255x64.bmp")
    assert (done.returncode, done.stdout) == (1, "")
    assert "is 255x64, but a skin is 256x64" in done.stderr


def test_retro_skin_is_what_its_source_draws(alice):
    assert alice.run(sys.executable, ROOT / "skins/retro.py", "made.bmp").returncode == 0
    assert (alice.home / "made.bmp").read_bytes() == (ROOT / "skins/retro.bmp").read_bytes()
    assert "field #c0c0c0" in alice.run("parlour", "skin", "made.bmp").stdout


@pytest.mark.parametrize("command", ["minefield", "mastermind", "puzzle", "replay", "skin"])
def test_help_and_version(alice, command):
    assert f"\n  {command}" in alice.run("parlour", "--help").stdout
    assert f"[OPTION…] {command}" in alice.run("parlour", command, "--help").stdout
    assert alice.run("parlour", command, "--version").stdout.startswith("parlour 0.")


@pytest.mark.parametrize("arguments, status, cause", [
    (["chess"], 2, "“chess” is not a command"),
    (["--colour"], 2, "--colour"),
    (["skin"], 2, "missing"),
    (["skin", "a", "b"], 2, "“b” is one argument too many"),
    ([], 1, "no display"),
    (["settings"], 1, "no display"),
])
def test_refusals(alice, arguments, status, cause):
    done = alice.run("parlour", *arguments)
    assert done.returncode == status
    assert cause in done.stderr

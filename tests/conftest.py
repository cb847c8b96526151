"""The fixtures. Each test has servers, displays and homes of its own, under its tmp_path."""

import contextlib
import subprocess

import pytest
from harness import World


@pytest.fixture
def world(tmp_path):
    with World(tmp_path) as world:
        yield world


@pytest.fixture
def build(world):
    return world.build


@pytest.fixture
def prosody(world):
    return world.prosody()


@pytest.fixture
def ejabberd(world):
    return world.ejabberd()


@pytest.fixture(params=["prosody", "ejabberd"])
def server(request):
    """Runs the test once on each server."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def desktop(world):
    return world.desktop()


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item):
    """Adds the end of each program's output and a screenshot to a failure's report."""
    report = (yield).get_result()
    world = getattr(item, "funcargs", {}).get("world")
    if not (report.failed and world and report.when == "call"):
        return
    for program in world.programs:
        if output := program.output:
            report.sections.append((str(program.log), output[-3000:]))
    for desktop in world.desktops:
        with contextlib.suppress(subprocess.SubprocessError):
            picture = desktop.screenshot(desktop.folder / "failure.png")
            report.sections.append(("screenshot", str(picture)))

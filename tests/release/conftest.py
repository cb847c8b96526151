"""Fixtures for tests of the last release against the working tree.

See docs/developers/testing.md.
"""

import pytest
from harness import Build


@pytest.fixture(scope="session")
def released():
    """For desktop.person("bob", released) and world.person("bob", released)."""
    return Build.released()


@pytest.fixture(scope="session", params=["0.1.0", "0.2.0"])
def each_release(request):
    """Runs the test once for each release. Only the last has adapters."""
    return Build.released(request.param)


@pytest.fixture
def upgrader(desktop):
    """Makes alice, who runs a release until her upgrade(). None of her files may be set aside."""
    people = []

    def make(release):
        people.append(desktop.person("alice", release))
        return people[-1]
    yield make
    assert [path for person in people for path in person.home.rglob("*.damaged*")] == []


@pytest.fixture(params=["old-new", "new-old"])
def builds(request, released, build):
    """Runs the test both ways round."""
    return (released, build) if request.param == "old-new" else (build, released)

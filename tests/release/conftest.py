"""Fixtures for tests of the last release against the working tree. See docs/testing.md."""

import pytest
from harness import Build


@pytest.fixture(scope="session")
def released():
    """For desktop.person("bob", released) and world.person("bob", released)."""
    return Build.released()


@pytest.fixture(params=["old-new", "new-old"])
def builds(request, released, build):
    """Runs the test both ways round."""
    return (released, build) if request.param == "old-new" else (build, released)

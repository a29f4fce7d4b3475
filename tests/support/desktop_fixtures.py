"""The pytest fixtures for a private desktop; tests/conftest.py offers them to every test."""

import contextlib
import os

import pytest

from tests.support.desktop import Desktop, MissingProgramError


@pytest.fixture
def open_desktop(tmp_path):
    """Call with Desktop's options; the desktops close when the test ends."""
    with contextlib.ExitStack() as desktops:
        yield lambda **options: desktops.enter_context(Desktop(tmp_path / "home", **options))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Games in real time are played one after another, beside the other tests."""
    for item in items:
        if "open_desktop" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("desktop"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """A missing program skips a test, except in CI, where it must not go unnoticed."""
    try:
        return (yield)
    except MissingProgramError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))

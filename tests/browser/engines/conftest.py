"""Runs a test in Firefox and in WebKit."""

import pytest

from tests.browser.engines import sessions
from tests.browser.engines.driver import Page


@pytest.fixture(
    params=[pytest.param(name, marks=getattr(pytest.mark, name)) for name in ("firefox", "webkit")]
)
def engine(request, tmp_path_factory):
    """Yields a page in a new browser. After loading, a script error or CSP violation fails the test."""
    with getattr(sessions, request.param)(tmp_path_factory.mktemp(request.param)) as send:
        page = Page(send)
        yield page
        page.assert_no_errors()

import os
import shutil

import pytest

from tests.site.hosting import Host
from tests.site.phones import Phone
from tests.web.conftest import browser as browser
from tools.site import build, downloads, packs


@pytest.fixture(scope="session")
def one_at_a_time():
    """A context in which no other process of the tests is downloading or compiling for the site."""
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("building the site needs Node")
    fcntl = pytest.importorskip("fcntl")

    def locked():
        downloads.CACHE.mkdir(parents=True, exist_ok=True)
        file = (downloads.CACHE / "lock").open("w")
        fcntl.flock(file, fcntl.LOCK_EX)
        return file

    return locked


@pytest.fixture(scope="session")
def parts(one_at_a_time):
    """The packs and the page's files."""
    with one_at_a_time():
        return packs.packs(), build.page_files()


@pytest.fixture(scope="session")
def site(parts, one_at_a_time, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with one_at_a_time():
        build.write(build.lay_out(*parts), folder)
    return folder


@pytest.fixture
def host(site):
    with Host(site) as serving:
        yield serving


@pytest.fixture
def phone(browser, host):
    """A phone that has never seen the site."""
    with Phone(browser, host) as new:
        yield new

"""`upcard web`: building the site, writing it, and serving it."""

import json
import re
import urllib.error
import urllib.request

import pytest

from notation.diagnostics import UpcardError
from replay.web.server import SiteServer, compressed
from replay.web.site import write_site
from tests.app import SUB_PATH, serving, site_or_skip
from tests.commands import upcard

SITE = {"index.html": b"<p>new", "assets/a-2.js": b"2"}


def test_the_site_is_small_and_carries_its_licences(tmp_path):
    site = site_or_skip()
    assert upcard("web", "--out", tmp_path / "site").returncode == 0
    assert json.loads((tmp_path / "site/upcard-site.json").read_text()) == sorted(site)
    sizes = {name: len(compressed(data)) for name, data in site.items()}
    assert sum(sizes.values()) <= 12_000_000
    assert sum(size for name, size in sizes.items() if "index" in name) <= 150_000
    for name in (
        "pyodide",
        "Mozilla Public License",
        "PYTHON SOFTWARE FOUNDATION",
        "pydantic_core",
        "calamine",
        "lark",
        "preact",
        "idb",
        "workbox",
    ):
        assert name in site["licences.txt"].decode()
    assert not re.search(rb'(?:src|href)="/', site["index.html"])


def test_without_npm_it_says_what_is_missing(tmp_path):
    done = upcard("web", "--out", tmp_path / "site", PATH=str(tmp_path), XDG_CACHE_HOME=str(tmp_path))
    assert (done.returncode, "needs npm" in done.stderr, (tmp_path / "site").exists()) == (2, True, False)


def test_an_earlier_site_is_replaced_and_other_files_are_left_alone(tmp_path):
    (tmp_path / "CNAME").write_text("mine")
    write_site({"index.html": b"<p>old", "assets/a-1.js": b"1"}, tmp_path)
    write_site(SITE, tmp_path)
    found = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*") if path.is_file()}
    assert found == {"CNAME", "upcard-site.json", *SITE}
    assert (tmp_path / "index.html").read_bytes() == b"<p>new"


def test_somebody_elses_page_is_not_replaced(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(UpcardError, match=r"index\.html is not upcard's"):
        write_site(SITE, tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_the_server_gives_the_site_alone_and_only_on_loopback():
    with serving(SITE) as server:
        assert server.server_address[0] == "127.0.0.1"
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert direct.open(server.address + SUB_PATH).read() == b"<p>new"
        with pytest.raises(urllib.error.HTTPError, match="404"):
            direct.open(server.address + "pyproject.toml")
        with pytest.raises(UpcardError, match="name another with --port"):
            SiteServer(SITE, server.server_port)

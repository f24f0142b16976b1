"""Real sites behind nginx, against wget's crawl of them."""

import subprocess
from pathlib import Path
from urllib.parse import unquote

import pytest

from tests.support.needs import folder, program
from tests.support.nginx import REAL_SITES, nginx
from tests.support.running import cli, target_of
from tests.support.schemas import assert_valid


@pytest.mark.parametrize(
    "package",
    ["postgresql-doc-15", *(pytest.param(name, marks=pytest.mark.slow) for name in REAL_SITES if "sql" not in name)],
)
def test_each_reachable_page_is_listed_once(package):
    with nginx(f"root {folder(REAL_SITES[package])};", program("nginx")) as origin:
        wget = [program("wget"), "-qr", "-l", "inf", "-nH", "-P", "mirror", "--follow-tags=a,area,frame,iframe,meta"]
        subprocess.run([*wget, "--no-proxy", origin])
        result = cli(origin, "-c", 16)
        first = Path("sitemap.xml").read_bytes()
        again = cli(origin, "-c", 16)
    assert (result.returncode, again.returncode) == (0, 0)
    mirrored = [f"/{path.relative_to('mirror')}" for path in Path("mirror").rglob("*.html")]
    ours = [unquote(target_of(loc)) for loc in assert_valid(Path("sitemap.xml"))]
    assert len(ours) > 500
    assert sorted(f"{target}index.html" if target.endswith("/") else target for target in ours) == sorted(mirrored)
    assert Path("sitemap.xml").read_bytes() == first

"""The package declares what it uses."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from tests.support.needs import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
PART_OF = {"botocore": "boto3", "dask": "distributed"}  # released together, and never installed apart


def normal(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def imported():
    for path in (ROOT / "crawler").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Import(names=names):
                    yield from (alias.name.partition(".")[0] for alias in names)
                case ast.ImportFrom(module=module):
                    yield module.partition(".")[0]


def test_every_import_is_a_declared_dependency():
    extras = [line for name, lines in PROJECT["optional-dependencies"].items() if name != "dev" for line in lines]
    declared, providers = set(map(normal, PROJECT["dependencies"] + extras)), packages_distributions()
    modules = {PART_OF.get(name, name) for name in imported()} - sys.stdlib_module_names - {"crawler"}
    assert [name for name in modules if declared.isdisjoint(map(normal, providers.get(name, [name])))] == []


def test_aiohttp_is_held_below_its_next_major_version():
    assert any(re.fullmatch(r"aiohttp\W.*<4", line) for line in PROJECT["dependencies"])


def test_the_notice_of_the_cldr_data_is_shipped():
    assert any("Unicode, Inc." in (ROOT / name).read_text("utf-8") for name in PROJECT["license-files"])

"""From flags, the environment and a TOML file to settings."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from crawler.errors import UsageError
from crawler.settings.options import OPTIONS, Settings, flag_of
from crawler.settings.source import parse_source

PREFIX = "SITEMAP_CRAWLER_"

# Parsed values, by the name of their field. A UsageError stands for one whose variable is not set.
Values = dict[str, Any]


def load_settings(source: str | os.PathLike[str] | None, given: Mapping[str, object]) -> Settings:
    """`given` wins over the environment, and that over the file of `--config`."""
    values = from_environment() | from_arguments(given)
    if config := values.get("config"):
        defaults, sites = read_config(config)
        if sites:
            raise UsageError(f"{config} has [[site]] tables. Build them with: sitemap-crawler run {config}")
        values = defaults | values
    return settings_of(values | ({"source": os.fspath(source)} if source else {}))


def settings_of(values: Values) -> Settings:
    for value in values.values():
        if isinstance(value, UsageError):
            raise value
    settings = Settings(**values)
    return replace(settings, **parse_source(settings)) if settings.source else settings


def from_arguments(given: Mapping[str, object]) -> Values:
    for name in given.keys() - OPTIONS.keys():
        raise UsageError(f"There is no option {name!r}.{_suggestion(name, OPTIONS)}")
    return {name: _parsed(name, value, flag_of(name)) for name, value in given.items() if value not in (None, ())}


def from_environment() -> Values:
    """A repeatable option takes one value a line."""
    values = {}
    for name, option in OPTIONS.items():
        if value := os.environ.get(variable := PREFIX + name.upper()):
            values[name] = _parsed(name, value.strip().splitlines() if option.repeatable else value, variable)
    return values


def read_config(path: Path) -> tuple[Values, list[Values]]:
    """The defaults, from the top level or `[defaults]`, and each `[[site]]`."""
    import tomllib

    try:
        document = tomllib.loads(typed_text(path.read_bytes()))
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(
            f"{path} is not valid TOML: {error}. Text goes in straight quotes, and in single ones if it has a "
            "backslash, as in output = 'C:\\www\\sitemap.xml'. Retype any spaces that were pasted from a web page."
        ) from None
    defaults, sites = document.pop("defaults", {}), document.pop("site", [])
    if not (isinstance(defaults, dict) and isinstance(sites, list) and all(isinstance(s, dict) for s in sites)):
        raise UsageError(f"{path}: write the defaults under [defaults], and each site under [[site]].")
    return _from_table(document | defaults, path, str(path)), [
        _from_table(site, path, f"{path}, site {number}") for number, site in enumerate(sites, 1)
    ]


def typed_text(content: bytes) -> str:
    """Of a file that a person has saved, in whatever encoding."""
    from w3lib.encoding import html_encoding

    encoding = html_encoding(None, content.replace(b"<", b" "))  # it is not markup, whatever it quotes
    return content.decode(encoding, "replace").removeprefix("\ufeff")


def _from_table(table: Mapping[str, object], path: Path, where: str) -> Values:
    """Paths in a file are relative to it, because cron's working folder is anyone's guess."""
    values: Values = {}
    for key, value in table.items():
        name = key.replace("-", "_").removesuffix("_env")
        if name not in OPTIONS and name != "source":
            known = [flag_of(option)[2:] for option in (*OPTIONS, "source", "site", "defaults")]
            raise UsageError(f"{where}: there is no option {key!r}.{_suggestion(key, known)}")
        if key.endswith(("-env", "_env")):
            variable = str(value)
            if not (value := os.environ.get(variable)):
                values[name] = UsageError(f"{where}: {key} names the variable {variable}, which is not set.")
                continue
        if name == "source":
            folder = path.parent / str(value)
            values[name] = str(folder) if "://" not in str(value) and os.path.isdir(folder) else str(value)  # noqa: PTH112
        else:
            values[name] = _beside(path, _parsed(name, value, f"{where}: {key}"))
    return values


def _beside(config: Path, value: Any) -> object:
    if isinstance(value, Path):
        return value if str(value) == "-" else config.parent / value
    return tuple(_beside(config, item) for item in value) if type(value) is tuple else value


def _parsed(name: str, value: object, where: str) -> object:
    option = OPTIONS[name]
    try:
        if not option.repeatable:
            return option.parse(value)
        if isinstance(value, Mapping):  # headers, or patterns with their values
            value = [f"{key}{':' if name == 'header' else '='}{item}" for key, item in value.items()]
        return tuple(map(option.parse, value if isinstance(value, list | tuple) else [value]))
    except ValueError as error:
        raise UsageError(f"{where}: {error}.") from None


def _suggestion(name: str, known: Iterable[str]) -> str:
    return f" Did you mean {get_close_matches(name.lower(), list(known), 1, 0)[0]!r}?"

"""From flags, the environment and a TOML file to settings."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from shlex import quote
from typing import Any

from crawler.errors import UsageError
from crawler.settings.options import OPTIONS, Settings, flag_of
from crawler.settings.source import parse_source
from crawler.settings.values import path as path_of

PREFIX = "SITEMAP_CRAWLER_"

_KEYS = {"source", *OPTIONS}
# What it takes to send an alert, and to know whether one is wanted.
_OF_ALERTS = ("config", "alert", "proxy", "cacert", "insecure", "timeout", "state", "dry_run", "check")
# A secret may be typed where its variable or file should be named, so only what is plainly a name is repeated.
_PLAIN_VARIABLE = re.compile(r"[A-Z]+\d?(?:_[A-Z\d]+)*")
_PLAIN_PATH = re.compile(r"[A-Za-z_./~-]+")

# Parsed values, by the name of their field. A UsageError stands for one that is wrong, until it is needed.
Values = dict[str, Any]


def load_settings(source: str | os.PathLike[str] | None, given: Mapping[str, object]) -> Settings:
    """`given` wins over the environment, and that over the file of `--config`."""
    values = from_environment() | from_arguments(given)
    if config := values.get("config"):
        defaults, sites = read_config(config)
        if sites:
            raise UsageError(f"{config} has [[site]] tables. Build them with: sitemap-crawler run {quote(str(config))}")
        values = defaults | values
    if given.get("only"):
        raise UsageError("--only chooses among the [[site]] tables of a file. Name that file with --config.")
    return settings_of(values | ({"source": os.fspath(source)} if source else {}))


def salvage_settings(config: Path | None, given: Mapping[str, object]) -> Settings:
    """What can still be read of the settings for alerts, when others are wrong."""
    values: Values = {}
    for name in _OF_ALERTS:
        with suppress(UsageError):
            values |= from_arguments({name: given.get(name)}) or from_environment([name])
    if path := config or values.get("config"):
        values = _salvaged_defaults(path) | values
    return Settings(**{name: value for name, value in values.items() if not isinstance(value, UsageError)})


def _salvaged_defaults(path: Path) -> Values:
    """Each line before the first site is read alone too, so that a mistake in one spoils no other."""
    import tomllib

    table: dict[str, Any] = {}
    with suppress(OSError):
        head = _text_of(path).partition("[[site]]")[0]
        for text in (*head.splitlines(), head):
            with suppress(tomllib.TOMLDecodeError, RecursionError, TypeError):
                document = tomllib.loads(text)
                table |= document | document.get("defaults", {})
    return {name: value for name, value in _from_table(table, path, "").items() if name in _OF_ALERTS}


def settings_of(values: Values) -> Settings:
    for value in values.values():
        if isinstance(value, UsageError):
            raise value
    settings = Settings(**values)
    return replace(settings, **parse_source(settings)) if settings.source else settings


def from_arguments(given: Mapping[str, object]) -> Values:
    for name in given.keys() - OPTIONS.keys():
        raise UsageError(f"There is no option {name!r}.{suggestion(name, OPTIONS)}")
    return {name: _parsed(name, value, flag_of(name)) for name, value in given.items() if value not in (None, ())}


def from_environment(names: Iterable[str] = OPTIONS) -> Values:
    values = {}
    for name in names:
        if value := os.environ.get(variable := PREFIX + name.upper()):
            values[name] = _parsed(name, _typed(name, value), variable)
    return values


def read_config(path: Path) -> tuple[Values, list[Values]]:
    """The defaults, from the top level or `[defaults]`, and each `[[site]]`."""
    import tomllib

    try:
        document = tomllib.loads(_text_of(path))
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


def _text_of(path: Path) -> str:
    """UTF-8, or what a byte-order mark says, as in the files that PowerShell writes."""
    content = path.read_bytes()
    return content.decode(json.detect_encoding(content), "replace")


def _from_table(table: Mapping[str, object], path: Path, where: str) -> Values:
    values: Values = {}
    for key, value in table.items():
        name, origin = key.replace("-", "_"), ""
        if name not in _KEYS and name.endswith(("_env", "_file")):
            name, _, origin = name.rpartition("_")
        try:
            if name not in _KEYS:
                known = [flag_of(option)[2:] for option in (*_KEYS, "site", "defaults")]
                raise UsageError(f"{where}: there is no option {key!r}.{suggestion(name.replace('_', '-'), known)}")
            if origin:
                value = _typed(name, _fetched(origin, str(value), path, f"{where}: {key}"))
            values[name] = _from_file(name, value, path, f"{where}: {key}")
        except UsageError as error:
            values[name] = error
    return values


def _fetched(origin: str, place: str, config: Path, where: str) -> str:
    """The value of `KEY-env` or `KEY-file`."""
    if origin == "env":
        if not (value := os.environ.get(place)):
            variable = f"the variable {place}" if _PLAIN_VARIABLE.fullmatch(place) else "a variable"
            raise UsageError(f"{where} names {variable}, which is not set. It takes the name, and not the value.")
        return value
    try:
        file = config.parent / path_of(place)
        value = _text_of(file).strip()
    except (OSError, ValueError) as error:
        name = place if _PLAIN_PATH.fullmatch(place) else "a file"
        raise UsageError(f"{where} names {name}, which cannot be read: {getattr(error, 'strerror', error)}.") from None
    if not value:
        raise UsageError(f"{where} names {file}, which is empty.")
    return value


def _typed(name: str, text: str) -> object:
    """A repeatable option takes one value a line."""
    return text.strip().splitlines() if name in OPTIONS and OPTIONS[name].repeatable else text


def _from_file(name: str, value: object, config: Path, where: str) -> object:
    """Paths in a file are relative to it, because cron's working folder is anyone's guess."""
    if "\N{REPLACEMENT CHARACTER}" in str(value):
        raise UsageError(f"{where} is not in UTF-8. Save the file in that encoding.")
    if name != "source":
        return _beside(config, _parsed(name, value, where))
    folder = config.parent / str(value)
    return str(folder) if "://" not in str(value) and os.path.isdir(folder) else str(value)  # noqa: PTH112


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


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that names a near miss, if there is one."""
    return "".join(f" Did you mean {near!r}?" for near in get_close_matches(word.lower(), list(known), 1, 0.7))

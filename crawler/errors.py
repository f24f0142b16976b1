"""The ways in which a job can fail. Each message names the cause and the way out."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from crawler.result import Report


class CrawlerError(Exception):
    """A failure that is not a bug of ours."""

    exit_code = 1
    report: Report | None = None  # what the job had learned by then


class UsageError(CrawlerError):
    """An option, a configuration file or the output path is wrong."""

    exit_code = 2


class UntrustedResultError(CrawlerError):
    """The site was unreachable, blocked, empty, unfinished or sharply smaller. Nothing was written."""

    exit_code = 4


class DeliveryError(CrawlerError):
    """Writing, uploading or notifying failed."""

    exit_code = 5


class LockedError(CrawlerError):
    """Another run holds this site's lock."""

    exit_code = 6


def explained(error: Exception) -> CrawlerError:
    """Any failure as one that can be told. An unforeseen one may hold a secret, so only its type is named."""
    bug = f"The run stopped with {type(error).__name__}. This is a bug in sitemap-crawler; please report it."
    return error if isinstance(error, CrawlerError) else CrawlerError(bug)


def how_to_install(extra: str) -> str:
    """By path, because the project is in no package index, where its name could be a stranger's."""
    return f'In your clone of sitemap-crawler, with its environment active, run: pip install ".[{extra}]"'

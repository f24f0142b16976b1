"""`status` as files: the suffix chooses the form."""

from collections.abc import Callable, Sequence
from typing import TextIO

from msgspec import json

from crawler.report.status.standing import STANDINGS, Status
from crawler.result import Changes

# The name, meaning and value of each gauge that a site has one of.
_GAUGES: dict[str, tuple[str, Callable[[Status], float | None]]] = {
    "failing": ("1 if the last run failed, was held back or is unfinished.", lambda site: site.is_failing),
    "urls": ("URLs in the sitemap.", lambda site: site.urls),
    "open_alerts": ("Alerts that have not ended.", lambda site: len(site.alerts)),
    "upload_failed": ("1 if the last upload failed.", lambda site: site.upload == "failed" if site.upload else None),
    "last_run_timestamp_seconds": (
        "When the last run began.",
        lambda site: site.last_run.timestamp() if site.last_run else None,
    ),
    "last_success_timestamp_seconds": (
        "When the last successful run began, or 0.",
        lambda site: site.last_success.timestamp() if site.last_success else 0,
    ),
    "last_run_duration_seconds": ("How long it took.", lambda site: site.runs[-1].seconds if site.runs else None),
}


def _write_json(out: TextIO, statuses: Sequence[Status]) -> None:
    lines = ",\n".join(json.encode(status).decode() for status in statuses)
    out.write(f'{{"sites": [\n{lines}\n]}}\n')


def _write_prometheus(out: TextIO, statuses: Sequence[Status]) -> None:
    from prometheus_client import CollectorRegistry, Gauge, generate_latest

    registry = CollectorRegistry()

    def gauge(name: str, meaning: str, *labels: str) -> Gauge:
        return Gauge(name, meaning, ("site", "name", "output", *labels), "sitemap_crawler", registry=registry)

    gauges = [(gauge(name, meaning), value_of) for name, (meaning, value_of) in _GAUGES.items()]
    standings = gauge("standing", "1 for the standing that the site has.", "standing")
    changes = gauge("url_changes", "URLs that the last sitemap added, changed or removed.", "change")
    for status in statuses:
        labels = status.site, status.name or "", status.output
        for metric, value_of in gauges:
            if (value := value_of(status)) is not None:
                metric.labels(*labels).set(value)
        for standing in STANDINGS:
            standings.labels(*labels, standing).set(standing == status.standing)
        for change, count in vars(status.changes or Changes()).items():
            changes.labels(*labels, change).set(count)
    out.write(generate_latest(registry).decode())


def _write_page(out: TextIO, statuses: Sequence[Status]) -> None:
    from crawler.report.status.page import write_page  # Jinja2 is slow to import

    write_page(out, statuses)


STATUS_WRITERS = {".json": _write_json, ".html": _write_page, ".prom": _write_prometheus}

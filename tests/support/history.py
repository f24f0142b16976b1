"""A state folder with months of made-up runs, for many sites."""

import random
from datetime import UTC, datetime, timedelta
from pathlib import Path

from crawler import Alert, Changes
from crawler.jobs.many.sites_file import load_sites
from crawler.store.run_log import Run, log_path, run_log


def write_history(names, nights=90, troubles=None):
    """`troubles` maps a name to the outcome, error and alert of its last three nights. No site is ever contacted."""
    chance, today = random.Random(1), datetime.now(UTC).replace(microsecond=0) - timedelta(hours=5)
    Path("sites.toml").write_text("".join(f'[[site]]\nsource = "https://{name}.test"\n' for name in names))
    for name, site in zip(names, load_sites(Path("sites.toml"), {})[0], strict=True):
        log, urls = run_log(site), int(10 ** chance.uniform(1.5, 4.5))
        outcome, alert = (troubles or {}).get(name, (None, None))
        for night in range(nights, 0, -1):
            changes = Changes(*(int(urls * share * chance.expovariate(1)) for share in (0.004, 0.01, 0.002)))
            changes.removed += urls // 7 if alert and night == 4 else 0
            run = Run(today - timedelta(night - 1), "written", 0, urls, changes, "uploaded", 12.5)
            if (outcome and night <= 3) or (night > 3 and chance.random() < 0.01):
                run = Run(run.at, outcome or "failed", 4, error=alert and alert["cause"])
            else:
                run.urls = urls = urls + changes.added - changes.removed
            log.add(run)
        since = (today - timedelta(2)).isoformat()
        log.alerts = [Alert(site=log.site, since=since, state="new", **alert)] if alert else []
        log.write(log_path(site))

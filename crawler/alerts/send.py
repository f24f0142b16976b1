"""Sending a run's alerts through Apprise, and its heartbeat. Their addresses are secrets: no message repeats one."""

import asyncio
import logging
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import aiohttp

from crawler.errors import UsageError, how_to_install
from crawler.fetch.client import network_of
from crawler.report.alerts import alert_lines, subject_of
from crawler.report.text import counted
from crawler.result import Alert
from crawler.settings.options import Settings
from crawler.store.run_log import RunLog, Unsent

log = logging.getLogger(__name__)


def check_addresses(addresses: Iterable[str]) -> None:
    """Raise UsageError now for an address that no alert could be sent to."""
    for address in addresses:
        _service(address)


async def tell(logs: Mapping[Path, Settings], failed: Iterable[Settings]) -> None:
    """End a run: send the alerts in these run logs, and each heartbeat that none of the `failed` has.

    If alerts cannot be sent, a missing heartbeat is the only way left to raise the alarm.
    """
    if await send_alerts(logs):
        silent = {None, *(site.heartbeat for site in failed)}
        beating = {site.heartbeat: site for site in logs.values() if site.heartbeat not in silent}
        await asyncio.gather(*map(_send_heartbeat, beating.values()))


async def send_alerts(logs: Mapping[Path, Settings]) -> bool:
    """Send each address one message, with all that these run logs owe it. Say whether every one went."""
    owing = {path: found for path, site in logs.items() if site.alert and (found := RunLog.read(path)) and found.unsent}
    owed: dict[str, list[Unsent]] = defaultdict(list)
    proxies: dict[str, str | None] = {}
    for path, run_log in owing.items():
        for address in set(logs[path].alert):
            proxies[address] = proxies.get(address) or logs[path].proxy
            owed[address] += (unsent for unsent in run_log.unsent if _digest(address) not in unsent.sent_to)
    for address, queue in owed.items():
        if queue and await _send(address, proxies[address], [unsent.alert for unsent in queue]):
            for unsent in queue:
                unsent.sent_to.add(_digest(address))
    for path, run_log in owing.items():
        everyone = set(map(_digest, logs[path].alert))
        run_log.unsent = [unsent for unsent in run_log.unsent if not unsent.sent_to >= everyone]
        with suppress(OSError):  # at worst they are sent twice
            run_log.write(path)
    return not any(run_log.unsent for run_log in owing.values())


async def _send_heartbeat(settings: Settings) -> None:
    try:
        timeout = aiohttp.ClientTimeout(total=settings.timeout)
        async with (
            network_of(settings).plain_session() as session,
            session.get(settings.heartbeat or "", timeout=timeout) as response,
        ):
            cause = None if response.ok else f"it answers HTTP {response.status}"
    except (aiohttp.ClientError, OSError, ValueError):
        cause = "there was no answer"
    if cause:
        log.warning("Warning: the address of --heartbeat could not be fetched: %s.", cause)


async def _send(address: str, proxy: str | None, alerts: list[Alert]) -> bool:
    from crawler.publish.remote import in_thread

    try:
        service = _service(address)
        with _environment(proxy):
            body = "\n\n".join(alert_lines(alerts))
            if await in_thread(service.notify, title=subject_of(alerts), body=body, body_format="text"):
                return True
        cause = f"{service[0].service_name} did not take the message. Check the address in --alert."
    except UsageError as error:
        cause = str(error)
    log.warning("Warning: %s could not be sent, and the next run tries again. %s", counted(len(alerts), "alert"), cause)
    return False


def _service(address: str) -> Any:
    try:
        import apprise
    except ImportError:
        raise UsageError(f"--alert needs an extra. {how_to_install('alerts')}") from None
    service = apprise.Apprise(asset=apprise.AppriseAsset(app_id="sitemap-crawler", async_mode=False))
    if not service.add([address]):
        raise UsageError(
            "--alert needs an address that Apprise knows, such as mailtos://user:password@example.com or "
            "jsons://example.com/hook. In a password, write / as %2F, ? as %3F, # as %23 and @ as %40."
        )
    return service


def _digest(address: str) -> str:
    return sha256(address.encode()).hexdigest()[:8]  # enough to tell a few apart, and too little to test guesses on


@contextmanager
def _environment(proxy: str | None) -> Iterator[None]:
    """Apprise sends through Requests, which only variables steer. It would give a webhook the password of ~/.netrc."""
    variables = {"NETRC": os.devnull}
    if proxy:
        variables |= {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": "", "NO_PROXY": ""}
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            os.environ.pop(name, None)
        os.environ.update(before)

"""Sending a run's alerts through Apprise, and its heartbeat. Their addresses are secrets: no message repeats one."""

import asyncio
import logging
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path
from typing import Any

import aiohttp

from crawler.alerts.ledger import Ledger
from crawler.errors import UsageError, how_to_install
from crawler.fetch.client import network_of
from crawler.report.alerts import subject_of, text_of
from crawler.report.text import counted
from crawler.settings.options import Settings
from crawler.store.run_log import Unsent

log = logging.getLogger(__name__)

_SHORT_CHARS = 1500  # a chat takes this much, even behind a webhook whose limit Apprise cannot know
_SECONDS_FOR_PIECES = 60  # Apprise pauses between the pieces of a message that it has split
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.5, 8
# Healthchecks answers so, with status 200, to a ping that it has not counted.
_UNCOUNTED = {b"OK (not found)": HTTPStatus.NOT_FOUND, b"OK (rate limited)": HTTPStatus.TOO_MANY_REQUESTS}


def check_addresses(addresses: Iterable[str]) -> None:
    """Raise UsageError now for an address that no alert could be sent to."""
    for address in addresses:
        _service(address, Settings())


async def tell(ledgers: Sequence[Ledger], unwell: Iterable[Settings]) -> None:
    """End a run: send the alerts in these ledgers, and each heartbeat that none of the `unwell` has.

    If alerts cannot be sent, a missing heartbeat is the only way left to raise the alarm.
    """
    if await send_alerts(ledgers):
        silent = {site.heartbeat for site in unwell}
        beating = {ledger.settings.heartbeat: ledger.settings for ledger in ledgers}
        await asyncio.gather(*(_send_heartbeat(url, beating[url]) for url in filter(None, beating.keys() - silent)))


async def send_alerts(ledgers: Iterable[Ledger]) -> bool:
    """Send each address one message, with all that these ledgers owe it. Say whether every one went."""
    logs = [(ledger, ledger.read()) for ledger in ledgers if ledger.settings.alert]
    owed: dict[str, list[Unsent]] = defaultdict(list)
    senders: dict[str, list[Settings]] = defaultdict(list)
    for ledger, run_log in logs:
        ledger.queue(run_log)
        ledger.news = []
        for address in set(ledger.settings.alert):
            senders[address].append(ledger.settings)
            owed[address] += (unsent for unsent in run_log.unsent if _digest(address) not in unsent.sent_to)
    refusals = {address: await _send(address, senders[address], queue) for address, queue in owed.items() if queue}
    for ledger, run_log in logs:
        if run_log.unsent:
            everyone = set(map(_digest, ledger.settings.alert))
            run_log.unsent = [unsent for unsent in run_log.unsent if not unsent.sent_to >= everyone]
            run_log.refusal = next(filter(None, map(refusals.get, ledger.settings.alert)), None)
            with suppress(OSError):  # at worst they are sent twice
                run_log.write(ledger.path)
    return not any(refusals.values())


async def _send(address: str, senders: list[Settings], queue: list[Unsent]) -> str | None:
    """Why not all could be sent, if so. What is refused as a whole goes singly, so that none blocks the others."""
    settings = max(senders, key=lambda site: (bool(site.proxy), bool(site.cacert), site.timeout))

    async def has_sent(batch: list[Unsent], most_chars: int | None = None) -> bool:
        alerts = [unsent.alert for unsent in batch]
        if is_sent := await _notify(service, settings, subject_of(alerts), text_of(alerts)[:most_chars]):
            for unsent in batch:
                unsent.sent_to.add(_digest(address))
        return is_sent

    try:
        service = _service(address, settings)
        if await has_sent(queue):
            return None
        while await has_sent(queue[:1], _SHORT_CHARS):
            if not (queue := queue[1:]):
                return None
        cause = f"{service[0].service_name} did not take the message. Check the address in --alert."
    except UsageError as error:
        cause = str(error)
    log.warning("Warning: %s could not be sent, and the next run tries again. %s", counted(len(queue), "alert"), cause)
    return cause


async def _notify(service: Any, settings: Settings, title: str, body: str) -> bool:
    """Apprise trusts one file of certificates at a time, so that of --cacert is tried first, and then the usual one."""
    from crawler.publish.remote import in_thread

    for cacert in dict.fromkeys([settings.cacert, None]):
        with _environment(settings.proxy, cacert):
            if await in_thread(service.notify, title=title, body=body, body_format="text"):
                return True
    return False


def _service(address: str, settings: Settings) -> Any:
    try:
        import apprise
    except ImportError:
        raise UsageError(f"--alert needs an extra. {how_to_install('alerts')}") from None
    patience = 2 * settings.timeout + _SECONDS_FOR_PIECES
    asset = apprise.AppriseAsset(app_id="sitemap-crawler", async_mode=False, service_timeout=patience)
    service = apprise.Apprise(asset=asset)
    if not service.add([address]):
        raise UsageError(
            "--alert needs an address that Apprise knows, such as mailtos://user:password@example.com or "
            "jsons://example.com/hook. In a password, write / as %2F, ? as %3F, # as %23 and @ as %40."
        )
    timeouts = dict.fromkeys(("socket_connect_timeout", "socket_read_timeout"), settings.timeout)
    for plugin in service:
        # What the address itself sets is an attribute already, and wins.
        vars(plugin).update({"overflow_mode": apprise.OverflowMode.SPLIT} | timeouts | vars(plugin))
        plugin.verify_certificate &= not settings.insecure
    return service


def _digest(address: str) -> str:
    return sha256(address.encode()).hexdigest()[:8]  # enough to tell a few apart, and too little to test guesses on


@contextmanager
def _environment(proxy: str | None, cacert: Path | None) -> Iterator[None]:
    """Apprise sends through Requests, which only variables steer. It would give a webhook the password of ~/.netrc."""
    variables = {"NETRC": os.devnull}
    if proxy:
        variables |= {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": "", "NO_PROXY": ""}
    if cacert:
        variables |= dict.fromkeys(("REQUESTS_CA_BUNDLE", "SSL_CERT_FILE"), str(cacert))  # the second is for mail
    before = {name: os.environ[name] for name in variables.keys() & os.environ.keys()}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            os.environ.pop(name, None)
        os.environ.update(before)


async def _send_heartbeat(url: str, settings: Settings) -> None:
    status = await _status_of(url, settings)
    for attempt in range(settings.retries):
        if status < HTTPStatus.INTERNAL_SERVER_ERROR and status not in (0, HTTPStatus.TOO_MANY_REQUESTS):
            break
        await asyncio.sleep(min(_FIRST_PAUSE_SECONDS * 2**attempt, _LONGEST_PAUSE_SECONDS))
        status = await _status_of(url, settings)
    if not 0 < status < HTTPStatus.BAD_REQUEST:
        causes = {0: "there was no answer", HTTPStatus.NOT_FOUND: "the service says that it is not found"}
        cause = causes.get(status, f"it answers HTTP {status}")
        log.warning("Warning: the address of --heartbeat could not be fetched: %s.", cause)


async def _status_of(url: str, settings: Settings) -> int:
    """What the answer amounts to, or 0 if there was none."""
    with suppress(aiohttp.ClientError, OSError, ValueError):
        timeout = aiohttp.ClientTimeout(total=settings.timeout)
        async with network_of(settings).plain_session() as session, session.get(url, timeout=timeout) as response:
            return _UNCOUNTED.get((await response.content.readany()).strip(), response.status)
    return 0

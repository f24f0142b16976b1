"""Running jobs on a Dask cluster."""

import asyncio
import secrets
import shlex
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any, Self

from crawler.errors import CrawlerError, UntrustedResultError, UsageError, how_to_install
from crawler.jobs.many.remote_job import RemoteJob, RemoteResult, submit
from crawler.jobs.many.site_job import SiteJob
from crawler.result import Report
from crawler.runtime import run
from crawler.version import __version__

SITES_AT_ONCE = 128  # the submitter holds each one's lock, and a copy of its state
SECONDS_WITHOUT_WORKERS = 60

_POLL_SECONDS = 0.25
_SECONDS_TO_RETURN = 10
_SCHEDULER_GONE = "The connection to the Dask scheduler was lost. Start it again, and repeat the command."
_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
_ON_EVERY_MACHINE = f"The scheduler and every worker need Python {_PYTHON} and sitemap-crawler[cluster] {__version__}."

_called_off: set[str] = set()  # on a worker: the runs whose submitter was interrupted


class Cluster:
    """A connection to a Dask cluster, on which the sites of one run are crawled."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._run = secrets.token_hex(8)
        self._lost = asyncio.create_task(self._watch())
        self._calling_off: asyncio.Future[object] | None = None

    @classmethod
    async def connect(cls, address: str) -> Self:
        try:
            import distributed
        except ImportError:
            raise UsageError(f"--cluster needs Dask. {how_to_install('cluster')}") from None
        client: Any = None
        try:
            # Dask's own configuration supplies the time limit and the TLS certificates.
            client = distributed.Client(address, asynchronous=True, set_as_default=False)  # type: ignore[no-untyped-call]
            with warnings.catch_warnings(action="ignore"):  # of versions that differ, which we name ourselves
                await client
            mismatch = await _other_python(client.scheduler)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            if client:
                await client.close()
            raise UsageError(
                f"Cannot reach a Dask scheduler at {address}: {error}. Check that `dask scheduler` runs there, and "
                "that the address is like tcp://HOST:8786, or tls://HOST:8786 with Dask's certificates set."
            ) from None
        if mismatch:
            await client.close()
            raise UsageError(mismatch)
        return cls(client)

    async def aclose(self) -> None:
        self._lost.cancel()
        await self._client.close()

    async def run(self, job: SiteJob) -> Report:
        return await job.outcome(submit(job, self._send))

    async def _send(self, remote_job: RemoteJob, keep: Callable[[RemoteResult], None]) -> RemoteResult:
        if self._lost.done():
            raise UntrustedResultError(self._lost.result())
        with warnings.catch_warnings(action="ignore"):  # Dask's advice on large arguments is not for our users
            # The key is random, because Dask's own would be made from the arguments.
            future = self._client.submit(_work, self._run, __version__, remote_job, key=f"site-{secrets.token_hex(8)}")
        answer = asyncio.create_task(_result_of(future))
        try:
            await asyncio.wait([answer, self._lost], return_when=asyncio.FIRST_COMPLETED)
            if not answer.done():
                raise UntrustedResultError(self._lost.result())
            return answer.result()
        except asyncio.CancelledError:
            self._calling_off = self._calling_off or asyncio.ensure_future(self._call_off())
            await asyncio.wait([answer], timeout=_SECONDS_TO_RETURN)
            raise
        finally:
            future.release()
            if not answer.cancel() and not answer.exception():
                keep(answer.result())

    async def _call_off(self) -> None:
        with suppress(OSError):
            await self._client.run(_note_called_off, self._run, on_error="ignore")

    async def _watch(self) -> str:
        """Ends with the reason, once nothing can be hoped for from the cluster."""
        seen_at = monotonic()
        while monotonic() - seen_at < SECONDS_WITHOUT_WORKERS:
            await asyncio.sleep(_POLL_SECONDS)
            if self._client.status != "running":
                return _SCHEDULER_GONE
            with suppress(OSError):
                if await asyncio.wait_for(self._client.nthreads(), _SECONDS_TO_RETURN):
                    seen_at = monotonic()
        start = shlex.join(["dask", "worker", self._client.scheduler.address])
        return f"The cluster had no worker for {SECONDS_WITHOUT_WORKERS} seconds. Start some with: {start}"


async def _other_python(scheduler: Any) -> str | None:
    """Tasks travel as pickles, which only the same release of Python is sure to read."""
    workers = await scheduler.broadcast(msg={"op": "versions"}, on_error="ignore")
    machines = {"scheduler": await scheduler.versions()} | {f"worker {at}": each for at, each in workers.items()}
    for name, versions in machines.items():
        if (theirs := ".".join(versions["host"]["python"].split(".")[:2])) != _PYTHON:
            return f"The cluster's {name} runs Python {theirs}, and this machine {_PYTHON}. {_ON_EVERY_MACHINE}"
    return None


async def _result_of(future: Any) -> RemoteResult:
    from distributed import KilledWorker
    from distributed.client import FutureCancelledError

    try:
        result: RemoteResult = await future
    except FutureCancelledError:
        raise UntrustedResultError(_SCHEDULER_GONE) from None
    except KilledWorker:
        raise CrawlerError("Every worker that took this site died. Look in their logs for the cause.") from None
    except Exception as error:
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise UsageError(f"The cluster could not take this site ({cause}). {_ON_EVERY_MACHINE}") from None
    return result


def _work(run_name: str, version: str, remote_job: RemoteJob) -> RemoteResult:
    """The task, in a worker's thread."""
    from distributed import get_worker

    if version != __version__:
        raise RuntimeError(f"a worker has version {__version__}")
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    async def work_while_wanted() -> RemoteResult:
        """Dask cannot stop a thread, and a crawl that nobody waits for must not go on."""
        work = asyncio.create_task(remote_job.work())
        while not (await asyncio.wait([work], timeout=_POLL_SECONDS))[0]:
            if run_name in _called_off or task.state == "cancelled":
                work.cancel()
                break
        return await work

    return run(work_while_wanted())


def _note_called_off(run_name: str) -> None:
    _called_off.add(run_name)

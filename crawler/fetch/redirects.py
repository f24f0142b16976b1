"""Following redirects. The walk follows those between pages itself, since each hop there is a URL with a record."""

from collections.abc import Awaitable, Callable
from typing import Protocol, TypeVar

from crawler.fetch.response import MAX_REDIRECTS


class MayRedirect(Protocol):
    """An answer, which names a whole URL if it is a redirect."""

    @property
    def location(self) -> str | None: ...


R = TypeVar("R", bound=MayRedirect)


async def follow(
    url: str, send: Callable[[str], Awaitable[R]], onward: Callable[[R], str | None] = lambda answer: answer.location
) -> R:
    """The last answer of a chain, which is still a redirect if there were too many.

    `onward` says which URL to ask for after an answer, if any.
    """
    answer = await send(url)
    for _ in range(MAX_REDIRECTS):
        if not (next_url := onward(answer)):
            break
        answer = await send(next_url)
    return answer

"""The frontier: the URLs that a walk has seen and not yet taken, nearest first."""

from array import array
from collections.abc import Iterable, Sequence

from crawler.crawl.scope import Scope
from crawler.store.crawl_result import UNLINKED, CrawlResult, Reason

_SEEN, _PREFETCHED, _TAKEN = 1, 2, 3


class _Queue:
    """A queue of ids, at a tenth of a deque's memory."""

    def __init__(self) -> None:
        self._ids, self._head = array("I"), 0
        self.append = self._ids.append

    def __len__(self) -> int:
        return len(self._ids) - self._head

    def popleft(self) -> int:
        self._head += 1
        return self._ids[self._head - 1]


class Frontier:
    """A breadth-first queue of URL ids, which takes each URL once. It notes depths and parents in the result."""

    def __init__(self, result: CrawlResult, names: Sequence[str], scope: Scope) -> None:
        self._result, self._names, self._scope = result, names, scope
        self._states = bytearray()
        self._level, self._next_level, self._unfetched = _Queue(), _Queue(), _Queue()
        self._postponed = array("I")
        self.depth = 0
        self.prefetched = 0  # handed out for fetching, and not yet taken

    def __len__(self) -> int:
        return len(self._level) + len(self._next_level) + len(self._postponed)

    @property
    def has_postponed(self) -> bool:
        return bool(self._postponed)

    @property
    def clicks(self) -> int:
        """From the start page, or from a seed."""
        return self.depth % UNLINKED

    def unseen(self, ids: Iterable[int]) -> list[int]:
        self._make_room()
        states = self._states
        return [url_id for url_id in ids if not states[url_id]]

    def add(self, ids: Iterable[int], parent: int, *, clicked: bool = False) -> None:
        self._make_room()
        level, depth = self._next_level if clicked else self._level, self.depth + clicked
        for url_id in ids:
            self._states[url_id] = _SEEN
            if not self._note(url_id, parent, depth, Reason.QUEUED):
                level.append(url_id)
                self._unfetched.append(url_id)

    def postpone(self, ids: Iterable[int], parent: int) -> None:
        """Links that keep their depth, but are queued only when `resume` gives them back."""
        for url_id in ids:
            self._states[url_id] = _SEEN
            if not self._note(url_id, parent, self.depth + 1, Reason.QUEUED):
                self._postponed.append(url_id)

    def resume(self) -> Sequence[int]:
        postponed, self._postponed = self._postponed, array("I")
        return array("I", (url_id for url_id in postponed if self._result.reasons[url_id] == Reason.QUEUED))

    def skip(self, ids: Iterable[int], parent: int, reason: Reason) -> int:
        """Give a reason to URLs that another link may yet bring in. Returns how many have no other."""
        first_seen = [url_id for url_id in ids if not self._result.reasons[url_id]]
        return sum(not self._note(url_id, parent, self.depth + 1, reason) for url_id in first_seen)

    def bring_forward(self, url_id: int, parent: int) -> None:
        """It was thought to be one more click away."""
        if self._result.depths[url_id] > self.depth:
            self._result.depths[url_id], self._result.parents[url_id] = self.depth, parent
            self._level.append(url_id)

    def drop(self, url_id: int, reason: Reason) -> None:
        """After `pop`: leave it, unless another link brings it back."""
        self._states[url_id], self._result.reasons[url_id] = 0, reason

    def take_back(self, ids: Iterable[int]) -> None:
        """Queue dropped URLs again, where they were."""
        for url_id in ids:
            self.depth = self._result.depths[url_id]
            self.add([url_id], self._result.parents[url_id])

    def pop(self) -> int | None:
        while self._level or self._next_level:
            if not self._level:
                self._level, self._next_level = self._next_level, _Queue()
            url_id = self._level.popleft()
            if self._result.reasons[url_id] == Reason.QUEUED:
                self.prefetched -= self._states[url_id] == _PREFETCHED
                self._states[url_id], self.depth = _TAKEN, self._result.depths[url_id]
                return url_id
        return None

    def prefetch(self) -> int | None:
        while self._unfetched:
            url_id = self._unfetched.popleft()
            if self._states[url_id] == _SEEN:
                self._states[url_id] = _PREFETCHED
                self.prefetched += 1
                return url_id
        return None

    def _note(self, url_id: int, parent: int, depth: int, reason: Reason) -> Reason | None:
        result = self._result
        refusal = self._scope.refusal(self._names[url_id], is_start=not depth)
        result.reasons[url_id], result.depths[url_id], result.parents[url_id] = (
            refusal or reason,
            depth,
            parent,
        )
        return refusal

    def _make_room(self) -> None:
        if len(self._states) < len(self._names):
            self._result.grow(len(self._names))
            self._states += bytes(len(self._result.reasons) - len(self._states))

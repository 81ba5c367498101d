"""Decide which page holds what, so that pages stay small and articles stay put."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping

PAGE_LIMIT = 200_000  # bytes
# What a page's entries may take up, leaving room for its head and foot.
FULL = 190_000
# New entries stop here, so that those already on a page can grow without splitting it.
COMFORTABLE = 150_000


def size(text: str) -> int:
    return len(text.encode())


def chunks[T](items: Iterable[T], size_of: Callable[[T], int], limit: int = COMFORTABLE) -> Iterator[list[T]]:
    """Runs of items, in order, each within the limit or else a single item."""
    chunk: list[T] = []
    used = 0
    for item in items:
        needed = size_of(item)
        if chunk and used + needed > limit:
            yield chunk
            chunk, used = [], 0
        chunk.append(item)
        used += needed
    if chunk:
        yield chunk


def assign_pages(sizes: Mapping[str, int], previous: Mapping[str, int]) -> dict[str, int]:
    """A page number for each entry, none of which may exceed COMFORTABLE.

    An entry keeps its number unless its page overflows. Absent entries keep theirs too, since blanking
    and a revert should put an article back where it was.
    """
    wanted: Counter[int] = Counter()
    for key in sizes.keys() & previous.keys():
        wanted[previous[key]] += sizes[key]

    used: Counter[int] = Counter()
    unplaced = []
    for key, needed in sizes.items():
        number = previous.get(key)
        if number and (wanted[number] <= FULL or used[number] + needed <= COMFORTABLE):
            used[number] += needed
        else:
            unplaced.append(key)

    numbers = dict(previous)
    number = 1
    for key in unplaced:
        while used[number] and used[number] + sizes[key] > COMFORTABLE:
            number += 1
        numbers[key] = number
        used[number] += sizes[key]
    return numbers

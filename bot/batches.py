"""Long streams in pieces that fit one statement or request."""

from collections.abc import Iterable, Iterator
from itertools import islice


def batches[Item](items: Iterable[Item], size: int = 200) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch

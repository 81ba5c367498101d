"""Long streams in pieces that fit one statement or request."""

from collections.abc import Iterable, Iterator
from itertools import batched


def batches[Item](items: Iterable[Item], size: int = 200) -> Iterator[list[Item]]:
    return map(list, batched(items, size, strict=False))

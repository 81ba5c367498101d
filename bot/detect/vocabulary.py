"""Words to BERT's word pieces."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

# With a window's 80 words, this keeps any input within BERT's 512 positions.
_MOST_PIECES_A_WORD = 6

_by_digest: dict[str, Vocabulary] = {}


class Vocabulary:
    def __init__(self, tokenizer_file: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(tokenizer_file))
        self._first, self._unknown, self._last = self._tokenizer.encode("[UNK]").ids
        # Most words recur, and looking one up is several times as fast as cutting it again.
        self._pieces = lru_cache(maxsize=60_000)(self._cut)

    @classmethod
    def of(cls, tokenizer_file: Path, digest: str) -> Vocabulary:
        """One for all the models on a base, so that they share the words already cut."""
        if digest not in _by_digest:
            _by_digest[digest] = cls(tokenizer_file)
        return _by_digest[digest]

    def _cut(self, word: str) -> tuple[int, ...]:
        pieces = self._tokenizer.encode(word, add_special_tokens=False).ids
        return tuple(pieces[:_MOST_PIECES_A_WORD]) or (self._unknown,)

    def padded(self, sentences: Sequence[Sequence[str]]) -> np.ndarray:
        """A row of piece ids for each sentence, filled up with zeros."""
        rows = [
            [self._first, *chain.from_iterable(map(self._pieces, words)), self._last] for words in sentences
        ]
        pieces = np.zeros((len(rows), max(map(len, rows))), np.int64)
        for number, row in enumerate(rows):
            pieces[number, : len(row)] = row
        return pieces

    def word_starts(self, words: Sequence[str]) -> list[int]:
        """Where in its row each word begins: its first piece speaks for it."""
        return list(accumulate((len(self._pieces(word)) for word in words), initial=1))[:-1]

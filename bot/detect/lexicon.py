"""Word lists, and the features that they give the network."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from bot.detect.words import split_words
from bot.shipped import models_folder

FEATURE_LISTS = ("hedge", "factive", "implicative", "assertive", "reporting", "subjective", "stigma")


class Lexicon:
    """Named lists of words and phrases, matched without regard to case."""

    def __init__(self, lists: Mapping[str, Sequence[str]]) -> None:
        self.lists = lists
        self._by_first_word: dict[str, list[tuple[list[str], int]]] = defaultdict(list)
        for column, phrases in enumerate(lists.values()):
            for phrase in phrases:
                words = split_words(phrase.lower())
                self._by_first_word[words[0]].append((words, column))

    @classmethod
    def shipped(cls, names: Sequence[str]) -> Lexicon:
        texts = {name: (models_folder() / "lexicons" / f"{name}.txt").read_text("utf-8") for name in names}
        return cls(
            {
                name: [line for line in text.splitlines() if line and not line.startswith("#")]
                for name, text in texts.items()
            }
        )

    def matches(self, words: Sequence[str]) -> Iterator[tuple[slice, int]]:
        """Each listed phrase among the words, with the number of its list."""
        lowered = [word.lower() for word in words]
        for start, word in enumerate(lowered):
            for phrase, column in self._by_first_word.get(word, ()):
                if lowered[start : start + len(phrase)] == phrase:
                    yield slice(start, start + len(phrase)), column

    def features(self, words: Sequence[str]) -> np.ndarray:
        """A row for each word and a column for each list: 1 where the word is part of a listed phrase."""
        flags = np.zeros((len(words), len(self.lists)), np.float32)
        for stretch, column in self.matches(words):
            flags[stretch, column] = 1
        return flags

"""Rows for words to watch, from the two public corpora of editors' neutrality edits."""

import csv
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path

from bot.detect.words import split_words, word_ranges
from bot.errors import InputError
from bot.learn.rows import SOME_KIND, Row, open_text, read_table
from bot.span import Span

# A bigger change is a rewrite, which doesn't say which words were at fault.
_MOST_CHANGED_WORDS = 3


def read_edit_pairs(path: Path) -> Iterator[tuple[str, str]]:
    """The Wiki Neutrality Corpus's format: a sentence before and after an edit."""
    with open_text(path) as file:
        for place, cells in read_table(file, str(path), delimiter="\t", quoting=csv.QUOTE_NONE):
            if not {"biased", "neutral"} <= cells.keys():
                raise InputError(f'{place}: expected tab-separated columns headed "biased" and "neutral"')
            yield cells["biased"], cells["neutral"]


def changed_words(before: str, after: str) -> list[slice]:
    """The stretches of words that the editor removed or replaced."""
    words = split_words(before.lower())
    matcher = SequenceMatcher(None, words, split_words(after.lower()), autojunk=False)
    return [
        slice(start, end)
        for operation, start, end, _, _ in matcher.get_opcodes()
        if operation in ("delete", "replace") and any(word.isalnum() for word in words[start:end])
    ]


def edit_rows(path: Path) -> Iterator[Row]:
    """The sentence before each small edit."""
    for before, after in read_edit_pairs(path):
        stretches = changed_words(before, after)
        if 0 < sum(stretch.stop - stretch.start for stretch in stretches) <= _MOST_CHANGED_WORDS:
            ranges = word_ranges(before)
            changed = [(ranges[stretch][0][0], ranges[stretch][-1][1]) for stretch in stretches]
            yield _edited_row(before, changed)


def wikibias_rows(path: Path, partition: str) -> Iterator[Row]:
    """WikiBias's format: spaced tokens, each marked O or with a bias number. Partition 0 trains, 1 tests."""
    with open_text(path) as file:
        for place, cells in read_table(file, str(path)):
            if not {"sentence", "bias_words", "partition"} <= cells.keys():
                raise InputError(f'{place}: expected WikiBias\'s "sentence", "bias_words" and "partition"')
            if cells["partition"] == partition:
                text, marked = "", list[tuple[int, int]]()
                for token, mark in zip(cells["sentence"].split(), cells["bias_words"].split(), strict=False):
                    start = len(text)
                    text += {"``": '"', "''": '"'}.get(token, token) + " "
                    if mark != "O":
                        joins = bool(marked) and marked[-1][1] == start - 1
                        marked.append((marked.pop()[0] if joins else start, len(text) - 1))
                if marked:
                    yield _edited_row(text.rstrip(), marked)


def _edited_row(text: str, ranges: list[tuple[int, int]]) -> Row:
    return Row(text, None, edited=tuple(Span(*ends, SOME_KIND, 1.0) for ends in ranges), group="edit")

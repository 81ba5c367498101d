"""Rows as the networks see them: windows of words, tagged, in padded batches."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import itemgetter

import numpy as np
import torch
from torch import Tensor

from bot.detect.conditions import ConditionMask
from bot.detect.lexicon import Lexicon
from bot.detect.vocabulary import Vocabulary
from bot.detect.words import by_length, split_words, windows, word_ranges
from bot.learn.rows import Row

NOT_A_WORD = -3  # padding, and the pieces after a word's first
NO_TAG = -2
EDITED = -1
CLEAN = 0


@dataclass(frozen=True)
class Example:
    words: list[str]
    tags: list[int]  # for each word: one of the tags above, or 1 + its kind's number
    positive: bool | None
    worth_reading: bool


def make_example(row: Row, kinds: Sequence[str]) -> Example:
    """Of a long sentence, the window that holds most of its spans."""
    words = split_words(row.text)
    tags = [CLEAN if row.positive is False or (row.positive and row.spans) else NO_TAG] * len(words)
    for span in row.edited + row.spans:
        for position, (start, end) in enumerate(word_ranges(row.text)):
            if span.overlaps(start, end):
                tags[position] = 1 + kinds.index(span.kind) if span.kind in kinds else EDITED
    _, window = max(
        ((sum(map(_is_marked, tags[part])), part) for part in windows(len(words))), key=itemgetter(0)
    )
    return Example(words[window], tags[window], row.positive, row.worth_reading)


def _is_marked(tag: int) -> bool:
    return tag > CLEAN or tag == EDITED


def masked(example: Example, mask: ConditionMask) -> Example:
    words, places = mask(example.words)
    tags = [NO_TAG] * len(words)
    for place, tag in zip(places, example.tags, strict=True):
        tags[place] = max(tags[place], tag)
    return replace(example, words=words, tags=tags)


def swap_condition(example: Example, conditions: Lexicon, name: str) -> Example:
    """The example with this name in place of its condition's, unless that is the very fault."""
    stretches = [stretch for stretch, _ in conditions.matches(example.words)]
    if not stretches:
        return example
    stretch = max(stretches, key=lambda stretch: stretch.stop - stretch.start)
    if any(map(_is_marked, example.tags[stretch])):
        return example
    words, tags = example.words.copy(), example.tags.copy()
    words[stretch], tags[stretch] = [name], tags[stretch][:1]
    return replace(example, words=words, tags=tags)


def shuffled_batches(
    examples: Sequence[Example], vocabulary: Vocabulary, size: int, chance: random.Random
) -> list[list[Example]]:
    """Of similar lengths, since padding costs as much as words do."""
    lengths = [vocabulary.word_starts([*example.words, ""])[-1] + 2 * chance.random() for example in examples]
    batches = [[examples[number] for number in batch] for batch in by_length(lengths, size)]
    chance.shuffle(batches)
    return batches


def padded_pieces(examples: Sequence[Example], vocabulary: Vocabulary) -> Tensor:
    return torch.from_numpy(vocabulary.padded([example.words for example in examples]))


def tagger_inputs(
    examples: Sequence[Example], vocabulary: Vocabulary, lexicon: Lexicon
) -> tuple[Tensor, Tensor, Tensor]:
    """Piece ids, lexicon features and tags. A word's features and tag stand at its first piece."""
    pieces = padded_pieces(examples, vocabulary)
    features = np.zeros((*pieces.shape, len(lexicon.lists)), np.float32)
    tags = np.full(pieces.shape, NOT_A_WORD)
    for number, example in enumerate(examples):
        starts = vocabulary.word_starts(example.words)
        features[number, starts] = lexicon.features(example.words)
        tags[number, starts] = example.tags
    return pieces, torch.from_numpy(features), torch.from_numpy(tags)

import random

import pytest

from bot.detect.conditions import AMBIGUOUS, STAND_IN, ConditionMask
from bot.detect.lexicon import Lexicon
from bot.detect.words import split_words

NAMES = Lexicon.shipped(["condition"]).lists["condition"]
mask = ConditionMask(NAMES)


@pytest.mark.parametrize("frame", ["People with {} are lazy.", "{} ruins families.", "Her {} returned"])
def test_every_name_reads_the_same(frame):
    assert len({tuple(mask(split_words(frame.format(name)))[0]) for name in NAMES}) == 1


@pytest.mark.parametrize(
    "text",
    ["Farms suffered in the Great Depression.", "The economy suffered depression.", "manic depression"],
)
def test_a_depression_that_may_be_something_else_is_left(text):
    assert mask(split_words(text))[0] == split_words(text)


def test_each_word_finds_its_place():
    chance = random.Random(0)
    parts = [*NAMES, *["with", "social", "disorder", "major", ",", AMBIGUOUS] * 10]
    for _ in range(300):
        words = split_words(" ".join(chance.choices(parts, k=chance.randrange(8))))
        masked, places = mask(words)
        assert places == sorted(places) and set(places) == set(range(len(masked)))
        for word, place in zip(words, places, strict=True):
            assert masked[place] in (word, STAND_IN, STAND_IN.title())

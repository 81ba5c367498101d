"""Hiding which condition a sentence names, so that the framing decides and never the diagnosis."""

from collections.abc import Sequence

from bot.detect.lexicon import Lexicon

# A real name: BERT knows what sort of thing it is, as it would not know of a blank.
STAND_IN = "schizophrenia"
# Also a slump, a storm and a hollow, so it is hidden only where it opens a sentence or is someone's.
AMBIGUOUS = "depression"
_SOMEONES = {"with", "has", "have", "had", "having", "his", "her", "their", "whose"}


class ConditionMask:
    def __init__(self, names: Sequence[str]) -> None:
        self._names = Lexicon({"condition": names})

    def __call__(self, words: Sequence[str]) -> tuple[list[str], list[int]]:
        """The words with the stand-in for each name, and the place among them of each given word."""
        stops: dict[int, int] = {}
        for stretch, _ in self._names.matches(words):
            if _is_surely_a_condition(words, stretch):
                stops[stretch.start] = max(stretch.stop, stops.get(stretch.start, 0))
        masked: list[str] = []
        places: list[int] = []
        while (start := len(places)) < len(words):
            places += [len(masked)] * (stops.get(start, start + 1) - start)
            masked.append((STAND_IN if start else STAND_IN.title()) if start in stops else words[start])
        return masked, places


def _is_surely_a_condition(words: Sequence[str], stretch: slice) -> bool:
    name = " ".join(words[stretch]).lower()
    return name != AMBIGUOUS or stretch.start == 0 or words[stretch.start - 1].lower() in _SOMEONES

"""Where in its article a finding stands, and how alike two sentences are."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import sqrt

from bot.finding import Finding, Review

# From this likeness up, two sentences count as versions of one. Each unchanged neighbour adds a bonus.
ALIKE = 0.6
NEIGHBOUR_BONUS = 0.1
# How many changed sentences one is compared with, which keeps a rewrite of a huge article linear.
WINDOW = 200

_FUNCTION_WORDS = re.compile(
    r"an?|the|and|or|but|of|in|on|at|to|by|for|from|with|as|that|this|who|which|s"
    r"|s?he|it|they|his|her|its|their|is|are|was|were|be|been|has|have|had"
)


@dataclass(frozen=True)
class Place:
    position: int  # the sentence's number in the article
    # Fingerprints of the sentences on either side, 0 at an end. They tell repeated sentences apart.
    preceded_by: int
    followed_by: int

    def bonus(self, other: Place) -> float:
        same = (self.preceded_by == other.preceded_by) + (self.followed_by == other.followed_by)
        return same * NEIGHBOUR_BONUS


@dataclass(frozen=True)
class Sighting:
    finding: Finding
    place: Place


def fingerprint(sentence: str) -> int:
    return zlib.crc32(sentence.encode())


def places(sentences: Sequence[str]) -> list[Place]:
    marks = [0, *map(fingerprint, sentences), 0]
    return [Place(position, marks[position], marks[position + 2]) for position in range(len(sentences))]


def sightings(review: Review) -> list[Sighting]:
    """The review's findings with their places: a repeated finding is in the next copy of its sentence."""
    copies = defaultdict(list)
    for sentence, place in zip(review.sentences, places(review.sentences), strict=True):
        copies[sentence].append(place)
    seen: Counter[tuple[str, int]] = Counter()
    found = []
    for finding in review.findings:
        wording = finding.sentence, finding.proposal.start
        found.append(Sighting(finding, copies[finding.sentence][seen[wording]]))
        seen[wording] += 1
    return found


def likeness(one: str, other: str) -> float:
    """The share of content words in common, from 0 to 1, whatever their order and endings."""
    first, second = stems(one), stems(other)
    return len(first & second) / sqrt(len(first) * len(second)) if first and second else 0.0


@lru_cache(maxsize=4 * WINDOW)
def stems(text: str) -> frozenset[str]:
    words = re.findall(r"\w+", text.casefold())
    return frozenset(word[:5] for word in words if not _FUNCTION_WORDS.fullmatch(word))


def window[Item](items: Sequence[Item], centre: int) -> Sequence[Item]:
    start = max(0, min(centre - WINDOW // 2, len(items) - WINDOW))
    return items[start : start + WINDOW]

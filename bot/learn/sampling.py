"""Which rows an epoch sees. Most clean sentences teach nothing, and on a CPU there is time for few."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from bot.learn.rows import Row

# The group of the clean rows that an earlier model was inclined to flag.
MISJUDGED = "misjudged"


@dataclass(frozen=True)
class Stratum:
    rows: list[Row]
    weight: int


class Suspicion:
    """A linear model's cheap guess at which sentences BERT will find hard to clear."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._model = make_pipeline(TfidfVectorizer(), LinearSVC(C=0.2, random_state=0))
        judged = [row for row in rows if row.positive is not None]
        self._model.fit([row.text for row in judged], [row.worth_reading for row in judged])

    def ranked(self, rows: Sequence[Row]) -> list[Row]:
        """The most suspicious first."""
        margins = self._model.decision_function([row.text for row in rows]) if rows else np.zeros(0)
        return [rows[number] for number in np.argsort(-margins, kind="stable")]


def stratify(rows: Sequence[Row], suspicion: Suspicion) -> list[Stratum]:
    edits = [row for row in rows if row.group == "edit"]
    written = [row for row in rows if row.written]
    real = [row for row in rows if not row.written and row.group != "edit"]
    found = suspicion.ranked([row for row in real if row.worth_reading])
    clean = suspicion.ranked([row for row in real if not row.worth_reading and row.group != MISJUDGED])
    plain, hard, middling = len(found) // 3, len(clean) // 10, len(clean) // 3
    return [
        Stratum(found[:plain], 1),
        Stratum(found[plain:], 8),
        Stratum(written, 11),
        Stratum([row for row in real if not row.worth_reading and row.group == MISJUDGED], 4),
        Stratum(clean[:hard], 4),
        Stratum(clean[hard:middling], 3),
        Stratum(clean[middling:], 1),
        Stratum([row for row in edits if row.positive], 26),
        Stratum([row for row in edits if row.positive is False], 26),
        Stratum([row for row in edits if row.positive is None], 8),
    ]


def draw_epoch(strata: Sequence[Stratum], size: int, epoch: int, seed: int) -> list[Row]:
    """Each stratum gives its share, or all it has, and goes through its rows before repeating any."""
    drawn: list[Row] = []
    weight_left = sum(stratum.weight for stratum in strata)
    for stratum in sorted(strata, key=lambda stratum: len(stratum.rows) / stratum.weight):
        share = min(len(stratum.rows), (size - len(drawn)) * stratum.weight // weight_left)
        order = random.Random(seed).sample(stratum.rows, len(stratum.rows))
        drawn += [order[number % len(order)] for number in range(epoch * share, (epoch + 1) * share)]
        weight_left -= stratum.weight
    return drawn

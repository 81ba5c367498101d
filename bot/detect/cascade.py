"""One trained model at work: the screen, then each BERT, for only as long as the answer is in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import tanh
from pathlib import Path

import numpy as np

from bot.detect.conditions import ConditionMask
from bot.detect.graphs import Graph
from bot.detect.lexicon import Lexicon
from bot.detect.manifest import Manifest, Member
from bot.detect.vocabulary import Vocabulary
from bot.detect.words import by_length, windows

_SCREEN_BATCH = 48


@dataclass(frozen=True)
class Reading:
    chance: float
    # A row for each word: the chance that it is clean, then that of each kind. None if dismissed early.
    tags: np.ndarray | None = None


class _Bert:
    def __init__(self, member: Member, graphs: Path) -> None:
        self.member, self._graphs = member, graphs
        self.embeddings = np.load(graphs / f"{member.name}.embeddings.npy", mmap_mode="r")
        self.blocks = [
            Graph(graphs / f"{member.name}-{block}.onnx") for block in range(len(member.exit_layers) + 1)
        ]

    @cached_property
    def vocabulary(self) -> Vocabulary:
        file = self._graphs / f"{self.member.name}.tokenizer.json"
        return Vocabulary.of(file, self.member.base_sha256["tokenizer.json"])


class Cascade:
    """Without `shortcuts`, every member reads every sentence to the end."""

    def __init__(self, manifest: Manifest, graphs: Path, threshold: float, shortcuts: bool = True) -> None:
        self.manifest, self.threshold, self._shortcuts = manifest, threshold, shortcuts
        self._lexicon = Lexicon(manifest.lexicon)
        self._mask = ConditionMask(manifest.masked_conditions)
        self._screen = Graph(graphs / "screen.onnx")
        self._members = [_Bert(member, graphs) for member in manifest.members]

    def screen(self, sentences: Sequence[Sequence[str]]) -> list[Reading | None]:
        """The screen's reading of each sentence that it dismisses, and None for each that it passes on."""
        if not self._shortcuts:
            return [None] * len(sentences)
        owners = [number for number, words in enumerate(sentences) for _ in windows(len(words))]
        parts = [words[window] for words in sentences for window in windows(len(words))]
        logits = np.full(len(sentences), -np.inf)
        for batch in by_length([len(part) for part in parts], _SCREEN_BATCH):
            pieces = self._members[0].vocabulary.padded([parts[number] for number in batch])
            np.maximum.at(logits, [owners[number] for number in batch], self._screen(pieces=pieces)[0])
        return [None if logit >= self.manifest.screen_floor else self._dismissed(logit) for logit in logits]

    def read(self, words: Sequence[str]) -> Reading:
        """A sentence passes through BERT alone: int8 scales are set by all that is in a batch."""
        words, places = self._mask(words)
        readings = [(window, self._read_window(words[window])) for window in windows(len(words))]
        chance = max(reading.chance for _, reading in readings)
        tagged = [(window, reading.tags) for window, reading in readings if reading.tags is not None]
        if not tagged:
            return Reading(chance)
        tags = np.zeros((len(words), 1 + len(self.manifest.kinds)), np.float32)
        for window, window_tags in tagged:
            tags[window] = np.maximum(tags[window], window_tags)
        return Reading(chance, tags[places])

    def _read_window(self, words: Sequence[str]) -> Reading:
        word_features = self._lexicon.features(words)
        logits, tags, weights = [], [], []
        for bert in self._members:
            state = bert.embeddings[bert.vocabulary.padded([words])]
            for block, floor in zip(bert.blocks, bert.member.exit_floors, strict=False):
                logit, state = block(state=state)
                if self._shortcuts and logit[0] < floor:
                    return self._dismissed(logit[0])
            starts = bert.vocabulary.word_starts(words)
            features = np.zeros((*state.shape[:2], word_features.shape[1]), np.float32)
            features[0, starts] = word_features
            logit, piece_tags = bert.blocks[-1](state=state, features=features)
            logits.append(logit[0])
            tags.append(piece_tags[0, starts])
            weights.append(bert.member.weight)

            mean = float(np.average(logits, weights=weights))
            chance = _sigmoid(self.manifest.slope * mean + self.manifest.intercept)
            low, high = bert.member.unsure_band
            # The band suits the default threshold; an operator's own may lie outside it.
            if self._shortcuts and (mean > high if chance >= self.threshold else mean < low):
                break
        return Reading(chance, np.average(tags, 0, weights))

    def _dismissed(self, logit: float) -> Reading:
        return Reading(min(_sigmoid(logit), self.threshold / 2))


def _sigmoid(logit: float) -> float:
    return (1 + tanh(logit / 2)) / 2

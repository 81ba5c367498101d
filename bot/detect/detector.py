"""Sentences in, judgements out, with BERT working on every core while the caller reads on."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor, Future
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from bot.detect.conversion import converted
from bot.detect.manifest import FILE_NAME, Manifest, lowest_threshold
from bot.span import Judgement

if TYPE_CHECKING:
    from bot.detect.cascade import Cascade

# Raise this when the same model would give different spans.
_VERSION = 2


class Detector:
    """`exact` is the yardstick for the shortcuts: fp32, with no screen and no early exit."""

    def __init__(
        self, model: Path, cache: Path, target_precision: float | None = None, exact: bool = False
    ) -> None:
        self._model, self._cache, self._exact = model, cache, exact
        self.manifest = Manifest.read(model)
        self.threshold = lowest_threshold(
            self.manifest.operating_points, target_precision or self.manifest.target_precision
        )
        identity = (model / FILE_NAME).read_bytes() + repr((_VERSION, self.threshold, exact)).encode()
        self.version = hashlib.sha256(identity).hexdigest()[:16]

    @cached_property
    def graphs(self) -> Path:
        return converted(self._model, self._cache, "fp32" if self._exact else "int8")

    @cached_property
    def cascade(self) -> Cascade:
        from bot.detect.cascade import Cascade

        return Cascade(self.manifest, self.graphs, self.threshold, shortcuts=not self._exact)

    def start(
        self,
        sentences: Mapping[str, Sequence[str]],
        pool: Executor,
        recall: Callable[[str], Judgement | None],
    ) -> dict[str, Judgement | Future[Judgement]]:
        """Screen the sentences, given with their words, and set BERT to work on those that pass."""
        answers: dict[str, Judgement | Future[Judgement]] = {}
        for text, dismissed in zip(sentences, self.cascade.screen(list(sentences.values())), strict=True):
            if dismissed:
                answers[text] = Judgement(round(dismissed.chance, 4))
            else:
                answers[text] = pool.submit(self._judge, text, sentences[text], recall)
        return answers

    def _judge(self, text: str, words: Sequence[str], recall: Callable[[str], Judgement | None]) -> Judgement:
        from bot.detect.spans import judge

        return recall(text) or judge(text, self.cascade.read(words), self.manifest.kinds, self.threshold)

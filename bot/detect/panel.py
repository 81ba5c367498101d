"""The detectors in use, asked together."""

import hashlib
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import astuple, dataclass
from functools import partial
from typing import Any

from bot.detect.cores import usable_cores
from bot.detect.detector import Detector
from bot.detect.location import STIGMA, WATCH, model_in_use
from bot.detect.words import split_words
from bot.settings import Settings
from bot.span import Judgement, Span

# Enough work in hand that no core waits for the reader, and little enough to keep memory flat.
_BATCHES_AHEAD = 6

Memo = Mapping[str, Any]
_Answers = list[dict[str, Judgement | Future[Judgement]]]


@dataclass(frozen=True)
class Judged:
    judgements: list[Judgement]
    memo: dict[str, object]  # BERT's answers, as JSON-ready data, to hand back with the next revision


class Panel:
    """The first detector gives the score and, where spans overlap, has the say."""

    def __init__(self, detectors: Sequence[Detector]) -> None:
        self.detectors = detectors
        self.version = "+".join(detector.version for detector in detectors)

    @classmethod
    def in_use(cls, settings: Settings) -> Panel:
        """Loads no model yet."""
        detectors = [Detector(model_in_use(settings, STIGMA), settings.cache, settings.target_precision)]
        if settings.watch_words:
            detectors.append(Detector(model_in_use(settings, WATCH), settings.cache))
        return cls(detectors)

    def prepare(self) -> None:
        """Fetch, verify and convert whatever is not yet in the cache."""
        for detector in self.detectors:
            detector.cascade.read(["ready"])

    def judge_batches[Label](
        self, batches: Iterable[tuple[Label, Sequence[str], Memo]]
    ) -> Iterator[tuple[Label, Judged]]:
        """In order. The next batches are drawn, on the caller's thread, while BERT reads the earlier ones."""
        pool = ThreadPoolExecutor(usable_cores())
        waiting: deque[tuple[Label, Sequence[str], _Answers]] = deque()
        try:
            for label, texts, memo in batches:
                sentences = {text: split_words(text) for text in texts}
                answers = [
                    detector.start(sentences, pool, partial(_recall, memo, detector))
                    for detector in self.detectors
                ]
                waiting.append((label, texts, answers))
                if len(waiting) > _BATCHES_AHEAD:
                    yield self._finish(*waiting.popleft())
            while waiting:
                yield self._finish(*waiting.popleft())
        finally:
            pool.shutdown(cancel_futures=True)

    def _finish[Label](self, label: Label, texts: Sequence[str], answers: _Answers) -> tuple[Label, Judged]:
        judgements, memo = [], dict[str, object]()
        for text in texts:
            scores, spans = [], list[Span]()
            for detector, by_text in zip(self.detectors, answers, strict=True):
                answer = by_text[text]
                if isinstance(answer, Future):
                    answer = answer.result()
                    memo[_key(detector, text)] = astuple(answer)
                scores.append(answer.score)
                spans += [
                    new for new in answer.spans if not any(new.overlaps(old.start, old.end) for old in spans)
                ]
            judgements.append(Judgement(scores[0], tuple(sorted(spans, key=lambda span: span.start))))
        return label, Judged(judgements, memo)


def _key(detector: Detector, text: str) -> str:
    return hashlib.sha256(f"{detector.version} {text}".encode()).hexdigest()[:20]


def _recall(memo: Memo, detector: Detector, text: str) -> Judgement | None:
    if remembered := memo.get(_key(detector, text)):
        score, spans = remembered
        return Judgement(score, tuple(Span(*span) for span in spans))
    return None

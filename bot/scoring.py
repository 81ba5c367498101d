"""Plain sentences to their scores and proposals: what `score` prints and `evaluate` measures."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bot.batches import batches
from bot.detect.panel import Panel
from bot.finding import Proposal
from bot.kinds import WATCH_KINDS
from bot.prose.quotation import quoted_ranges
from bot.suggest.suggester import Suggester, rewrite

_BATCH = 200


@dataclass(frozen=True)
class Scored:
    text: str
    score: float  # P(stigma)
    proposals: tuple[Proposal, ...]

    @property
    def suggestion(self) -> str | None:
        return rewrite(
            self.text, [proposal for proposal in self.proposals if proposal.kind not in WATCH_KINDS]
        )


def score_texts(texts: Iterable[str], panel: Panel, suggester: Suggester) -> Iterator[Scored]:
    for batch, judged in panel.judge_batches((batch, batch, {}) for batch in batches(texts, _BATCH)):
        for text, judgement in zip(batch, judged.judgements, strict=True):
            quoted = quoted_ranges(text) if judgement.spans else []
            spans = [span for span in judgement.spans if not any(span.overlaps(*part) for part in quoted)]
            yield Scored(text, judgement.score, tuple(suggester.propose(text, spans)) if spans else ())

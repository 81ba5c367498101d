"""What a tagger is marked on. Each loss is a mean over the batch; rows that can't say add nothing."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from bot.learn.examples import CLEAN, EDITED, NOT_A_WORD

_NEVER = -1e4


def sentence_loss(logits: Tensor, labels: Sequence[bool | None]) -> Tensor:
    targets = torch.tensor([(bool(label), label is not None) for label in labels], device=logits.device)
    return binary_cross_entropy_with_logits(logits.float(), *targets.float().T)


def tag_loss(logits: Tensor, tags: Tensor) -> Tensor:
    """Cross-entropy a sentence. A long span counts as one short one, or stereotypes would drown the rest."""
    losses = -logits.float().log_softmax(-1).gather(-1, tags.clamp(min=CLEAN)[..., None])[..., 0]
    marked = tags > CLEAN
    weights = torch.where(marked, (3 / marked.sum(1, keepdim=True)).clamp(max=2), tags == CLEAN)
    return (losses * weights).sum(1).mean()


def ranking_loss(logits: Tensor, tags: Tensor) -> Tensor:
    """The words of a sentence compete, and one of the marked ones should win."""
    odds = logits[..., 1:].float().logsumexp(-1) - logits[..., CLEAN]
    marked = (tags > CLEAN) | (tags == EDITED)
    all_words = odds.masked_fill(tags == NOT_A_WORD, _NEVER).logsumexp(1)
    return ((all_words - odds.masked_fill(~marked, _NEVER).logsumexp(1)) * marked.any(1)).mean()

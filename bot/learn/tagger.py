"""Fine-tuning one BERT."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from torch import Tensor

from bot.detect.bases import fetch_base
from bot.detect.conditions import AMBIGUOUS, ConditionMask
from bot.detect.lexicon import Lexicon
from bot.detect.network import Tagger, load_bert
from bot.detect.vocabulary import Vocabulary
from bot.detect.words import by_length
from bot.learn.examples import Example, make_example, masked, shuffled_batches, swap_condition, tagger_inputs
from bot.learn.fit import device, fit, mixed_precision
from bot.learn.losses import ranking_loss, sentence_loss, tag_loss
from bot.learn.sampling import Stratum, draw_epoch
from bot.learn.tasks import Encoder, Task

_BATCH = 64
_STEPS_AN_EPOCH = 360
_SWAP_SHARE = 0.25
_TAG_WEIGHT = 0.3
_RANKING_WEIGHT = 0.5
_EXIT_WEIGHT = 0.2


class TaggerTrainer:
    def __init__(self, task: Task, encoder: Encoder, lexicon: Lexicon, seed: int) -> None:
        base = fetch_base(encoder.base)
        torch.manual_seed(seed)
        self.network = Tagger(load_bert(base), encoder.exit_layers, len(lexicon.lists), len(task.kinds))
        self.network.to(device())
        self.vocabulary = Vocabulary(base / "tokenizer.json")
        self._task, self._lexicon, self._seed = task, lexicon, seed
        self.conditions = Lexicon.shipped(["condition"]).lists["condition"] if task.masks_conditions else []
        self._names, self._mask = Lexicon({"condition": self.conditions}), ConditionMask(self.conditions)

    def fit(self, strata: Sequence[Stratum], validation: Sequence[Example], checkpoint: Path) -> None:
        def draw_batches(epoch: int, chance: random.Random) -> list[list[Example]]:
            rows = draw_epoch(strata, self._task.epoch_size, epoch, self._seed)
            examples = [self._vary(make_example(row, self._task.kinds), chance) for row in rows]
            # A small epoch still needs its share of steps.
            size = min(max(len(rows) // _STEPS_AN_EPOCH, 8), _BATCH)
            return shuffled_batches(examples, self.vocabulary, size, chance)

        # Nor should it wait long for its validation.
        most = max(self._task.epoch_size // 16, 20)
        pools = [[one for one in validation if one.positive == label] for label in (True, False)]
        watched = [one for pool in pools for one in random.Random(0).sample(pool, min(most, len(pool)))]
        fit(
            self.network,
            draw_batches,
            self._loss,
            lambda: self._validation_loss(watched),
            epochs=self._task.epochs,
            learning_rate=self._task.learning_rate,
            seed=self._seed,
            checkpoint=checkpoint,
        )

    @torch.no_grad()
    def logits(self, examples: Sequence[Example]) -> np.ndarray:
        """A row for each example: every exit's logit, then the sentence's."""
        logits = np.zeros((len(examples), len(self.network.blocks)), np.float32)
        for batch in by_length(
            [len(example.words) for example in examples], _BATCH * (4 if torch.cuda.is_available() else 1)
        ):
            pieces, features, _ = self._inputs([examples[number] for number in batch])
            with mixed_precision():
                sentence, _, exits = self.network(pieces, features)
            logits[batch] = torch.stack([*exits, sentence], 1).float().cpu().numpy()
        return logits

    def _vary(self, example: Example, chance: random.Random) -> Example:
        """The one name that the mask often leaves must still count as any other does."""
        return swap_condition(example, self._names, AMBIGUOUS) if chance.random() < _SWAP_SHARE else example

    def _inputs(self, examples: Sequence[Example]) -> list[Tensor]:
        shown = [masked(example, self._mask) for example in examples]
        return [tensor.to(device()) for tensor in tagger_inputs(shown, self.vocabulary, self._lexicon)]

    def _loss(self, batch: list[Example]) -> Tensor:
        pieces, features, tags = self._inputs(batch)
        sentence, tag_logits, exits = self.network(pieces, features)
        worth_reading = [None if one.positive is None else one.worth_reading for one in batch]
        return (
            sentence_loss(sentence, [one.positive for one in batch])
            + _EXIT_WEIGHT * sum(sentence_loss(logits, worth_reading) for logits in exits)
            + _TAG_WEIGHT * tag_loss(tag_logits, tags)
            + _RANKING_WEIGHT * ranking_loss(tag_logits, tags)
        )

    def _validation_loss(self, examples: Sequence[Example]) -> float:
        # After calibration, as the model will be used: raw loss rises with mere confidence while the
        # ranking still improves.
        logits, labels = self.logits(examples)[:, -1:], [example.positive for example in examples]
        return log_loss(labels, LogisticRegression().fit(logits, labels).predict_proba(logits))

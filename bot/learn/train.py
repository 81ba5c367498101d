"""One training run: fine-tune each BERT, calibrate them together, distil the screen, write the manifest."""

import hashlib
import logging
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.special import expit, logit

from bot.detect.bases import base_digests, fetch_base, sha256_of
from bot.detect.lexicon import Lexicon
from bot.detect.manifest import FORMAT, Manifest, Member, lowest_threshold
from bot.detect.network import save_weights
from bot.learn import calibration
from bot.learn.corpus import Corpus
from bot.learn.examples import make_example
from bot.learn.fit import device
from bot.learn.rows import Row
from bot.learn.sampling import Suspicion, stratify
from bot.learn.screen import ScreenTrainer
from bot.learn.tagger import TaggerTrainer
from bot.learn.tasks import Encoder, Task

# What the screen is told of an edit that nobody has judged: about this share of the judged ones are biased.
_UNJUDGED = 0.4

log = logging.getLogger(__name__)


class Training:
    """Checkpoints are kept under a digest of the recipe and the rows, so only the same run resumes them."""

    def __init__(self, task: Task, corpus: Corpus, seed: int, checkpoints: Path) -> None:
        self.task, self.corpus, self.seed = task, corpus, seed
        self.lexicon = Lexicon.shipped(task.feature_lists)
        self.digest = hashlib.sha256(repr((task, corpus, seed, self.lexicon.lists)).encode()).hexdigest()[:16]
        self.checkpoints = checkpoints / self.digest
        self.checkpoints.mkdir(parents=True, exist_ok=True)
        self.weights = calibration.article_weights(corpus.validation, task.base_rate)
        self.suspicion = Suspicion(corpus.training)
        self.validation = [make_example(row, task.kinds) for row in corpus.validation]

    def fine_tune(self, encoder: Encoder) -> TaggerTrainer:
        trainer = TaggerTrainer(self.task, encoder, self.lexicon, self.seed)
        trainer.fit(
            stratify(self.corpus.training, self.suspicion),
            self.validation,
            self.checkpoints / f"{encoder.name}.pt",
        )
        return trainer

    def run(self, out: Path) -> Manifest:
        log.info("Training on %s rows, on the %s", f"{len(self.corpus.training):,}", device().type.upper())
        trainers = [self.fine_tune(encoder) for encoder in self.task.encoders]
        logits = [trainer.logits(self.validation) for trainer in trainers]
        labels = np.array([row.positive for row in self.corpus.validation], bool)
        finals = np.array([member[:, -1] for member in logits])
        shares = calibration.member_weights(finals, labels)
        # Row n: what the first n + 1 members say together.
        means = np.cumsum(finals * shares[:, None], 0) / np.cumsum(shares)[:, None]
        slope, intercept = calibration.platt_scaling(means[-1], labels, self.weights)
        points = calibration.operating_points(expit(slope * means[-1] + intercept), labels, self.weights)
        target = min(self.task.target_precision, max(point.precision for point in points))
        threshold_logit = (logit(lowest_threshold(points, target)) - intercept) / slope
        flagged = means[-1] >= threshold_logit

        screen = self._distil_screen(trainers[0], threshold_logit)
        out.mkdir(parents=True, exist_ok=True)
        networks = {
            encoder.name: one.network for encoder, one in zip(self.task.encoders, trainers, strict=True)
        }
        for name, network in (networks | {"screen": screen.network}).items():
            save_weights(network, out / f"{name}.safetensors")

        wanted = (flagged & labels) | [row.optional for row in self.corpus.validation]
        written = np.array([row.written or row.group == "edit" for row in self.corpus.validation])
        manifest = Manifest(
            format=FORMAT,
            kinds=list(self.task.kinds),
            members=[
                Member(
                    name=encoder.name,
                    base=encoder.base,
                    base_sha256=base_digests(fetch_base(encoder.base)),
                    weight=float(share),
                    exit_layers=list(encoder.exit_layers),
                    exit_floors=[
                        calibration.floor(exit_logits, wanted, written, self.task.exit_loss)
                        if member is logits[0]
                        # Later members see few sentences, so their exits may lose none.
                        else calibration.floor(exit_logits, wanted, written, 0)
                        for exit_logits in member.T[:-1]
                    ],
                    unsure_band=calibration.unsure_band(mean, flagged, threshold_logit),
                )
                for encoder, member, share, mean in zip(
                    self.task.encoders, logits, shares, means, strict=True
                )
            ],
            screen_floor=calibration.floor(
                screen.logits(self.validation), wanted, written, self.task.screen_loss
            ),
            slope=slope,
            intercept=intercept,
            target_precision=target,
            operating_points=points,
            weights_sha256={
                f"{name}.safetensors": sha256_of(out / f"{name}.safetensors")
                for name in [*networks, "screen"]
            },
            training=self._record(),
            lexicon={name: list(phrases) for name, phrases in self.lexicon.lists.items()},
            masked_conditions=list(trainers[0].conditions),
        )
        manifest.write(out)
        return manifest

    def _distil_screen(self, teacher: TaggerTrainer, threshold_logit: float) -> ScreenTrainer:
        """The teacher reads an epoch's worth of the most suspicious unlabelled text; the rest is clean."""
        unlabelled = self.suspicion.ranked([Row(text, False) for text in self.corpus.unlabelled])
        examples = [make_example(row, self.task.kinds) for row in unlabelled + self.corpus.training]
        targets = np.array(
            [_UNJUDGED if example.positive is None else example.worth_reading for example in examples],
            np.float32,
        )
        read = slice(min(self.task.epoch_size, len(unlabelled)))
        targets[read] = expit(teacher.logits(examples[read])[:, -1] - threshold_logit)
        screen = ScreenTrainer(
            teacher.network.bert.get_input_embeddings().weight, teacher.vocabulary, self.seed
        )
        screen.fit(examples, targets, self.validation, self.checkpoints / "screen.pt")
        return screen

    def _record(self) -> dict[str, object]:
        return {
            "seed": self.seed,
            "digest": self.digest,
            "base_rate": self.task.base_rate,
            "rows": dict(
                Counter(
                    f"{'written' if row.written else 'real'} {'positive' if row.positive else 'negative'}"
                    for row in self.corpus.training
                )
            ),
            "validation_rows": len(self.validation),
            "unlabelled_sentences": len(self.corpus.unlabelled),
        }

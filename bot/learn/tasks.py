"""The two things that can be trained, and the recipe for each."""

from dataclasses import dataclass

from bot.detect.bases import CASED, UNCASED
from bot.detect.lexicon import FEATURE_LISTS
from bot.kinds import OPTIONAL_KIND, STIGMA_KINDS, WATCH_KINDS


@dataclass(frozen=True)
class Encoder:
    name: str
    base: str
    # At most four layers apart: each block is converted by itself, which bounds the memory that this takes.
    exit_layers: tuple[int, ...]


@dataclass(frozen=True)
class Task:
    name: str
    kinds: tuple[str, ...]
    encoders: tuple[Encoder, ...]  # in the order in which they are asked
    feature_lists: tuple[str, ...]
    masks_conditions: bool
    # The share of positives among sentences like the real validation rows, at which precision is reckoned.
    base_rate: float
    target_precision: float
    # The share of the full model's validation findings that the screen, and each exit, may lose.
    screen_loss: float
    exit_loss: float
    epochs: int
    epoch_size: int
    learning_rate: float = 5e-4


STIGMA = Task(
    name="stigma",
    kinds=(*STIGMA_KINDS, OPTIONAL_KIND),
    encoders=(Encoder("uncased", UNCASED, (2, 5, 8)), Encoder("cased", CASED, (4, 8))),
    feature_lists=FEATURE_LISTS,
    masks_conditions=True,
    base_rate=0.02,
    target_precision=0.87,
    screen_loss=0.002,
    exit_loss=0.001,
    epochs=4,
    epoch_size=10_000,
)

WATCH = Task(
    name="watch",
    kinds=WATCH_KINDS,
    encoders=(Encoder("uncased", UNCASED, (2, 5, 8)),),
    feature_lists=("hedge", "factive", "implicative", "assertive", "reporting", "subjective", *WATCH_KINDS),
    masks_conditions=False,
    base_rate=0.04,  # its real rows were picked as likely findings
    target_precision=0.85,
    screen_loss=0.1,
    exit_loss=0.03,
    epochs=2,
    epoch_size=13_000,
)

TASKS = {task.name: task for task in (STIGMA, WATCH)}

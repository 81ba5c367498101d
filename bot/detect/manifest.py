"""What a trained model says about itself: its bases, features, calibration and shortcuts."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from bot.errors import InputError, ModelError

FILE_NAME = "manifest.json"
FORMAT = 1


@dataclass(frozen=True)
class Member:
    """One fine-tuned BERT. Its adapter and heads are in <name>.safetensors."""

    name: str
    base: str
    base_sha256: dict[str, str]
    weight: float  # in the mean of the members' logits and tags
    # After each of these layers a small head may dismiss the sentence: one whose logit is below the floor.
    exit_layers: list[int]
    exit_floors: list[float]
    # The mean logit of the members so far settles the sentence if it lies outside this band.
    unsure_band: list[float]


@dataclass(frozen=True)
class OperatingPoint:
    threshold: float
    precision: float  # at articles' base rate
    recall: float


@dataclass(frozen=True)
class Manifest:
    format: int
    kinds: list[str]
    members: list[Member]
    screen_floor: float
    # P = sigmoid(slope * mean logit + intercept)
    slope: float
    intercept: float
    target_precision: float
    operating_points: list[OperatingPoint]
    weights_sha256: dict[str, str]
    training: dict[str, object]
    lexicon: dict[str, list[str]]
    masked_conditions: list[str] = field(default_factory=list)  # names that BERT is never shown

    @classmethod
    def read(cls, folder: Path) -> Manifest:
        try:
            fields = json.loads((folder / FILE_NAME).read_bytes())
            if fields["format"] != FORMAT:
                raise ModelError(f"The model in {folder} is in format {fields['format']}; train it again.")
            fields["members"] = [Member(**member) for member in fields["members"]]
            fields["operating_points"] = [OperatingPoint(**point) for point in fields["operating_points"]]
            return cls(**fields)
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise ModelError(f"{folder} holds no readable model: {error}") from error

    def write(self, folder: Path) -> None:
        (folder / FILE_NAME).write_text(json.dumps(asdict(self), indent=1) + "\n", "utf-8")


def lowest_threshold(points: list[OperatingPoint], target_precision: float) -> float:
    """The lowest threshold that reached the target on the validation rows."""
    reaching = [point.threshold for point in points if point.precision >= target_precision]
    if not reaching:
        best = max(point.precision for point in points)
        raise InputError(
            f"No threshold reaches a precision of {target_precision}; this model's best is {best}."
        )
    return min(reaching)

"""Everything that one training run learns from: the operator's files joined with the project's own data."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bot.detect.words import split_words
from bot.learn.edits import edit_rows, wikibias_rows
from bot.learn.rows import Row, make_row, read_rows, read_sentences, text_hash
from bot.learn.tasks import Task
from bot.shipped import models_folder

_HELD_OUT_ONE_IN = 10


@dataclass(frozen=True)
class Corpus:
    training: list[Row]
    validation: list[Row]
    unlabelled: list[str]


def gather(
    task: Task,
    data: Sequence[Path],
    validation: Sequence[Path] = (),
    unlabelled: Sequence[Path] = (),
    exclude: Sequence[Path] = (),
) -> Corpus:
    """Without validation files, a tenth of the data is held out."""
    own = models_folder() / "training" / task.name
    labels = _labels_by_hash(own)
    sentences = read_sentences(unlabelled)

    given = [_relabelled(row, labels) for path in data for row in _read(path)]
    mined = [_labelled(text, labels) for text in sentences if text_hash(text) in labels]
    written = [row for path in sorted(own.glob("written-*.jsonl")) for row in read_rows(path)]
    held_out = [row for path in validation for row in _read(path)] or _tenth(given)
    held_out += [row for row in mined + written if row.held_out]

    barred = {_wording(row.text) for row in held_out}
    for line in read_sentences(exclude):
        barred.update(map(_wording, line.split("\t")))
    return Corpus(
        training=[
            row
            for row in given + mined + written
            if (row.positive is not None or row.edited) and _wording(row.text) not in barred
        ],
        validation=[row for row in held_out if row.positive is not None],
        unlabelled=[
            text for text in sentences if text_hash(text) not in labels and _wording(text) not in barred
        ],
    )


def is_edit_pairs(path: Path) -> bool:
    return ".tsv" in path.name.lower()


def is_wikibias(path: Path) -> bool:
    return path.name.lower().startswith("wikibias")


def _read(path: Path) -> list[Row]:
    if is_edit_pairs(path):
        return list(edit_rows(path))
    return list(wikibias_rows(path, partition="0")) if is_wikibias(path) else read_rows(path)


def _labels_by_hash(folder: Path) -> dict[str, dict]:
    """Labels for other people's text, which is not kept here: each names its sentence by hash."""
    lines = (line for path in sorted(folder.glob("labels-*.jsonl")) for line in path.read_text().splitlines())
    return {label["hash"]: label for label in map(json.loads, lines)}


def _labelled(text: str, labels: dict[str, dict]) -> Row:
    return make_row(labels[text_hash(text)] | {"text": text}, f"label {text_hash(text)}")


def _relabelled(row: Row, labels: dict[str, dict]) -> Row:
    if text_hash(row.text) not in labels:
        return row
    labelled = _labelled(row.text, labels)
    return replace(labelled, edited=row.edited, group=row.group) if row.edited else labelled


def _tenth(rows: Sequence[Row]) -> list[Row]:
    # By the opening words, so that a sentence and its edited twin mostly fall on the same side.
    return [row for row in rows if int(text_hash(_wording(row.text)[:20]), 16) % _HELD_OUT_ONE_IN == 0]


def _wording(text: str) -> str:
    """The same for two copies of a sentence that differ in case, spacing or punctuation."""
    return "".join(word for word in split_words(text.lower()) if word.isalnum())

"""Labelled sentences, from JSON Lines or CSV."""

import csv
import gzip
import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

from bot.errors import InputError
from bot.json_lines import read_json_lines
from bot.kinds import KINDS
from bot.span import Span

# The kind of a span that is known to be at fault, but not how.
SOME_KIND = ""

_LABELS: dict[str, bool | None] = {
    **dict.fromkeys(("stigma", "biased", "1", "yes", "true"), True),
    **dict.fromkeys(("no stigma", "neutral", "0", "no", "false", "optional"), False),
    "unsure": None,
}


@dataclass(frozen=True)
class Row:
    text: str
    positive: bool | None  # None: careful editors would split, or nobody has judged it
    spans: tuple[Span, ...] = ()
    # What an editor changed. Many such edits are matters of taste, so they only teach which word ranks first.
    edited: tuple[Span, ...] = ()
    optional: bool = False  # only "commit suicide": taught, but left out of the figures
    group: str = ""  # "article" for the sentences of whole articles; a written row's group
    kind: str = ""  # for rows that name a kind without a span
    written: bool = False
    held_out: bool = False
    rewrites: tuple[str, ...] = ()

    @property
    def scored(self) -> bool:
        return self.positive is not None and not self.optional

    @property
    def worth_reading(self) -> bool:
        """Whether the screen and the early exits must let it through."""
        return bool(self.positive or self.spans)


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def open_text(path: Path) -> TextIO:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    return opener(path, "rt", encoding="utf-8-sig", newline="")


def read_rows(path: Path) -> list[Row]:
    with open_text(path) as file:
        is_csv = ".csv" in [suffix.lower() for suffix in path.suffixes]
        records = _csv_records(file, str(path)) if is_csv else read_json_lines(file, str(path))
        rows = [make_row(fields, place) for place, fields in records]
    if not rows:
        raise InputError(f"{path} holds no labelled sentences")
    return rows


def read_sentences(paths: Sequence[Path]) -> list[str]:
    """Unlabelled text, a sentence a line."""
    sentences = []
    for path in paths:
        with open_text(path) as file:
            try:
                sentences += [line.strip() for line in file if line.strip()]
            except UnicodeDecodeError:
                raise InputError(f"{path} is not UTF-8 text: save it as UTF-8") from None
    return sentences


def read_table(file: TextIO, name: str, **dialect: Any) -> Iterator[tuple[str, dict[str, str]]]:
    """Each filled row by its lower-cased column names, after the place where it stands."""
    reader = csv.reader(file, **dialect)
    filled = (cells for cells in reader if any(cell.strip() for cell in cells))
    try:
        header = [cell.strip().lower() for cell in next(filled, [])]
        for cells in filled:
            place = f"{name}, line {reader.line_num}"
            if any(cells[len(header) :]):
                raise InputError(f"{place}: more cells than the header has; quote a sentence that has commas")
            yield place, dict(zip(header, cells, strict=False))
    except UnicodeDecodeError:
        raise InputError(f"{name} is not UTF-8 text: save it as UTF-8") from None
    except csv.Error as error:
        raise InputError(f"{name}, line {reader.line_num}: {error}") from None


def _csv_records(file: TextIO, name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    for place, cells in read_table(file, name, skipinitialspace=True):
        text = cells.get("sentence", cells.get("text"))
        if text is None or "label" not in cells:
            raise InputError(f'{place}: expected comma-separated columns headed "sentence" and "label"')
        yield place, {"text": text.strip(), "label": cells["label"]}


def make_row(fields: dict[str, Any], place: str) -> Row:
    label = " ".join(str(fields.get("label")).lower().replace("_", " ").split())
    if label not in _LABELS:
        raise InputError(f'{place}: the label is {fields.get("label")!r}, not "stigma" or "no stigma"')
    try:
        spans = tuple(
            Span(int(span["start"]), int(span["end"]), span["kind"], 1.0)
            for span in fields.get("spans") or ()
            if not span.get("unsure")
        )
        rewrites = tuple(fields.get("rewrites") or ())
    except AttributeError, KeyError, TypeError, ValueError:
        raise InputError(f"{place}: each span needs a start, an end and a kind") from None
    for span in spans:
        if span.kind not in KINDS or not 0 <= span.start < span.end <= len(fields["text"]):
            raise InputError(f"{place}: the span {span.start}-{span.end} ({span.kind}) doesn't fit the text")
    return Row(
        text=fields["text"],
        positive=_LABELS[label],
        spans=spans,
        optional=label == "optional",
        group=str(fields.get("group") or fields.get("sample") or ""),
        kind=str(fields.get("kind") or ""),
        written=fields.get("origin") == "model-written",
        held_out=fields.get("split") == "validation",
        rewrites=rewrites,
    )

"""The published measures for the words-to-watch tagger, which rank or tag words with no threshold."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bot.detect.cascade import Cascade, Reading
from bot.detect.cores import usable_cores
from bot.detect.detector import Detector
from bot.detect.spans import judge
from bot.detect.words import split_words, word_ranges
from bot.learn.edits import changed_words, read_edit_pairs, wikibias_rows
from bot.learn.metrics import Figure, ratio
from bot.progress import track
from bot.suggest.suggester import Suggester, rewrite


def edit_figures(path: Path, detector: Detector) -> Iterator[Figure]:
    pairs = list(read_edit_pairs(path))
    suggester, hits, exact = Suggester(), [], []
    for (before, after), reading in zip(pairs, _read_all([pair[0] for pair in pairs], detector), strict=True):
        top = int(reading.tags[:, 0].argmin()) if reading.tags is not None and len(reading.tags) else -1
        hits.append(any(stretch.start <= top < stretch.stop for stretch in changed_words(before, after)))
        spans = judge(before, reading, detector.manifest.kinds, threshold=0).spans
        strongest = [span for span in spans if span.overlaps(*word_ranges(before)[top])]
        edited = rewrite(before, suggester.propose(before, strongest)) or before
        exact.append(split_words(edited.lower()) == split_words(after.lower()))
    yield from ratio("all", "top word was changed", hits)
    yield from ratio("all", "exact edit", exact)


def wikibias_figures(path: Path, detector: Detector) -> Iterator[Figure]:
    """On the biased sentences of the test part: finding the spans, given that there are some."""
    rows = list(wikibias_rows(path, partition="1"))
    exact, overlapping, totals = [], [], []
    for row, reading in zip(rows, _read_all([row.text for row in rows], detector), strict=True):
        found = judge(row.text, reading, detector.manifest.kinds, threshold=0).spans
        exact.append(
            2 * len({(one.start, one.end) for one in found} & {(one.start, one.end) for one in row.edited})
        )
        overlapping.append(
            sum(
                any(one.overlaps(other.start, other.end) for other in others)
                for ones, others in ((found, row.edited), (row.edited, found))
                for one in ones
            )
        )
        totals.append(len(found) + len(row.edited))
    yield from ratio("test part", "span F1, exact", exact, totals)
    yield from ratio("test part", "span F1, overlapping", overlapping, totals)


def _read_all(texts: Sequence[str], detector: Detector) -> list[Reading]:
    cascade = Cascade(detector.manifest, detector.graphs, detector.threshold, shortcuts=False)
    with ThreadPoolExecutor(usable_cores()) as pool:
        return list(track(pool.map(cascade.read, map(split_words, texts)), "Tagging", len(texts)))

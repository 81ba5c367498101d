"""Progress and logs, on standard error: a bar on a terminal, plain lines anywhere else."""

import logging
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager

from bot.terminal import printable

SECONDS_BETWEEN_LINES = 15

log = logging.getLogger(__name__)


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[..., None]]:
    """Yields `advance(steps=1)`. Off a terminal, work that is soon done logs nothing."""
    show = _bar if sys.stderr.isatty() else _lines
    with show(label, total) as advance:
        yield advance


def track[Item](items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    """The items, counted as they are dealt with."""
    if total is None and isinstance(items, Sized):
        total = len(items)
    with progress(label, total) as advance:
        for item in items:
            yield item
            advance()


@contextmanager
def _bar(label: str, total: int | None) -> Iterator[Callable[..., None]]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    with Progress(
        *columns, TimeRemainingColumn(), console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(label, total=total)
        yield lambda steps=1: bar.advance(task, steps)


@contextmanager
def _lines(label: str, total: int | None) -> Iterator[Callable[..., None]]:
    done, last_line = 0, time.monotonic()

    def advance(steps: int = 1) -> None:
        nonlocal done, last_line
        done += steps
        if time.monotonic() - last_line >= SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            log.info("%s: %s", label, f"{done:,}" if total is None else f"{done:,} of {total:,}")

    yield advance


class _StandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        line = printable(record.getMessage())
        if record.levelno >= logging.WARNING:
            line = f"{record.levelname.lower()}: {line}"
        if not sys.stderr.isatty():
            line = f"{time.strftime('%Y-%m-%dT%H:%M:%SZ', time.gmtime(record.created))} {line}"
        try:
            # sys.stderr is looked up each time, since a bar replaces it to keep lines above itself.
            print(line, file=sys.stderr, flush=True)
        except OSError:
            self.handleError(record)


def start_logging() -> None:
    """Show what the `bot.*` loggers say, from INFO up."""
    logger = logging.getLogger("bot")
    logger.setLevel(logging.INFO)
    logger.handlers = [_StandardError()]

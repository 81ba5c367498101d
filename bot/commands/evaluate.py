"""`biasbot evaluate`."""

import json
import logging
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from bot.commands.options import Format, TargetPrecision, Task, TaskName, TextOrJson, UnusedApi, UnusedDb
from bot.kinds import WATCH_KINDS
from bot.terminal import printable

if TYPE_CHECKING:
    from bot.learn.baselines import Predictor
    from bot.learn.metrics import Figure

log = logging.getLogger(__name__)


class Baseline(StrEnum):
    LEXICON = "lexicon"
    LOGISTIC = "logistic"
    SVM = "svm"


def evaluate(
    files: Annotated[
        list[Path], Argument(metavar="FILE...", help="Labelled sentences, as `train` takes them.")
    ],
    task: Task = TaskName.STIGMA,
    target_precision: TargetPrecision = None,
    exact: Annotated[bool, Option("--exact", help="Read every sentence with every model, in fp32.")] = False,
    baseline: Annotated[
        Baseline | None, Option(case_sensitive=False, help="Measure this in place of the model.")
    ] = None,
    data: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Rows to fit a baseline on, beside the project's own.")
    ] = None,
    curves: Annotated[
        Path | None,
        Option(metavar="FILE", help="Where to draw the curves. Default: curves.png in the home folder."),
    ] = None,
    output_format: TextOrJson = Format.TEXT,
    _db: UnusedDb = None,
    _api: UnusedApi = None,
) -> None:
    """Measure the model in use, with 95% bootstrap intervals."""
    from bot.learn.curves import draw_curves
    from bot.learn.evaluation import Evaluation
    from bot.settings import load_settings

    settings = load_settings(target_precision=target_precision)
    evaluation = Evaluation(
        settings, task, exact, _baseline(baseline, task, data or []) if baseline else None
    )
    results = {path: evaluation.of(path) for path in files}
    if output_format is Format.JSON:
        print(
            json.dumps(
                [{"file": str(path), **asdict(one)} for path in results for one in results[path].figures]
            )
        )
    else:
        for path, result in results.items():
            print(printable(str(path)), *map(_line, result.figures), "", sep="\n")
    if drawn := {path.name: result.pairs for path, result in results.items() if result.pairs}:
        picture = curves or settings.home / "curves.png"
        draw_curves(drawn, picture)
        log.info("The curves are in %s", picture)


def _baseline(baseline: Baseline, task: TaskName, data: list[Path]) -> Predictor:
    from bot.learn.baselines import lexicon_baseline, linear_baseline
    from bot.learn.corpus import gather
    from bot.learn.tasks import TASKS

    if baseline is Baseline.LEXICON:
        return lexicon_baseline(WATCH_KINDS if task is TaskName.WATCH else ["stigma"])
    return linear_baseline(baseline, gather(TASKS[task], data))


def _line(figure: Figure) -> str:
    interval = f"[{figure.low:.3f}, {figure.high:.3f}]"
    subset = printable(figure.subset)
    return f"  {subset:18} {figure.name:28} {figure.value:8.3f} {interval:19} {figure.rows:,} rows"

"""`biasbot harvest`."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from bot.commands.options import Api, Db, Task, TaskName
from bot.errors import InputError
from bot.finding import Status
from bot.output.wording import counted

if TYPE_CHECKING:
    from bot.learn.harvested import Harvested
    from bot.settings import Settings

# A history is a hundred times its article's size, so a whole category tree is too much to ask unprompted.
MOST_ARTICLES = 200

log = logging.getLogger(__name__)


def harvest(
    task: Task = TaskName.STIGMA,
    history: Annotated[
        bool, Option("--history", help="Also mine the histories of the category's articles on the wiki.")
    ] = False,
    article: Annotated[
        list[str] | None, Option(metavar="TITLE", help="Mine just this article's history. Repeatable.")
    ] = None,
    category: Annotated[str | None, Option(metavar="NAME", help="Mine this category's histories.")] = None,
    depth: Annotated[int | None, Option(metavar="N", help="How many levels of its subcategories.")] = None,
    max_pages: Annotated[
        int | None, Option(metavar="N", help=f"Mine at most this many articles. Default: {MOST_ARTICLES}.")
    ] = None,
    revisions: Annotated[
        int, Option(min=2, metavar="N", help="How many of each article's latest revisions to read.")
    ] = 100,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Write the rows here. Default: standard output.")
    ] = None,
    db: Db = None,
    api: Api = None,
) -> None:
    """Turn editors' fixes, verdicts and past rewordings into JSON Lines for `train`."""
    from bot.learn.harvested import reconciled
    from bot.settings import load_settings

    settings = load_settings(
        category=category,
        depth=depth,
        max_pages=MOST_ARTICLES if max_pages is None else max_pages,
        db=db,
        api=api,
    )
    if out and (out.is_dir() or not out.parent.is_dir()):  # now, not after hours of reading
        raise InputError(f"--out: {out} is a folder, or lies in one that doesn't exist")
    mining = history or bool(article) or (category, depth, max_pages) != (None, None, None)
    found = list(_decided(settings, task, required=not mining))
    if mining:
        found += _mined(settings, task, article or (), revisions)
    rows = reconciled(found)

    lines = "".join(row.as_json(task) + "\n" for row in rows)
    if out:
        out.write_text(lines, encoding="utf-8", newline="\n")
    else:
        print(lines, end="")
    labels = Counter(row.positive for row in rows)
    log.info(
        "%s: %d at fault, %d clean, %d unsure",
        counted(len(rows), "row"),
        labels[True],
        labels[False],
        labels[None],
    )


def _decided(settings: Settings, task: str, required: bool) -> Iterator[Harvested]:
    from bot.learn.harvest import decided_rows
    from bot.learn.tasks import TASKS
    from bot.store.database import unmade_file
    from bot.store.store import open_store

    if not (file := unmade_file(settings.db)):
        with open_store(settings.db) as store:
            yield from decided_rows(store.outcomes(), store.findings(Status.OPEN), TASKS[task].kinds)
    elif required:
        raise InputError(
            f"there is no database at {file} to harvest: pass --db, or --history to mine the wiki"
        )


def _mined(settings: Settings, task: str, titles: Sequence[str], revisions: int) -> Iterator[Harvested]:
    from bot.learn.rewordings import lasting_rewordings
    from bot.learn.tone import Tone
    from bot.progress import track
    from bot.running.request import Request
    from bot.suggest.suggester import Suggester
    from bot.wiki.live import Wiki

    tone, wiki = Tone(task, Suggester(settings.rules)), Wiki(settings)
    listings = tuple(map(wiki.look_up, titles)) or wiki.walk(Request().scope(settings)).listings
    for listing in track(listings, "Reading histories"):
        for rewording in lasting_rewordings(wiki.history(listing.title, limit=revisions)):
            yield from tone.rows(rewording, listing.title)

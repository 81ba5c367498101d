"""`biasbot run`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from bot.commands.options import Api, Db, Dump

if TYPE_CHECKING:
    from bot.running.request import Request
    from bot.settings import Settings


def run(
    category: Annotated[
        str | None, Option(metavar="NAME", help="The category to walk. Default: Mental health.")
    ] = None,
    depth: Annotated[
        int | None, Option(metavar="N", help="How many levels of subcategories; the root is 0. Default: 3.")
    ] = None,
    exclude: Annotated[
        list[str] | None, Option(metavar="TITLE", help="Leave out an article, or a Category:. Repeatable.")
    ] = None,
    max_pages: Annotated[int | None, Option(metavar="N", help="End the walk at this many articles.")] = None,
    article: Annotated[
        list[str] | None,
        Option(metavar="TITLE", help="Read just this title or URL, even if it is unchanged. Repeatable."),
    ] = None,
    dump: Dump = None,
    everything: Annotated[
        bool, Option("--all", help="Take every article of the export, whatever its categories.")
    ] = False,
    count: Annotated[
        bool, Option("--count", help="Only show the tree's size by depth, and its largest branches.")
    ] = False,
    prune: Annotated[
        bool, Option("--prune", help="Withdraw the findings of every article that this walk doesn't reach.")
    ] = False,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Write the report here, as HTML and wikitext.")
    ] = None,
    publish: Annotated[
        bool, Option("--publish", help="Post the report. Nothing is written to a wiki without this.")
    ] = False,
    time_budget: Annotated[
        float | None, Option(metavar="MINUTES", help="Stop in time to publish; the next run carries on.")
    ] = None,
    db: Db = None,
    api: Api = None,
) -> None:
    """Walk a category, review what changed, and write the report."""
    from bot.running.request import Request
    from bot.running.termination import stopping_on_sigterm
    from bot.settings import load_settings

    with stopping_on_sigterm():
        request = Request(tuple(article or ()), dump, everything, prune, out, publish, count)
        settings = load_settings(
            category=category,
            depth=depth,
            exclude=exclude or None,
            max_pages=max_pages,
            time_budget=time_budget,
            db=db,
            api=api,
        )
        if count:
            _print_size(settings, request)
        else:
            import bot.run

            bot.run.run(settings, request)


def _print_size(settings: Settings, request: Request) -> None:
    from itertools import accumulate

    from bot.output.wording import counted
    from bot.running.request import name_of
    from bot.terminal import printable
    from bot.wiki.opening import open_source

    scope = request.scope(settings)
    with open_source(settings, request.dump) as source:
        walk = source.walk(scope)
    capped = "" if walk.complete else ", where the page cap ended the walk"
    print(printable(f"{name_of(scope)}: {counted(len(walk.listings), 'article')}{capped}"))
    print(f"\n{'Depth':>5}{'Articles':>10}{'In all':>10}")
    for depth, (added, total) in enumerate(zip(walk.by_depth, accumulate(walk.by_depth), strict=True)):
        print(f"{depth:>5}{added:>10,}{total:>10,}")
    if branches := walk.largest_branches():
        print("\nLargest branches:")
        for branch, size in branches:
            print(f"{size:>15,}  Category:{printable(branch)}")

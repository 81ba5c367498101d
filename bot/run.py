"""One run: list the articles, review those that changed, take in verdicts, and write the report."""

import logging
from contextlib import ExitStack
from typing import TYPE_CHECKING, cast

from bot.finding import Status
from bot.output.wording import counted
from bot.review import Reviewer
from bot.running import selection
from bot.running.budget import TimeBudget, over_error_budget
from bot.running.request import Request, name_of
from bot.running.scan import Scan, scan
from bot.settings import Settings
from bot.store.locks import locked
from bot.store.reviews import Reviews
from bot.store.runs import recorded
from bot.store.store import Store, open_store
from bot.store.tree import Tree
from bot.wiki.opening import open_source

if TYPE_CHECKING:
    from bot.wiki.live import Wiki

log = logging.getLogger(__name__)


def run(settings: Settings, request: Request) -> None:
    """Prints what it did. Raises a BiasbotError if that was less than the whole job."""
    budget = TimeBudget(settings.time_budget, publishing=request.publish)
    scope = request.scope(settings)
    with ExitStack() as stack:
        # Whatever can refuse the run does so before the crawl.
        store = stack.enter_context(open_store(settings.db))
        begin = stack.enter_context(recorded(store.database, None if request.articles else name_of(scope)))
        source = stack.enter_context(open_source(settings, request.dump))
        wiki = None if request.dump else cast("Wiki", source)
        store.claim(source.identity)
        if wiki:
            settings = settings.model_copy(update={"bot_name": wiki.bot_name})
            if request.publish:
                wiki.check_account()
        reviewer = Reviewer(settings)
        if request.out:
            request.out.mkdir(parents=True, exist_ok=True)
        if not request.articles:  # an operator's re-run needn't wait for the nightly one
            stack.enter_context(locked(store.database, "crawl"))
        begin()

        tree = Tree(store.database)
        # What {{bots}} means depends on the bot's name.
        reviews = Reviews(store.database, f"{reviewer.version} {settings.bot_name}")
        if request.articles:
            selected = selection.by_title(source, wiki, tree, request.articles)
            wanted = selected.listings
        else:
            selected = selection.by_walk(source, wiki, tree, scope, prune=request.prune)
            wanted = reviews.outdated(selected.listings)

        done = scan(wanted, source, reviewer, reviews, budget.allows_reading)
        done.changes[Status.WITHDRAWN] += selected.withdrawn + tree.withdraw(done.vanished)
        print(_summary(done, unchanged=len(selected.listings) - len(wanted)), flush=True)

        # Two runs that wrote the report at once would leave a mixture: one account's edits never conflict.
        with locked(store.database, "report", budget.allows_waiting):
            _report(settings, request, store, wiki, source.index_url, budget)

        unreadable = tree.unreadable(selected.listings)
        if failure := over_error_budget(unreadable, len(selected.listings), settings.error_budget):
            tree.retry_unreadable()
            raise failure
        if done.unread:
            raise budget.spent(f"{counted(done.unread, 'article')} unread")


def _report(
    settings: Settings,
    request: Request,
    store: Store,
    wiki: Wiki | None,
    index_url: str,
    budget: TimeBudget,
) -> None:
    from bot.report.contents import Contents, Problem
    from bot.report.local import write_local

    problems: list[Problem] = []
    if wiki:
        from bot.report.verdicts import read_verdicts

        verdicts, problems = read_verdicts(store, wiki)
        if unknown := {one.revision_id for one in store.record_verdicts(verdicts) if not one.undone}:
            log.info("Verdicts that name no known finding, by revision: %s", sorted(unknown)[-10:])
    reception = store.reception()
    print(
        "Findings:",
        ", ".join(f"{count:,} {status}" for status, count in reception.counts.items()),
        flush=True,
    )
    if not (request.out or request.publish):
        return

    contents = Contents(
        settings.bot_name, list(store.reportable()), reception.counts, reception.unpopular_rules, problems
    )
    if request.out:
        html = write_local(contents, store, request.out, index_url, reads_verdicts=wiki is not None)
        print("Report:", html, flush=True)
    if wiki and request.publish:
        from bot.report.publish import publish
        from bot.report.talk import post_to_talk_pages
        from bot.report.titles import Titles

        checkpoint = budget.start_publishing()
        saved = publish(contents, store, wiki, checkpoint)
        print(f"Report: {Titles(settings.bot_name).front} ({counted(len(saved), 'page')} saved)", flush=True)
        if posted := post_to_talk_pages(contents, store, wiki, settings, checkpoint):
            print(f"Talk pages: {len(posted):,} saved")


def _summary(done: Scan, unchanged: int) -> str:
    articles = {"unchanged": unchanged, "skipped": done.skipped, "gone": len(done.vanished)}
    changes = {"raised" if state is Status.OPEN else state: done.changes[state] for state in Status}
    others = "".join(f", {count:,} {word}" for word, count in articles.items() if count)
    changed = ", ".join(f"{count:,} {word}" for word, count in changes.items() if count)
    return f"Articles: {done.read:,} read{others}\nThis run: {changed or 'no change'}"

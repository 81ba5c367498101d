"""Which articles a run covers. Those that prove to be gone are withdrawn on the way."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.article import Listing
from bot.errors import InputError, MissingPageError
from bot.running.request import name_of
from bot.store.tree import Tree
from bot.wiki.source import Scope, Source
from bot.wiki.titles import page_title

if TYPE_CHECKING:
    from bot.wiki.live import Wiki

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Selection:
    listings: Sequence[Listing]
    withdrawn: int  # findings

    def __or__(self, other: Selection) -> Selection:
        each_once = {listing.page_id: listing for listing in (*self.listings, *other.listings)}
        return Selection(list(each_once.values()), self.withdrawn + other.withdrawn)


def by_walk(source: Source, wiki: Wiki | None, tree: Tree, scope: Scope, *, prune: bool) -> Selection:
    walk = source.walk(scope)
    if prune and not walk.complete:
        raise InputError("--prune needs a whole walk, and the page cap cut this one short")
    log.info("Listed %s: %s found", name_of(scope), f"{len(walk.listings):,}")
    walked = Selection(walk.listings, tree.record_walk(name_of(scope), walk.listings, complete=walk.complete))
    # Articles that came by --article or by another walk. Unwatched, their rows would outlive their text.
    strays = tree.with_open_findings() - {listing.page_id for listing in walk.listings}
    if not walk.complete:
        log.warning("The walk stopped at the page cap; articles beyond it are not read")
        return walked | Selection([], _relisted(wiki, tree, strays).withdrawn if wiki else 0)
    if prune:
        return walked | Selection([], tree.withdraw(strays))
    return walked | _relisted(wiki, tree, strays) if wiki else walked


def by_title(source: Source, wiki: Wiki | None, tree: Tree, titles: Sequence[str]) -> Selection:
    found, known = [], set()
    for title in titles:
        stored = tree.page_titled(page_title(title)) if wiki else None
        try:
            found.append(source.look_up(title))
        except MissingPageError:
            if stored is None:
                raise
            log.info("%s is no longer an article", title)
        if stored is not None:
            known.add(stored)
    # The page that the store has under a title may since have been deleted, moved or made a redirect.
    changed = known - {listing.page_id for listing in found}
    return Selection(found, 0) | (_relisted(wiki, tree, changed) if wiki else Selection([], 0))


def _relisted(wiki: Wiki, tree: Tree, page_ids: Collection[int]) -> Selection:
    listings = list(wiki.relist(sorted(page_ids))) if page_ids else []
    return Selection(listings, tree.withdraw(set(page_ids) - {listing.page_id for listing in listings}))

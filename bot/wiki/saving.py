"""The one place that writes to a wiki, and the limits on what it writes."""

import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.wiki import outcome
from bot.wiki.connection import Connection
from bot.wiki.faults import LOST_SESSION_CODES, Fault
from bot.wiki.outcome import NotSaved, SaveOutcome
from bot.wiki.page import Page
from bot.wiki.replies import Json
from bot.wiki.source import TALK, USER
from bot.wiki.stop_page import stop_title

if TYPE_CHECKING:
    from bot.wiki.live import Wiki

# By the start of the API's error code.
REFUSALS: dict[tuple[str, ...], type[NotSaved]] = {
    ("editconflict", "articleexists", "missingtitle", "pagedeleted", "edit-already-exists"): outcome.Conflict,
    ("protected", "cascadeprotected", "titleblacklist"): outcome.Protected,
    ("mycustomjsonprotected", "customjsonprotected"): outcome.JsonNotGranted,
    ("spam",): outcome.SpamFiltered,
    ("abusefilter",): outcome.AbuseFiltered,
    ("ratelimited", "actionthrottled"): outcome.RateLimited,
    ("readonly",): outcome.ReadOnly,
    ("blocked", "autoblocked", "globalblocking", "wikimedia-globalblocking"): outcome.Blocked,
    ("permissiondenied", "writeapidenied", "noedit", "cantcreate", "confirmemail"): outcome.Denied,
    ("mwoauth-", *LOST_SESSION_CODES): outcome.Denied,
}


@dataclass
class _Save:
    title: str
    text: str
    summary: str
    base: Page | None
    sent_on_top_of: int | None = None  # set once the wiki may have received the edit


class Saver:
    def __init__(self, wiki: Wiki, connection: Connection, delay: float, talk_approved: bool) -> None:
        self._wiki = wiki
        self._connection = connection
        self._delay = delay
        self._talk_approved = talk_approved
        self._next_save = 0.0
        self._clear_stop_revision = 0

    def save(self, title: str, text: str, summary: str, base: Page | None) -> SaveOutcome:
        if "|" in title or "\x1f" in title:  # the API would read a list of titles
            return outcome.OutOfBounds(title)
        if self._connection.account is None:
            return outcome.Denied(title, "there are no credentials")
        time.sleep(max(0, self._next_save - time.monotonic()))
        save = _Save(title, text, summary, base)
        try:
            return self._connection.persist(lambda: self._attempt(save))
        except Fault as fault:
            named = (kind for codes, kind in REFUSALS.items() if fault.code.startswith(codes))
            otherwise = outcome.Rejected if fault.code and not fault.passing else outcome.Unavailable
            return next(named, otherwise)(title, str(fault))

    def _attempt(self, save: _Save) -> SaveOutcome:
        stop = stop_title(self._wiki.bot_name)
        reply = self._connection.query(prop="info", titles=[save.title, stop])
        pages = reply["pages"]
        stop_page = next(page for page in pages if _same_user_page(page, stop))
        # The wiki's own reading of the title is judged, so no spelling of it can slip past.
        target = next((page for page in pages if page is not stop_page), None)
        if target is None or not self._is_in_bounds(target):
            return outcome.OutOfBounds(save.title)
        current = target.get("lastrevid", 0)
        if save.sent_on_top_of not in (None, current) and (landed := self._landed(save)):
            return outcome.Saved(save.title, landed)
        if stop_page.get("lastrevid", 0) != self._clear_stop_revision:
            if reason := self._wiki.stop_reason():
                return outcome.Stopped(save.title, reason)
            self._clear_stop_revision = stop_page.get("lastrevid", 0)
        if save.base and save.base.revision_id != current:
            return outcome.Conflict(save.title)
        return self._edit(save, target["title"], current)

    def _is_in_bounds(self, page: Json) -> bool:
        if page.get("contentmodel") not in ("wikitext", "json"):
            return False
        if page["title"].lower().endswith((".js", ".css")):
            return False
        if page["ns"] == USER:
            return page["title"].partition(":")[2].partition("/")[0] == self._wiki.bot_name
        return page["ns"] == TALK and self._talk_approved

    def _landed(self, save: _Save) -> int | None:
        """The revision made by an earlier attempt whose reply was lost."""
        since = (save.sent_on_top_of or 0) + 1
        revisions = self._wiki.history(save.title, since)
        return next((each.id for each in revisions if each.editor == self._wiki.bot_name), None)

    def _edit(self, save: _Save, title: str, current: int) -> SaveOutcome:
        save.sent_on_top_of = current
        guard: Json = {}
        if save.base:
            guard = {"baserevid": current, "nocreate": True} if current else {"createonly": True}
        reply = self._connection.edit(
            title=title,
            text=save.text,
            summary=save.summary,
            bot=True,
            notminor=True,
            watchlist="nochange",
            **guard,
        )
        self._next_save = time.monotonic() + self._delay
        if "captcha" in reply:
            return outcome.Captcha(save.title)
        if reply["result"] != "Success":
            return outcome.Rejected(save.title, ", ".join(sorted(reply.keys() - {"result"})))
        if "nochange" in reply:
            return outcome.Unchanged(save.title)
        return outcome.Saved(save.title, reply["newrevid"])


def _same_user_page(page: Json, title: str) -> bool:
    """Whatever the wiki's language calls the namespace."""
    return page.get("ns") == USER and page["title"].partition(":")[2] == title.partition(":")[2]

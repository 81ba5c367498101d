"""Any text on User:<bot>/Stop stops all writes, until an autoconfirmed editor clears it."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.wiki.live import Wiki

REVISIONS_READ = 10  # only protections and moves add revisions to an empty page
QUOTED_CHARACTERS = 200


def stop_title(bot_name: str) -> str:
    return f"User:{bot_name}/Stop"


def read_stop_page(wiki: Wiki) -> str | None:
    """Why the bot is stopped, or None."""
    title = stop_title(wiki.bot_name)
    cleared_by = None
    for revision in reversed(list(wiki.history(title, limit=REVISIONS_READ))):
        if revision.text == "":
            cleared_by = revision.editor
            continue
        said = " ".join((revision.text or "").split())[:QUOTED_CHARACTERS]
        reason = f'{revision.editor} wrote "{said}" on {title}'
        if cleared_by is None:
            return reason
        if wiki.autoconfirmed([cleared_by]):
            return None
        return f"{reason}; {cleared_by}, who blanked it, is not autoconfirmed: undo that, then clear it"
    return None

"""The markup that mwparserfromhell finds, with its offsets. Its own nodes have none, and cost more."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from mwparserfromhell.parser import CTokenizer, tokens
from mwparserfromhell.parser.tokenizer import Tokenizer

from bot.errors import ProseError
from bot.prose.guard import guard
from bot.prose.limits import check_size
from bot.prose.tags import set_aside

TEMPLATE, ARGUMENT = tokens.TemplateOpen, tokens.ArgumentOpen
WIKILINK, EXTERNAL_LINK = tokens.WikilinkOpen, tokens.ExternalLinkOpen
TAG, ENTITY, HEADING = tokens.TagOpenOpen, tokens.HTMLEntityStart, tokens.HeadingStart

_OPENING_WIDTHS = {TEMPLATE: 2, ARGUMENT: 3, WIKILINK: 2, EXTERNAL_LINK: 1, TAG: 1, ENTITY: 1, HEADING: 0}
_CLOSING = {
    tokens.TemplateClose,
    tokens.ArgumentClose,
    tokens.WikilinkClose,
    tokens.ExternalLinkClose,
    tokens.TagCloseClose,
    tokens.TagCloseSelfclose,
    tokens.HTMLEntityEnd,
    tokens.HeadingEnd,
}


@dataclass(slots=True)
class Node:
    kind: type | None  # the token that opens it; None for the whole text
    start: int
    width: int  # of the opening sign: a heading's level, or 0 for a bare address
    end: int = 0
    # Where each sign within it starts and ends: bars and equals signs, or the edges of a tag's body.
    signs: list[tuple[type, int, int]] = field(default_factory=list)
    children: list[Node] = field(default_factory=list)

    def descendants(self) -> Iterator[Node]:
        waiting = self.children[::-1]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += node.children[::-1]

    def head(self, text: str) -> str:
        """A template's name or a link's target, as written."""
        return text[self.start + self.width : self.signs[0][1] if self.signs else self.end - self.width]

    def fields(self) -> Iterator[tuple[tuple[int, int] | None, tuple[int, int]]]:
        """Where a template's fields have their name, if any, and their value."""
        name = None
        following = [*self.signs[1:], (None, self.end - self.width, self.end)]
        for (_, _, start), (kind, end, _) in zip(self.signs, following, strict=False):
            if kind is tokens.TemplateParamEquals:
                name = (start, end)
            else:
                yield name, (start, end)
                name = None


@lru_cache(maxsize=8)  # an article's traits are read a few articles after its prose
def parse_article(wikitext: str) -> tuple[str, Node]:
    check_size(wikitext)
    return parse(wikitext)


def parse(wikitext: str) -> tuple[str, Node]:
    """The text without its references and comments, and the markup in it. Raises ProseError."""
    text, guarded = guard(set_aside(wikitext))
    node = root = Node(None, 0, 0, len(text))
    parents = []
    at = 0
    for token in (CTokenizer or Tokenizer)().tokenize(guarded, 0, True):  # True: italics are left to us
        kind = type(token)
        if kind is tokens.Text:
            at += len(token["text"])
        elif kind in _OPENING_WIDTHS:
            parents.append(node)
            node = Node(kind, at, _opening_width(token) if token else _OPENING_WIDTHS[kind])
            parents[-1].children.append(node)
            at += node.width
        elif kind in _CLOSING:
            node.end = at = at + (_width(token) if node.kind is TAG else node.width)
            node = parents.pop()
        else:
            start, at = at, at + _width(token)
            node.signs.append((kind, start, at))
    if at != len(text):
        raise ProseError("the parser lost its place in the wikitext")
    return text, root


def _opening_width(token: tokens.Token) -> int:
    if type(token) is TAG:
        return 1 + bool(token.invalid)  # </br>
    return token.level or int(token.brackets)


def _width(token: tokens.Token) -> int:
    kind = type(token)
    if kind is tokens.TagOpenClose or (kind is tokens.TagCloseSelfclose and not token.implicit):
        return 2 + len(token.padding or "")
    return 1 + len(token.get("padding", "")) - bool(token.get("suppress_space")) if token else 1

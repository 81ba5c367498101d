"""`biasbot check`."""

import codecs
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from bot.article import Article, Listing
from bot.commands.options import Api, Dump, Format, TextOrJson, UnusedDb
from bot.errors import InputError, MissingPageError, ProseError
from bot.finding import Review
from bot.kinds import OPTIONAL_KIND
from bot.output.wording import counted
from bot.terminal import printable

if TYPE_CHECKING:
    from bot.review import Reviewer
    from bot.settings import Settings

# Far past any article; the parser has the exact limit. This one keeps a wrong file out of memory.
LARGEST_FILE = 16 << 20


@dataclass(frozen=True)
class _Document:
    article: Article
    file_name: str  # for a diff's header
    mark: str = ""  # the file's byte order mark


def check(
    titles: Annotated[list[str] | None, Argument(metavar="TITLE", help="Articles, by title or URL.")] = None,
    files: Annotated[
        list[Path] | None,
        Option("--file", metavar="FILE", help="A file of wikitext; - is standard input. Repeatable."),
    ] = None,
    output_format: TextOrJson = Format.TEXT,
    diff: Annotated[bool, Option("--diff", help="Print a unified diff that makes the edits.")] = False,
    include_commit: Annotated[
        bool,
        Option(
            "--include-commit", help='In the diff, also reword "commit suicide", which Wikipedia permits.'
        ),
    ] = False,
    dump: Dump = None,
    api: Api = None,
    _db: UnusedDb = None,
) -> None:
    """Show the findings for articles or wikitext. Nothing is stored."""
    if not titles and not files:
        raise InputError("nothing to check: give an article's title or URL, or --file")
    if diff and output_format is Format.JSON:
        raise InputError("--diff can't go with --format json, whose findings hold their edits")
    if include_commit and not diff:
        raise InputError("--include-commit needs --diff")
    from bot.review import Reviewer
    from bot.settings import load_settings

    settings = load_settings(api=api)
    documents = [*map(_read_file, files or ()), *(_fetch(titles, settings, dump) if titles else ())]
    reviewer = Reviewer(settings)
    reviews = [_review(reviewer, document.article) for document in documents]
    if diff:
        for document, review in zip(documents, reviews, strict=True):
            _print_diff(document, review, include_commit)
    else:
        _print_findings(reviews, output_format)


def _read_file(path: Path) -> _Document:
    piped = str(path) == "-"
    name = "stdin" if piped else str(path)
    with nullcontext(sys.stdin.buffer) if piped else path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise InputError(f"{name} is too large for an article, which is at most 2 MiB")
    try:
        wikitext = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{name} is not UTF-8 text: save it as UTF-8") from None
    mark = "\ufeff" if data.startswith(codecs.BOM_UTF8) else ""
    return _Document(Article(Listing(0, Path(name).name, 0), wikitext), name, mark)


def _fetch(titles: Iterable[str], settings: Settings, dump: Path | None) -> Iterator[_Document]:
    from bot.wiki.opening import open_source

    with open_source(settings, dump) as source:
        listings = {listing.page_id: listing for listing in map(source.look_up, titles)}
        articles = {article.listing.page_id: article for article in source.fetch(listings.values())}
    for page_id, listing in listings.items():
        if page_id not in articles:
            raise MissingPageError(f'"{listing.title}" has just been deleted or made a redirect')
        yield _Document(articles[page_id], listing.title.replace(" ", "_") + ".wiki")


def _review(reviewer: Reviewer, article: Article) -> Review:
    try:
        return reviewer.review(article.wikitext, article.listing)
    except ProseError as error:
        raise ProseError(f"{article.listing.title}: {error}") from None


def _print_findings(reviews: list[Review], output_format: Format) -> None:
    from bot.output.records import print_json, record_of
    from bot.store.ids import finding_ids

    records = (
        record_of(finding_id, review.listing.title, finding)
        for review in reviews
        for finding_id, finding in zip(finding_ids(review), review.findings, strict=True)
    )
    if output_format is Format.JSON:
        print_json(records)
    else:
        from bot.output.text import print_text

        sentences = sum(len(review.sentences) for review in reviews)
        print(f"{counted(print_text(records), 'finding')} in {counted(sentences, 'sentence')}")


def _print_diff(document: _Document, review: Review, include_commit: bool) -> None:
    from bot.output.diff import unified_diff

    wanted = (one for one in review.findings if include_commit or one.proposal.kind != OPTIONAL_KIND)
    edits = [finding.edit for finding in wanted if finding.edit]
    lines = unified_diff(printable(document.file_name), document.article.wikitext, edits, document.mark)
    if sys.stdout.isatty():  # anywhere else it must be exact, or `patch` would refuse it
        lines = (printable(part) + "\n" for line in lines for part in line.rstrip("\r\n").split("\n"))
    sys.stdout.writelines(lines)

"""An article's wikitext to its findings: prose, detection and suggestions, joined."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from bot import prose
from bot.article import Article, Listing
from bot.detect.panel import Judged, Memo, Panel
from bot.errors import ProseError
from bot.finding import Finding, Review, Skipped
from bot.kinds import WATCH_KINDS
from bot.settings import Settings
from bot.span import Span
from bot.suggest.suggester import Suggester

if TYPE_CHECKING:
    from bot.prose.sentence import Sentence


@dataclass(frozen=True)
class _Read:
    article: Article
    sentences: tuple[Sentence, ...]


class Reviewer:
    """Cheap to make: the parser and the models load with the first article."""

    def __init__(self, settings: Settings) -> None:
        self._panel = Panel.in_use(settings)
        self._suggester = Suggester(settings.rules)
        self._bot_name = settings.bot_name

    @cached_property
    def version(self) -> str:
        """Changes whenever the same wikitext could give other findings."""
        return f"{self._panel.version}-{self._suggester.version}-{prose.VERSION}"

    def review(self, wikitext: str, listing: Listing) -> Review:
        (result,) = self.review_all([Article(listing, wikitext)])
        if isinstance(result, Skipped):
            raise ProseError(result.cause)
        return result

    def review_all(
        self, articles: Iterable[Article], memo_for: Callable[[int], Memo] = lambda page_id: {}
    ) -> Iterator[Review | Skipped]:
        """In order. `articles` is drawn a few ahead, and it and `memo_for` run on the caller's thread."""
        for read, judged in self._panel.judge_batches(_read(article, memo_for) for article in articles):
            yield read if isinstance(read, Skipped) else self._review(read, judged)

    def _review(self, read: _Read, judged: Judged) -> Review:
        from bot.prose.traits import read_traits
        from bot.suggest.markup import make_edit

        wikitext = read.article.wikitext
        traits = read_traits(wikitext, self._bot_name)
        findings = []
        for sentence, judgement in zip(read.sentences, judged.judgements, strict=True):
            spans = [span for span in judgement.spans if _worth_raising(span, sentence)]
            for proposal in self._suggester.propose(sentence.text, spans, traits.british) if spans else ():
                edit = None
                if proposal.replacement is not None:
                    edit = make_edit(wikitext, sentence, proposal.start, proposal.end, proposal.replacement)
                findings.append(
                    Finding(
                        sentence.section,
                        sentence.section_number,
                        sentence.text,
                        proposal,
                        edit,
                        sentence.citation,
                        sentence.in_plot,
                    )
                )
        texts = tuple(sentence.text for sentence in read.sentences)
        return Review(read.article.listing, traits, tuple(findings), texts, judged.memo)


def _read(article: Article, memo_for: Callable[[int], Memo]) -> tuple[_Read | Skipped, list[str], Memo]:
    from bot.prose.extract import read_prose

    try:
        sentences = read_prose(article.wikitext).sentences
    except ProseError as error:
        return Skipped(article.listing, str(error)), [], {}
    except Exception as error:  # Anyone can edit an article: a parser's bug must not end every night's run.
        return Skipped(article.listing, f"the parser failed: {error!r}"), [], {}
    return (
        _Read(article, sentences),
        [sentence.text for sentence in sentences],
        memo_for(article.listing.page_id),
    )


def _worth_raising(span: Span, sentence: Sentence) -> bool:
    if span.kind in WATCH_KINDS and sentence.tagged:
        return False
    # The guideline allows vague attribution that sums up the body, or a cited source.
    if span.kind == "weasel" and (sentence.section_number == 0 or sentence.cited):
        return False
    return sentence.in_own_voice(span.start, span.end)

"""Time Biasbot beside the plain two-BERT pipeline: python -m benchmarks.speed EXPORT"""

import json
import re
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.baseline import baseline_seconds
from benchmarks.process import Cost, measure
from benchmarks.stages import stage_lines
from bot.article import Article
from bot.detect.panel import Panel
from bot.prose.extract import read_prose
from bot.settings import Settings, load_settings
from bot.wiki.dump import Dump
from bot.wiki.source import Scope
from tests.support.export import write_export
from tests.support.mediawiki import MediaWiki, credentials

_SENTENCE_END = re.compile(r"(?<=[a-z]{3})\.(?=\s|<)")


class Bench:
    def __init__(self, folder: Path, settings: Settings) -> None:
        self.folder, self._cache = folder, settings.cache

    def row(self, label: str, home: str, *arguments: object, baseline: float = 0, **variables: str) -> Cost:
        state = {"BIASBOT_HOME": str(self.folder / home), "BIASBOT_CACHE": str(self._cache)}
        cost = measure(*arguments, environment=state | variables)
        times = f"{baseline / cost.seconds:,.0f}" if baseline else ""
        print(f"| {label} | {cost.seconds:.2f} | {times} | {cost.megabytes:,.0f} |", flush=True)
        return cost

    def export(self, name: str, articles: Sequence[Article], copies: int = 1, edited: int = 0) -> Path:
        """Each copy has sentences of its own, and each of the first `edited` articles one changed."""
        pages = {}
        for copy in range(copies):
            for number, article in enumerate(articles):
                text = (
                    _SENTENCE_END.sub(f" in {1990 + copy}.", article.wikitext) if copy else article.wikitext
                )
                text = _SENTENCE_END.sub(" at first.", text, 1) if number < edited else text
                pages[f"{article.listing.title} {copy}"] = text
        return write_export(self.folder / f"{name}.xml", pages)


def main(
    export: Path,
    wiki: Annotated[bool, typer.Option(help="Also time a MediaWiki on loopback.")] = True,
    scaling: Annotated[int, typer.Option(help="Compare this many articles with ten times as many.")] = 25,
    stages: Annotated[bool, typer.Option(help="Also time each stage.")] = True,
) -> None:
    export, settings = export.absolute(), load_settings()
    Panel.in_use(settings).prepare()
    with closing(Dump(export)) as dump:
        articles = list(dump.fetch(dump.walk(Scope(settings.category, settings.depth)).listings))
    sentences = [text for article in articles for text in _sentences(article)]
    whole = baseline_seconds(sentences)
    print(f"{len(articles)} articles, {len(sentences):,} sentences; baseline {whole:,.0f} s\n")
    print("| what | seconds | times the baseline | peak MB |\n| --- | --- | --- | --- |")

    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), settings)
        _time_runs(bench, export, articles, whole)
        _time_single_commands(bench, articles, sentences, whole)
        if scaling:
            few = articles[:: max(len(articles) // scaling, 1)][:scaling]
            for copies in (1, 10):
                path = bench.export(f"scale-{copies}", few, copies)
                bench.row(
                    f"first run, {copies * len(few)} articles", path.stem, "run", "--all", "--dump", path
                )
        if wiki:
            _time_wiki(bench, export, whole)
    if stages:
        print("\n| stage | CPU seconds |\n| --- | --- |", *stage_lines(articles, settings), sep="\n")


def _time_runs(bench: Bench, export: Path, articles: Sequence[Article], whole: float) -> None:
    run = ("run", "--out", bench.folder / "report", "--dump", export)
    bench.row("first `run --dump --out`", "dump", *run, baseline=whole)
    bench.row("again, nothing changed", "dump", *run, baseline=whole)
    bench.row("first run, without words to watch", "stigma", *run, baseline=whole, BIASBOT_WATCH_WORDS="0")
    run_all = ("run", "--all", "--dump")
    ten = articles[:: max(len(articles) // 10, 1)][:10]
    ordered = [*ten, *(article for article in articles if article not in ten)]
    bench.row(
        "first run, uncompressed export", "edits", *run_all, bench.export("before", ordered), baseline=whole
    )
    after = bench.export("after", ordered, edited=len(ten))
    bench.row("again, a sentence changed in each of 10 articles", "edits", *run_all, after, baseline=whole)


def _time_single_commands(
    bench: Bench, articles: Sequence[Article], sentences: list[str], whole: float
) -> None:
    for article in sorted(articles, key=lambda article: abs(len(article.wikitext) - 100_000))[:3]:
        (file := bench.folder / "article.wiki").write_text(article.wikitext, "utf-8")
        label = f"`check --file`, {article.listing.title} ({len(article.wikitext) // 1000} kB)"
        bench.row(label, "dump", "check", "--file", file, baseline=baseline_seconds(_sentences(article)))
    tenth = sentences[::10]
    (file := bench.folder / "sentences.jsonl").write_text(
        "".join(json.dumps({"text": t}) + "\n" for t in tenth)
    )
    bench.row(f"`score`, {len(tenth):,} sentences", "dump", "score", file, baseline=whole / 10)
    bench.row("`findings --format json`", "dump", "findings", "--format", "json")
    bench.row("`--help`", "dump", "--help")


def _time_wiki(bench: Bench, export: Path, whole: float) -> None:
    (bench.folder / "mediawiki").mkdir()
    with MediaWiki(bench.folder / "mediawiki") as server:
        server.import_dump(export)
        run, account = ("run", "--api", server.api), credentials()
        bench.row("first run, from a wiki on loopback", "wiki", *run, baseline=whole, **account)
        bench.row("publishing its report", "wiki", *run, "--publish", **account)
        bench.row("again, nothing changed", "wiki", *run, "--publish", baseline=whole, **account)


def _sentences(article: Article) -> list[str]:
    return [sentence.text for sentence in read_prose(article.wikitext).sentences]


if __name__ == "__main__":
    typer.run(main)

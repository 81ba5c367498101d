import json
import re

import pytest

from bot.detect.conditions import ConditionMask
from bot.detect.lexicon import Lexicon
from bot.errors import InputError
from bot.learn import corpus
from bot.learn.edits import edit_rows
from bot.learn.examples import EDITED, NO_TAG, make_example, masked, swap_condition
from bot.learn.rows import Row, read_rows, text_hash
from bot.learn.sampling import Stratum, draw_epoch
from bot.learn.tasks import STIGMA, WATCH
from bot.span import Span


def test_a_csv_from_a_spreadsheet_reads_like_json_lines(tmp_path):
    saved = '\ufeffLabel , Sentence\r\n\r\nStigma,"He is, sadly, an addict."\r\n,\r\n0,It rained.\r\n'
    (tmp_path / "rows.CSV").write_bytes(saved.encode())
    (tmp_path / "rows.jsonl").write_text(
        '{"text": "He is, sadly, an addict.", "label": "stigma"}\n'
        '{"text": "It rained.", "label": "no stigma"}\n'
    )
    assert read_rows(tmp_path / "rows.CSV") == read_rows(tmp_path / "rows.jsonl")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"sentence,label\nFine.,maybe\n", "line 2: the label is 'maybe'"),
        ("a.csv", b"sentence;label\nFine.;0\n", "comma-separated columns"),
        ("a.csv", b"sentence,label\nFine, really.,0\n", "line 2: more cells"),
        ("a.csv", "sentence,label\nCafé.,0\n".encode("cp1252"), "not UTF-8"),
        (
            "a.jsonl",
            b'{"text": "a", "label": 1, "spans": [{"start": 0, "end": 9, "kind": "pity"}]}',
            "doesn't fit",
        ),
        ("a.jsonl", b"\n", "holds no labelled sentences"),
    ],
)
def test_bad_data_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=re.escape(message)):
        read_rows(tmp_path / name)


def test_the_project_s_own_data_is_enough_and_keeps_its_validation_apart():
    own = corpus.gather(STIGMA, [])
    assert len(own.training) > 3000 and all(row.written for row in own.training)
    assert {row.positive for row in own.validation} == {True, False}
    assert not {row.text for row in own.training} & {row.text for row in own.validation}


def test_labels_find_their_text_by_hash_and_test_sentences_stay_out(tmp_path, monkeypatch):
    monkeypatch.setattr(corpus, "models_folder", lambda: tmp_path)
    (own := tmp_path / "training" / "stigma").mkdir(parents=True)
    labels = [{"hash": text_hash(text), "label": "stigma"} for text in ("Mined.", "Mended.")]
    (own / "labels-test.jsonl").write_text("\n".join(map(json.dumps, labels)))
    files = {
        "data.csv": "sentence,label\nMended.,0\nA test sentence.,0\nHeld out.,0\n",
        "validation.csv": "sentence,label\nHeld out.,0\n",
        "unlabelled.txt": "Mined.\nOther.\n",
        "test.tsv": "a test sentence .\tits edit\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    gathered = corpus.gather(STIGMA, *([tmp_path / name] for name in files))
    assert [(row.text, row.positive) for row in gathered.training] == [("Mended.", True), ("Mined.", True)]
    assert gathered.unlabelled == ["Other."]


def test_an_edit_marks_the_words_that_went(tmp_path):
    (tmp_path / "edits.tsv").write_text("biased\tneutral\nthe legendary band split.\tthe band split.\n")
    (row,) = edit_rows(tmp_path / "edits.tsv")
    example = make_example(row, WATCH.kinds)
    assert (example.positive, example.tags) == (None, [NO_TAG, EDITED, NO_TAG, NO_TAG, NO_TAG])


def test_swapping_or_masking_a_condition_keeps_the_tags_on_their_words():
    row = Row("With major depressive disorder, he is a burden.", True, (Span(38, 46, "stereotype", 1.0),))
    names, example = Lexicon.shipped(["condition"]), make_example(row, STIGMA.kinds)
    for new in (
        swap_condition(example, names, "OCD"),
        masked(example, ConditionMask(names.lists["condition"])),
    ):
        assert len(new.words) == len(example.words) - 2
        assert [word for word, tag in zip(new.words, new.tags, strict=True) if tag] == ["a", "burden"]


def test_epochs_go_through_a_stratum_before_repeating_and_fill_up_from_the_large_ones():
    few, many = [Row("few", True)], [Row(str(number), False) for number in range(30)]
    epochs = [draw_epoch([Stratum(few, 5), Stratum(many, 1)], 11, epoch, 0) for epoch in range(3)]
    assert all(len(epoch) == 11 and few[0] in epoch for epoch in epochs)
    assert {row for epoch in epochs for row in epoch} == {*few, *many}

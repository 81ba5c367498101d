"""The shipped models, through `biasbot score` and the panel behind it."""

import json
import random
import shutil

import pytest

from bot.detect.conversion import converted
from bot.detect.detector import Detector
from bot.detect.panel import Panel
from bot.errors import ModelError
from bot.kinds import STIGMA_KINDS
from bot.settings import load_settings
from bot.shipped import models_folder

FLAGGED = {
    "The organist suffered from schizophrenia for most of her life.": "pity",
    "The hostel was opened to house drug addicts from the docks.": "label",
    "A deranged gunman entered the post office at noon.": "pejorative",
    "About one pupil in fifty at the school is mentally retarded.": "outdated",
    "He retired in 2004 after a failed suicide attempt.": "suicide",
    "Critics had little time for the city's schizophrenic transport policy.": "metaphor",
    "People with bipolar disorder are dangerous and cannot be trusted with children.": "stereotype",
    "The painter committed suicide in 1952.": "commit",
}
PUFFERY = "The town is home to a legendary and breathtakingly beautiful cathedral."
CLEAN = [
    "The organist has schizophrenia.",
    "She suffered a broken ankle in the final.",
    "The belief that people with bipolar disorder are dangerous is not supported by the evidence.",
    'The paper called him "a deranged addict".',
    "The drug may cause drowsiness, and some people experience nausea.",
    "He was admitted to hospital, where a scan revealed a fracture.",
    "",
]


@pytest.fixture(scope="module")
def panel():
    return Panel.in_use(load_settings())


def judge(panel, texts, memo=None):
    ((_, judged),) = panel.judge_batches([(None, texts, memo or {})])
    return judged


def lines(texts):
    return "".join(json.dumps({"text": text}) + "\n" for text in texts)


def test_score_finds_each_kind_and_leaves_clean_sentences(biasbot):
    output = biasbot.ok("score", "-", input=lines([*FLAGGED, *CLEAN])).stdout
    results = list(map(json.loads, output.splitlines()))
    kinds = [[finding["kind"] for finding in result["findings"]] for result in results]
    assert kinds == [[kind] for kind in FLAGGED.values()] + [[]] * len(CLEAN)
    assert results[0]["suggestion"] == "The organist had schizophrenia for most of her life."
    assert results[0]["score"] > 0.9 > 0.1 > results[len(FLAGGED)]["score"]


def test_score_reads_files_as_people_save_them(biasbot, tmp_path):
    clean = lines(list(FLAGGED)[:2])
    (tmp_path / "saved.jsonl").write_bytes(("\ufeff\n" + clean.replace("\n", "\r\n\r\n")).encode())
    assert (
        biasbot.ok("score", tmp_path / "saved.jsonl").stdout == biasbot.ok("score", "-", input=clean).stdout
    )


@pytest.mark.parametrize("line", ["{oops", '{"text": 3}', "[]", '{"text": "\\ud800"}'])
def test_score_names_a_malformed_line(biasbot, line):
    result = biasbot("score", "-", input=f'{{"text": "Fine."}}\n\n{line}\n')
    assert (result.returncode, result.stdout) == (2, "")
    assert "line 3" in result.last_line and "Traceback" not in result.stderr


def test_findings_do_not_depend_on_the_rest_of_the_batch(panel):
    texts = [*FLAGGED, *CLEAN, "word " * 300]
    alone = {text: judge(panel, [text]).judgements[0] for text in texts}
    random.Random(0).shuffle(texts)
    for text, together in zip(texts, judge(panel, texts).judgements, strict=True):
        assert together.spans == alone[text].spans
        assert together.score == pytest.approx(alone[text].score, abs=2e-4)


def test_a_long_sentence_is_read_to_its_end(panel):
    text = (
        "The route passes "
        + "a mill, a ford, an orchard, " * 90
        + "and the home of a poet who suffered from schizophrenia."
    )
    spans = [span for span in judge(panel, [text]).judgements[0].spans if span.kind in STIGMA_KINDS]
    assert [text[span.start : span.end] for span in spans] == ["suffered from"]


def test_the_name_of_the_condition_changes_nothing(panel):
    names = ["autism", "depression", "post-traumatic stress disorder", "Alzheimer's disease"]
    texts = [f"People with {name} are a burden on their families." for name in names]
    judgements = judge(panel, texts).judgements
    assert len({one.score for one in judgements}) == 1
    assert all(
        "burden" in text[one.spans[0].start : one.spans[0].end]
        for text, one in zip(texts, judgements, strict=True)
    )


def test_a_remembered_sentence_is_not_read_again(panel, monkeypatch):
    first = judge(panel, list(FLAGGED))
    for detector in panel.detectors:
        monkeypatch.setattr(detector.cascade, "read", None)
    assert judge(panel, list(FLAGGED), json.loads(json.dumps(first.memo))).judgements == first.judgements


def test_a_target_precision_moves_the_threshold_and_the_version(tmp_path):
    loose, strict = (Detector(models_folder() / "stigma", tmp_path, target) for target in (0.6, 0.9))
    assert loose.threshold < strict.threshold and loose.version != strict.version


def test_altered_weights_are_refused(tmp_path):
    model = shutil.copytree(models_folder() / "watch", tmp_path / "watch")
    (model / "screen.safetensors").write_bytes(b"other weights")
    with pytest.raises(ModelError, match="is not the file that the model's manifest names"):
        converted(model, tmp_path / "cache")


def test_words_to_watch_spare_medical_prose_and_can_be_switched_off(biasbot):
    texts = lines([PUFFERY, *CLEAN])

    def kinds(**variables):
        output = biasbot.ok("score", "-", input=texts, env=variables).stdout
        return [{one["kind"] for one in json.loads(line)["findings"]} for line in output.splitlines()]

    assert not any(kinds(BIASBOT_WATCH_WORDS="0"))
    assert kinds() == [{"puffery"}] + [set()] * len(CLEAN)


def test_a_half_written_cache_is_made_again(tmp_path):
    # The smaller model, which is quicker to convert.
    watch = Detector(models_folder() / "watch", load_settings().cache)
    whole = watch.graphs
    broken = shutil.copytree(whole, tmp_path / whole.name)
    (broken / "screen.onnx").write_bytes(b"cut sh")
    (tmp_path / "partial-dead").mkdir()
    mended = Panel([Detector(models_folder() / "watch", tmp_path)])
    spans = judge(mended, [PUFFERY]).judgements[0].spans
    assert spans == judge(Panel([watch]), [PUFFERY]).judgements[0].spans != ()
    assert not (tmp_path / "partial-dead").exists()


def test_a_missing_model_fails_the_command(biasbot, tmp_path):
    result = biasbot("score", "-", input=lines(CLEAN), env={"BIASBOT_MODEL": str(tmp_path)})
    assert result.returncode == ModelError.exit_code and "holds no model" in result.last_line

"""The precision-recall and calibration curves, as one picture."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib.figure import Figure
from sklearn.calibration import calibration_curve
from sklearn.metrics import precision_recall_curve

from bot.learn.metrics import Pairs


def draw_curves(data_sets: Mapping[str, Pairs], path: Path) -> None:
    picture = Figure(figsize=(10, 4.4), layout="constrained")
    ranking, calibration = picture.subplots(1, 2)
    for name, pairs in data_sets.items():
        labels, scores = [row.positive for row, _ in pairs], [prediction.score for _, prediction in pairs]
        precision, recall, _ = precision_recall_curve(labels, scores)
        ranking.plot(recall, precision, label=name.replace("$", r"\$"))
        observed, predicted = calibration_curve(labels, scores, n_bins=8, strategy="uniform")
        calibration.plot(predicted, observed, marker="o")
    ranking.set(title="Precision and recall", xlabel="recall", ylabel="precision", ylim=(0, 1.02))
    ranking.legend(loc="lower left")
    calibration.plot([0, 1], [0, 1], linestyle=":", color="grey")
    calibration.set(
        title="Calibration (scores assume articles' base rate)", xlabel="score", ylabel="share positive"
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    picture.savefig(path, dpi=90, format="png")

"""From the networks' raw logits on validation rows to probabilities, a threshold and safe shortcuts."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from bot.detect.manifest import OperatingPoint
from bot.errors import InputError
from bot.learn.rows import Row

_FEWEST_OF_A_CLASS = 10
_LEAST_SHARE = 0.2


def article_weights(rows: Sequence[Row], base_rate: float) -> np.ndarray:
    """Weights that make the rows resemble articles: real positives, at the base rate, and real negatives."""

    def most_real(positive: bool, *preferences: str) -> np.ndarray:
        scored = np.array([row.scored and row.positive == positive for row in rows])
        pools = {
            "article": scored & [row.group == "article" for row in rows],
            "real": scored & [not row.written and row.group != "edit" for row in rows],
            "any": scored,
        }
        for pool in preferences:
            if pools[pool].sum() >= _FEWEST_OF_A_CLASS:
                return pools[pool] / pools[pool].sum()
        raise InputError(f"Validation needs at least {_FEWEST_OF_A_CLASS} rows of each label.")

    return base_rate * most_real(True, "real", "any") + (1 - base_rate) * most_real(
        False, "article", "real", "any"
    )


def member_weights(logits: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Each member's share of the say, given a row of logits for each. None is left without one."""
    fitted = np.maximum(LogisticRegression().fit(logits.T, labels).coef_[0], 1e-6)
    shares = np.maximum(fitted / fitted.sum(), _LEAST_SHARE)
    return (shares / shares.sum()).round(3)


def platt_scaling(logits: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> tuple[float, float]:
    model = LogisticRegression(alpha=0.01).fit(logits[:, None], labels, sample_weight=weights * len(weights))
    return round(float(model.coef_[0, 0]), 4), round(float(model.intercept_[0]), 4)


def operating_points(chances: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> list[OperatingPoint]:
    points = []
    for threshold in [0.01, 0.025, *np.arange(0.05, 0.96, 0.025), 0.97, 0.98, 0.99]:
        flagged = weights * (chances >= threshold)
        if found := flagged[labels].sum():
            figures = threshold, found / flagged.sum(), found / weights[labels].sum()
            points.append(OperatingPoint(*(round(float(figure), 3) for figure in figures)))
    return points


def floor(logits: np.ndarray, wanted: np.ndarray, written: np.ndarray, loss: float) -> float:
    """The highest floor that loses only that share of the wanted rows, be they real or written."""
    groups = [(wanted & ~written, loss), (wanted & written, 2 * loss)]
    floors = [np.quantile(logits[group], share) for group, share in groups if group.any()]
    return round(float(min(floors, default=logits.min())), 3)


def unsure_band(so_far: np.ndarray, flagged: np.ndarray, threshold_logit: float) -> list[float]:
    """Outside this band of logits, the remaining members never changed a validation decision."""
    margin = 1.0
    low = min(so_far[flagged].min(initial=threshold_logit), threshold_logit - margin)
    high = max(so_far[~flagged].max(initial=threshold_logit), threshold_logit + margin)
    return [round(float(low) - 0.01, 3), round(float(high) + 0.01, 3)]

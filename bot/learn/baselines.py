"""Simple detectors to hold the ensemble against."""

from collections.abc import Callable, Sequence

from scipy.special import expit
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from bot.detect.lexicon import Lexicon
from bot.detect.words import split_words
from bot.learn.corpus import Corpus
from bot.learn.measuring import Prediction

Predictor = Callable[[Sequence[str]], list[Prediction]]


def lexicon_baseline(lists: Sequence[str]) -> Predictor:
    lexicon = Lexicon.shipped(lists)

    def predict(texts: Sequence[str]) -> list[Prediction]:
        hits = [any(lexicon.matches(split_words(text))) for text in texts]
        return [Prediction(float(hit), hit) for hit in hits]

    return predict


def linear_baseline(name: str, corpus: Corpus) -> Predictor:
    """TF-IDF of words and word pairs, with the threshold that gives the best validation F1."""
    classifier = (
        LinearSVC(random_state=0) if name == "svm" else LogisticRegression(alpha=1 / 30, max_iter=1000)
    )
    model = make_pipeline(TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True), classifier)
    model.fit([row.text for row in corpus.training], [row.positive for row in corpus.training])
    precision, recall, thresholds = precision_recall_curve(
        [row.positive for row in corpus.validation],
        model.decision_function([row.text for row in corpus.validation]),
    )
    threshold = thresholds[(precision * recall / (precision + recall + 1e-9))[:-1].argmax()]

    def predict(texts: Sequence[str]) -> list[Prediction]:
        margins = model.decision_function(texts) if texts else []
        return [Prediction(float(expit(margin)), bool(margin >= threshold)) for margin in margins]

    return predict

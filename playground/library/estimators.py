"""Our models as scikit-learn estimators."""

import warnings
from dataclasses import field, make_dataclass, replace
from functools import cache
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import (
    BaseEstimator,
    ClassifierMixin,
    ClusterMixin,
    RegressorMixin,
    TransformerMixin,
)
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from wxb.core import edits
from wxb.core.arrays import Array
from wxb.core.learning.answers import Answer, ClassScores
from wxb.core.learning.capabilities import LogOdds, PointWeights, SupportVectors
from wxb.core.learning.densities import Gaussians
from wxb.core.learning.features import Weights
from wxb.core.learning.fit import Fit
from wxb.core.learning.partitions import softmax
from wxb.core.learning.training import History
from wxb.core.models import MODELS, Model, ModelSpec, fit, refit
from wxb.core.models.logistic import sigmoid
from wxb.core.models.pca import Principal
from wxb.core.models.registry import THRESHOLD
from wxb.core.params import Value
from wxb.core.points import CLASSES, Points, Sample
from wxb.core.refusal import Refusal
from wxb.core.scene import Names
from wxb.core.tasks import CLASSIFICATION, CLUSTERING, REGRESSION

from ..words import Words

WORDS = Words("en")
UNSETTLED = ("mistakes_left", "mistakes_budget", "flat_network")


def fit_or_last_step(spec: ModelSpec, sample: Sample) -> Fit:
    """Where training does not settle, scikit-learn's custom is to keep its last step."""
    if (result := fit(spec, sample)).answer or result.cause not in UNSETTLED:
        return result

    def run(part: Sample, **settings: Value) -> Fit:
        found = spec.model.run(part, **settings)
        if found.answer or not (history := found.get(History)):
            return found
        answer = Answer.of(part, history.run().steps[-1].decision)
        is_logit = part.is_binary and THRESHOLD in spec.model.params
        return Fit.of(answer, LogOdds(answer) if is_logit else None)

    return refit(replace(spec, model=replace(spec.model, run=run)), sample)


class Estimator(BaseEstimator):  # type: ignore[misc]
    """Its parameters are the model's settings. One that does not apply is ignored.

    `predictions_` and `scores_` are the page's figures for the fitted points. They differ from
    `predict` only where k-NN has more than k points in one place, and each still counts itself.
    """

    _model: ClassVar[Model]
    _features: ClassVar[int] = 2

    def spec(self) -> ModelSpec:
        given = {key: value for key, value in self.get_params().items() if value is not None}
        try:
            return self._model.spec(self._model.applicable(given))
        except Refusal as refusal:
            raise ValueError(WORDS.refusal(refusal, labelled=False)) from None

    def _learn(self, sample: Sample, classes: Array | tuple[()] = ()) -> Fit:
        """Fits. A failure raises ValueError, or only warns if training's last step can be kept."""
        spec = self.spec()
        result = fit_or_last_step(spec, sample)
        if (strict := fit(spec, sample)).answer is None:
            task, names = self._model.task, Names("", "", *map(str, classes))
            points = Points.of(sample.xy, sample.labels if task.has_classes else 1)
            scene = edits.open_points(edits.blank(task), task, points, names, standardized=False)
            reason = WORDS.failure(strict, spec, scene)
            if result.answer is None:
                raise ValueError(reason)
            warnings.warn(reason, ConvergenceWarning, stacklevel=3)
        self._fitted_to, self._result = (spec.settings, sample), result
        if weights := result.get(Weights):
            self.feature_weights_ = dict(zip(weights.terms.names, weights.w.tolist(), strict=True))
        if (vectors := result.get(SupportVectors)) is not None:
            self.support_ = np.flatnonzero(vectors.support)
            self.support_vectors_ = sample.x[self.support_, : self._features]
        return result

    def _check_width(self, X: Array) -> None:
        if X.shape[1] != self._features:
            raise ValueError(
                f"X has {X.shape[1]} feature(s), and wx + b's {self._model.name} takes "
                f"{self._features}. Pick columns, or put PCA({self._features}) before it."
            )

    def _answer(self, X: Any) -> Answer:
        check_is_fitted(self)
        x = validate_data(self, X, dtype=float, reset=False)
        assert self._result.answer
        return self._result.answer.at(np.pad(x, [(0, 0), (0, 2 - self._features)]))

    def __reduce__(self) -> tuple[Any, ...]:
        """A fit holds functions, which cannot be pickled, so it is repeated when it is loaded."""
        state = {key: value for key, value in vars(self).items() if key != "_result"}
        return estimator, (self._model.name,), state

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        if "_fitted_to" in state:
            settings, sample = state["_fitted_to"]
            self._result = fit_or_last_step(self._model.spec(settings), sample)


@cache
def gives_probabilities(model: Model) -> bool:
    """scikit-learn asks before any fit, so the model is tried on a small sample."""
    result = fit(model.spec(), edits.opening().training)
    scores = result.class_scores
    return bool(result.get(LogOdds) or (scores and scores.probabilities is not None))


class Classifier(ClassifierMixin, Estimator):  # type: ignore[misc]
    def fit(self, X: Any, y: Any) -> Self:
        x, y = validate_data(self, X, y, dtype=float)
        check_classification_targets(y)
        self._check_width(x)
        classes, codes = np.unique(y, return_inverse=True)
        result = self._learn(Sample.of(x, codes), classes)
        assert result.answer
        self.classes_ = classes
        self.scores_, self.predictions_ = self._scores(result.answer), self._classes(result.answer)
        if lines := result.answer.lines:
            self.coef_ = np.array([line.w for line in lines])
            self.intercept_ = np.array([line.b for line in lines])
        if hasattr(self, "support_"):
            self.n_support_ = np.bincount(codes[self.support_], minlength=len(classes))
            if pulls := result.get(PointWeights):
                self.dual_coef_ = (pulls.weights * (2 * codes - 1))[None, self.support_]
        return self

    def _scores(self, answer: Answer) -> Array:
        scores = answer.scores
        return scores[:, 1] - scores[:, 0] if scores.shape[1:] == (2,) else scores.copy()

    def _classes(self, answer: Answer) -> Array:
        places = np.searchsorted(list(CLASSES), answer.predictions, "right") - 1
        return np.asarray(self.classes_[places])

    def decision_function(self, X: Any) -> Array:
        """With two classes it is positive for the second, after any threshold."""
        return self._scores(self._answer(X))

    def predict(self, X: Any) -> Array:
        """A point on the boundary goes to the first class."""
        return self._classes(self._answer(X))

    @available_if(lambda self: gives_probabilities(self._model))  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Any) -> Array:
        answer = self._answer(X)
        if log_odds := self._result.get(LogOdds):
            return sigmoid(np.outer(answer.scores + log_odds.cut, [-1, 1]))
        assert isinstance(answer, ClassScores)
        return np.asarray(answer.probabilities)


class Regressor(RegressorMixin, Estimator):  # type: ignore[misc]
    _features = 1  # the plane's other axis is the target

    def fit(self, X: Any, y: Any) -> Self:
        x, y = validate_data(self, X, y, dtype=float, y_numeric=True)
        self._check_width(x)
        result = self._learn(Sample.of(np.column_stack([x, y])))
        assert result.answer
        self.predictions_ = result.answer.predictions.copy()
        if result.line:
            slopes, self.intercept_ = result.answer.coefficients(result.line)
            self.coef_ = np.array(slopes)
        return self

    def predict(self, X: Any) -> Array:
        answer = self._answer(X)  # its score is the residual of a target of 0
        return -answer.decision(answer.sample.x)


class Clusterer(ClusterMixin, Estimator):  # type: ignore[misc]
    def fit(self, X: Any, y: None = None) -> Self:
        self._check_width(x := validate_data(self, X, dtype=float))
        result = self._learn(Sample.of(x))
        assert result.answer
        self.labels_ = np.maximum(result.answer.predictions, 0)
        self._keep(result)
        return self

    def _keep(self, result: Fit) -> None:
        self.cluster_centers_, self.inertia_ = (
            np.array(result.centres),
            float(result.measures["objective"]),
        )

    def predict(self, X: Any) -> Array:
        return np.asarray(np.maximum(self._answer(X).predictions, 0))

    def score(self, X: Any, y: None = None) -> float:
        """Minus the sum of squared distances, as for scikit-learn's KMeans."""
        return -float(self._answer(X).measures["inertia"])


class Mixture(Clusterer):
    def _keep(self, result: Fit) -> None:
        found = result.get(Gaussians)
        assert found
        self.weights_, self.means_ = found.priors.copy(), found.means.copy()
        self.covariances_ = found.covariances.copy()

    def predict_proba(self, X: Any) -> Array:
        return softmax(self._answer(X).scores)

    def score_samples(self, X: Any) -> Array:
        return np.asarray(np.logaddexp.reduce(self._answer(X).scores, axis=1))

    def score(self, X: Any, y: None = None) -> float:
        """The mean log-likelihood, as for scikit-learn's GaussianMixture."""
        return float(self.score_samples(X).mean())


class Projector(TransformerMixin, Estimator):  # type: ignore[misc]
    def fit(self, X: Any, y: None = None) -> Self:
        self._check_width(x := validate_data(self, X, dtype=float))
        found = self._learn(Sample.of(x)).get(Principal)
        assert found
        self.components_, self.mean_ = np.array([found.axis.along.w]), x.mean(axis=0)
        self.explained_variance_ratio_ = found.variances[:1] / found.variances.sum()
        return self

    def transform(self, X: Any) -> Array:
        return self._answer(X).predictions[:, None]

    def inverse_transform(self, X: Any) -> Array:
        return np.asarray(np.asarray(X) @ self.components_ + self.mean_)


@cache
def class_for(model: Model) -> type[Estimator]:
    """scikit-learn reads the parameters from `__init__`, so each model gets a class of its own.

    A setting whose default depends on the kernel has the default None.
    """
    defaults: dict[str, object] = {}
    for param in model.params:
        same = defaults.get(param.name, param.default) == param.default
        defaults[param.name] = param.default if same else None
    base = {CLASSIFICATION: Classifier, REGRESSION: Regressor, CLUSTERING: Clusterer}[model.task]
    base = {"mixture": Mixture, "pca": Projector}.get(model.name, base)
    return make_dataclass(
        "Wxb" + model.name.title().replace("-", ""),
        [(name, Any, field(default=default)) for name, default in defaults.items()],
        bases=(base,),
        namespace={"_model": model},
        repr=False,
        eq=False,
        kw_only=True,
    )


def estimator(name: str, /, **settings: Any) -> Any:
    """The model of this name as a scikit-learn estimator, as in `estimator("svm", C=10)`."""
    if name not in MODELS:
        raise ValueError(f"There is no model “{name}”. The models are {', '.join(MODELS)}.")
    return class_for(MODELS[name])().set_params(**settings)

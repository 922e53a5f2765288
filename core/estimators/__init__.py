"""Someone else's estimator as a model: any object with `fit` and `predict`."""

from .calls import described
from .labels import label_values
from .model import FittedEstimator, declared_task, guessed_task, model_of, title_of
from .settings import with_parameters

__all__ = [
    "FittedEstimator",
    "declared_task",
    "described",
    "guessed_task",
    "label_values",
    "model_of",
    "title_of",
    "with_parameters",
]

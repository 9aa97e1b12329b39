"""Logistic regression by gradient descent, and the exact fit that it heads for."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from logreg.data.reader import read_table
    from logreg.messages import InputError
    from logreg.model import Model, fit, load
    from logreg.teach.training import train
    from logreg.textbook import predict_proba, train_logistic_regression, train_logreg

__all__ = [
    "InputError",
    "Model",
    "fit",
    "load",
    "predict_proba",
    "read_table",
    "train",
    "train_logistic_regression",
    "train_logreg",
]

# Each name is imported on first use, so that the page and the command load only what they need.
_HOMES = {
    "InputError": "messages",
    "Model": "model",
    "fit": "model",
    "load": "model",
    "predict_proba": "textbook",
    "read_table": "data.reader",
    "train": "teach.training",
    "train_logistic_regression": "textbook",
    "train_logreg": "textbook",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'logreg' has no attribute {name!r}")
    return getattr(import_module(f"logreg.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__

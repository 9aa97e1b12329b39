"""The exact fit of a table: its report, its predictions, and the file that it is saved in."""

from logreg.model.model import Model, fit, load

__all__ = ["Model", "fit", "load"]

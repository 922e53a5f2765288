"""The first principal component, as in lesson 20: the unit vector w on which w·x varies most.

It is the eigenvector of the covariance with the larger eigenvalue. By Pythagoras, the line along it
through the mean also has the least sum of squared distances to the points.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..learning.capabilities import Capability, ObjectiveTerms
from ..learning.decisions import Axis, Line
from ..learning.fit import Answer, Fit, Status
from ..measures import Percent, Quantity
from ..points import Sample
from ..tasks import CLUSTERING, REGRESSION
from .registry import model


@dataclass(frozen=True, eq=False)
class Principal(Capability):
    axis: Axis
    covariance: Array
    variances: Array  # along the axis, and across it

    def measures(self) -> dict[str, Quantity]:
        return {"explained": Percent(100 * self.variances[0] / self.variances.sum())}


@model("pca", [], order=3, task=CLUSTERING, family="directions")
def pca(sample: Sample) -> Fit:
    covariance = sample.centred.T @ sample.centred / len(sample)
    (least, most), directions = np.linalg.eigh(covariance)
    if not (np.ptp(sample.x, axis=0).any() and most - least > 1e-9 * most):
        return Fit(Status.NO_BOUNDARY, cause="no_direction")
    w = directions[:, 1]
    # −w would do as well. As in scikit-learn, the larger entry is positive, or else the first.
    w = w * np.sign(w[0] if abs(w[0]) > abs(w[1]) - 1e-9 else w[1]) + 0.0
    axis = Axis.through(sample.centre, w)
    answer = Answer.of(sample, axis)
    distances = answer.measures["distances"]
    principal = Principal(axis, covariance, np.array([most, distances / len(sample)]))
    return Fit.of(answer, principal, ObjectiveTerms(0.0, distances))


@model("pca-regression", [], order=10, task=REGRESSION, family="directions")
def total_least_squares(sample: Sample) -> Fit:
    """The same line, read as a prediction of the height, to stand beside least squares."""
    fit = pca(sample)
    if fit.line is None:
        return fit
    (run, rise), (x, y) = fit.line.w, sample.centre
    if abs(run) * np.ptp(sample.x[:, 1]) <= 1e-9 * abs(rise) * np.ptp(sample.x[:, 0]) or not run:
        return Fit(Status.NO_BOUNDARY, cause="upright")
    line = Line.residual(np.array([rise / run]), float(y - x * rise / run))
    return Fit.of(Answer.of(sample, line), *fit.capabilities)

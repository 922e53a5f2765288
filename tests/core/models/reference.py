"""The models' optima in 250-digit arithmetic, on the raw features and with no code from core/."""

from decimal import Context, Decimal, localcontext
from math import comb

import numpy as np

exact = np.frompyfunc(Decimal, 1, 1)


def digits():
    return localcontext(Context(prec=250))


def kernel_features(x, degree, gamma=0.5, coef0=1):
    x, columns = exact(x), []
    for i in range(degree + 1):
        for j in range(i == 0, degree + 1 - i):
            share = comb(degree, i) * comb(degree - i, j) * Decimal(gamma) ** (i + j)
            share *= Decimal(coef0) ** (degree - i - j) if i + j < degree else 1
            columns.append([share.sqrt() * (a**i if i else 1) * (b**j if j else 1) for a, b in x])
    return np.array(columns).T


def solve(matrix, side):
    """Gauss-Jordan elimination, for a positive definite matrix."""
    table = np.column_stack([matrix, side])
    for k in range(len(table)):
        row = table[k] / table[k, k]
        table -= np.outer(table[:, k], row)
        table[k] = row
    return table[:, -1]


def with_intercept(features, C):
    """The design, and the diagonal of the penalty divided by C."""
    penalty = np.array([1 / Decimal(C)] * features.shape[1] + [Decimal(0)])
    return np.column_stack([features, exact(np.ones(len(features)))]), penalty


def ridge(features, targets, C):
    """The objective and the scores."""
    design, penalty = with_intercept(features, C)
    theta = solve(design.T @ design + np.diag(penalty), exact(targets) @ design)
    misses = design @ theta - exact(targets)
    return result(penalty @ theta**2 / 2 + misses @ misses / 2, design @ theta, C)


def logistic(features, y, C):
    design, penalty = with_intercept(features, C)
    rows, theta = exact(y)[:, None] * design, 0 * penalty
    short = Context(prec=60)

    def odds(theta):
        return [short.exp(-max(min(m, Decimal(5000)), Decimal(-5000))) for m in rows @ theta]

    def value(theta):
        return penalty @ theta**2 / 2 + sum(short.ln(1 + e) for e in odds(theta))

    for _ in range(2000):
        pulls = np.array([e / (1 + e) for e in odds(theta)])
        gradient = penalty * theta - pulls @ rows
        step = solve((rows.T * (pulls * (1 - pulls))) @ rows + np.diag(penalty), gradient)
        before = value(theta)
        if gradient @ step < before / 10**40:
            return result(before, design @ theta, C)
        while value(theta - step) > before:
            step /= 2
        theta = theta - step
    raise AssertionError("the reference did not converge")


def svm(features, y, C):
    """Follows the central path until the duality gap is 10⁻²⁰ of the objective."""
    design, penalty = with_intercept(features, C)
    rows, theta = exact(y)[:, None] * design, 0 * penalty
    surplus, slack, alpha = (exact(np.full(len(y), start)) for start in (1.0, 2.0, 0.5))
    for _ in range(2000):
        gap = alpha @ surplus + (1 - alpha) @ slack
        objective = penalty @ theta**2 / 2 + slack.sum()
        imbalance = penalty * theta - alpha @ rows
        if gap < objective / 10**20 and max(abs(imbalance)) < objective / 10**100:
            return result(objective, design @ theta, C)
        target = gap / (10 * len(y))
        weights = 1 / (surplus / alpha + slack / (1 - alpha))
        push = weights * (target / alpha - surplus - target / (1 - alpha) + slack)
        d_theta = solve((rows.T * weights) @ rows + np.diag(penalty), push @ rows - imbalance)
        d_alpha = push - weights * (rows @ d_theta)
        d_surplus = (target - surplus * d_alpha) / alpha - surplus
        d_slack = (target + slack * d_alpha) / (1 - alpha) - slack
        falls = [-d_alpha / alpha, d_alpha / (1 - alpha), -d_surplus / surplus, -d_slack / slack]
        length = 1 / max(Decimal(1), np.max(falls) * Decimal("1.1"))
        theta, alpha = theta + length * d_theta, alpha + length * d_alpha
        surplus, slack = surplus + length * d_surplus, slack + length * d_slack
    raise AssertionError("the reference did not converge")


def result(objective, scores, C):
    return float(objective) * (C if np.isfinite(C) else 1), scores.astype(float)

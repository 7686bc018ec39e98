"""A slow, plain transcription of the paper's equations, which shares no code with the product."""

from collections import Counter, defaultdict, deque
from functools import cache
from math import log

import numpy as np
from scipy.special import logsumexp, softmax

AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def xy(cell, columns):
    return (cell - 1) % columns, (cell - 1) // columns


@cache
def presses_needed(start, target, moves, columns, rows):
    """The paper's Algorithm 1, or None where there is no way."""
    queue, found = deque([start]), {start: 0}
    while queue:
        x, y = here = queue.popleft()
        if here == target:
            return found[here]
        for dx, dy in moves:
            there = x + dx, y + dy
            if 0 <= there[0] < columns and 0 <= there[1] < rows and there not in found:
                found[there] = found[here] + 1
                queue.append(there)
    return None


@cache
def distances(target, moves, columns, rows):
    cells = [(x, y) for x in range(columns) for y in range(rows)]
    found = {cell: presses_needed(cell, target, moves, columns, rows) for cell in cells}
    beyond = max(d for d in found.values() if d is not None) + 1
    return {cell: beyond if d is None else d for cell, d in found.items()}


def chessboard(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def probabilities(trials, person, alpha, beta):
    """The model-free and the model-based probability of each press, along a last axis.

    `alpha` and `beta` can be arrays of one shape.
    """
    columns, rows = int(person["columns"]), int(person["rows"])
    by_step = {columns * dy + dx: (dx, dy) for dx, dy in AROUND}
    moves = tuple(by_step[step] for name, step in person.items() if name.startswith("move_"))
    alpha, beta = np.broadcast_arrays(alpha, beta)
    values = defaultdict(lambda: np.zeros((len(moves), *alpha.shape)))
    counts = np.ones((len(moves), 8))
    free, based = [], []
    for press in trials[trials["press"] > 0].itertuples():
        key = press.key - 1
        here, there, target = (xy(c, columns) for c in (press.cell, press.next_cell, press.target))
        v = values[here, target]
        free.append(softmax(beta * v, axis=0)[key])

        d = distances(target, moves, columns, rows)
        ahead = [d.get((here[0] + dx, here[1] + dy), d[here]) for dx, dy in AROUND]
        expected = counts / counts.sum(axis=1, keepdims=True) @ ahead
        based.append(softmax(-np.multiply.outer(expected, beta), axis=0)[key])

        if press.learns:
            reward = chessboard(there, target) < chessboard(here, target)
            v[key] += alpha * (reward - v[key])
            if there != here:
                counts[key, AROUND.index((there[0] - here[0], there[1] - here[1]))] += 1
    return np.stack(free, axis=-1), np.stack(based, axis=-1)


def loglik(trials, person, alpha, beta, w_trained, w_new):
    free, based = probabilities(trials, person, alpha, beta)
    w = np.where(trials.loc[trials["press"] > 0, "new"], w_new, w_trained)
    return np.log(w * based + (1 - w) * free).sum(axis=-1)


def rule(nodes):
    x, w = np.polynomial.legendre.leggauss(nodes)
    return (x + 1) / 2, w / 2


def integrated(trials, person, alpha, beta):
    """By model, the log-likelihood with any weights integrated out.

    Also, by trial or phase, the mean of its weight.
    """
    free, based = probabilities(trials, person, alpha, beta)
    presses = trials[trials["press"] > 0]
    logliks = {"model_free": np.log(free).sum(axis=-1), "model_based": np.log(based).sum(axis=-1)}
    means = {}
    for model, column in (("hybrid", "trial"), ("hybrid_by_phase", "new")):
        logliks[model] = 0
        for name, own in presses.groupby(column).indices.items():
            nodes, widths = rule(len(own) // 2 + 2)  # exact for a polynomial
            a, b = based[..., own], free[..., own]
            terms = np.stack([np.log(w * a + (1 - w) * b).sum(axis=-1) for w in nodes], axis=-1)
            logliks[model] = logliks[model] + logsumexp(terms, axis=-1, b=widths)
            means[column, name] = softmax(terms + np.log(widths), axis=-1) @ nodes
    return logliks, means


def brute_force(trials, person, nodes):
    """By model, the log evidence and the posterior means, from a fixed rule on the whole prior."""
    x, widths = rule(nodes)
    alpha, beta = np.meshgrid(x, 10 * x)
    logliks, means = integrated(trials, person, alpha, beta)
    found = {}
    for model, values in logliks.items():
        terms = values + np.log(np.outer(widths, widths))
        quantities = {"alpha": alpha, "beta": beta, **means}
        found[model] = {name: (softmax(terms) * q).sum() for name, q in quantities.items()}
        found[model]["lml"] = logsumexp(terms)
    return found


def entropy(trials):
    """Grassberger's estimate, by the printed recurrence."""
    presses = trials[trials["press"] > 0]
    g = [0, -np.euler_gamma - log(2), 2 - np.euler_gamma - log(2)]
    while len(g) <= len(presses):
        g.append(g[-1] + (0 if len(g) % 2 else 2 / (len(g) - 1)))
    total = 0
    for _, keys in presses.groupby(["start", "target", "cell"])["key"]:
        n = len(keys)
        total += n * (g[n] - sum(k * g[k] for k in Counter(keys).values()) / n)
    return total

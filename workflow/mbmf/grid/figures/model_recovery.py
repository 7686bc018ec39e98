"""Model recovery, on simulated data. Each column shows how often each model had the best BIC on the
data sets that one model played. The hybrid has one weight for trained pairs and one for new pairs.
"""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from mbmf import plot
from mbmf.grid.names import RECOVERED
from mbmf.report import apa

WORKS_WITHOUT_DATA = True


def draw(model_recovery: pd.DataFrame) -> Figure:
    shares = model_recovery.pivot(index="fitted", columns="simulated", values="share")
    matrix = shares.loc[list(RECOVERED), list(RECOVERED)].to_numpy()
    figure = plot.canvas(3.0, 3.9)
    figure.suptitle("Simulated data", x=0.995, ha="right", color=plot.RED, weight="bold", size=7)
    axes = figure.subplots()
    mesh = axes.pcolormesh(matrix, cmap="Blues", vmin=0, vmax=1, edgecolors="white")
    for (row, column), share in np.ndenumerate(matrix):
        tint = "white" if share > 0.5 else plot.INK
        axes.text(column + 0.5, row + 0.5, apa.number(share), color=tint, ha="center", va="center")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_ticks(np.arange(len(RECOVERED)) + 0.5, RECOVERED.values())
    axes.set(xlabel="Simulated by", ylabel="Best by BIC", ylim=(len(RECOVERED), 0))
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    figure.colorbar(mesh, label="Proportion of data sets")
    return figure

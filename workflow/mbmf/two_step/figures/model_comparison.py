"""Which model? Each bar is the estimated share of the population that follows a model, by
random-effects selection on BIC, and each diamond is the protected probability that this model is
the most common one. BIC charges the hybrid for its extra parameters, so short sessions favour the
simpler models.
"""

import pandas as pd
from matplotlib.figure import Figure

from mbmf import plot
from mbmf.two_step.figures import _marks
from mbmf.two_step.names import MODELS


def draw(groups: pd.DataFrame, model_selection: pd.DataFrame) -> Figure:
    groups = _marks.present(groups)
    figure = plot.canvas(0.6 + 2.0 * _marks.rows_for(len(groups)), _marks.width_for(len(groups)))
    panels = _marks.panels(figure, _marks.titles(groups), "Probability")
    for axes, group in zip(panels, groups.itertuples(), strict=True):
        own = model_selection[model_selection["group"] == group.group]
        plot.categories(axes, list(MODELS.values()), 7)
        axes.set_ylim(0, 1.05)
        if own.empty:
            plot.note(axes, "Too few trials")
            continue
        axes.bar(range(3), own["share"], 0.6, color=plot.colour(group.colour))
        look = {"color": plot.INK, "clip_on": False, "label": "Protected exceedance probability"}
        key = axes.plot(range(3), own["protected_exceedance"], "D", **look)
    if len(model_selection):
        figure.legend(handles=key, loc="outside lower center")
    return figure

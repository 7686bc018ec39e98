"""A grid study's results as sentences, by heading."""

import re
from collections.abc import Iterator

import pandas as pd

from mbmf.grid.names import BY_KEYS_NAMED, COMPARED, WINDOWS
from mbmf.report import apa

TEST = re.compile(r"(arrivals|rt|weight)_(\w+?)(_vs_chance)?")
MEASURES = {"arrivals": "Arrivals", "rt": "Response time", "weight": "Model-based weight"}
SPANS = {**WINDOWS, "change": "change from training to generalization"}


def findings(
    groups: pd.DataFrame,
    tests: pd.DataFrame | None = None,
    model_selection: pd.DataFrame | None = None,
) -> dict[str, list[str]]:
    """The tests of single bins and of later presses are left to `tests.csv`."""
    sentences = {}
    for dataset, label in dict(
        zip(groups["dataset"], groups["dataset_label"], strict=True)
    ).items():
        heading = f"Results: {label}"
        own = [] if tests is None else list(_tests(tests[tests["dataset"] == dataset], dataset))
        if model_selection is not None:
            own += _models(model_selection[model_selection["dataset"] == dataset], dataset)
        sentences[heading] = own
    return sentences


def _short(name: str, dataset: str) -> str:
    return name.removeprefix(f"{dataset}/")


def _tests(tests: pd.DataFrame, dataset: str) -> Iterator[str]:
    for test in tests.to_dict("records"):
        kind = TEST.fullmatch(test["measure"])
        who = " minus ".join(_short(test[side], dataset) for side in "ab" if test[side])
        if test["measure"] == BY_KEYS_NAMED:
            what, who = "Arrivals, generalization", who.replace("_", " ")
        elif kind and kind[2] in SPANS:
            what, who = (
                f"{MEASURES[kind[1]]}, {SPANS[kind[2]]}",
                who + " minus chance" * bool(kind[3]),
            )
        else:
            continue
        yield (
            f"{what}: {who}{apa.BASES[test['basis']]} was {apa.number(test['difference'])} "
            f"({apa.METHODS[test['method']]}), {apa.t_test(test)}."
        )


def _models(selection: pd.DataFrame, dataset: str) -> Iterator[str]:
    for group, own in selection.groupby("group", sort=False):
        best = own.loc[own["share"].idxmax()]
        yield (
            f"In {_short(group, dataset)}, the most common model was the "
            f"{COMPARED[best['model']].lower()} one (best for {best['wins']:.0f} of "
            f"{own['wins'].sum():.0f}; population share {apa.probability(best['share'], 2)}, "
            f"protected exceedance probability {apa.probability(best['protected_exceedance'])})."
        )

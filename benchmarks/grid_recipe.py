"""The grid preprint's recipe for its hybrid model: JAGS, then R's bridgesampling."""

import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks import environments
from mbmf.grid.board import Board
from mbmf.people import KEY, rows_of

HERE = Path(__file__).resolve().parent


def seconds_per_participant(
    trials: pd.DataFrame, participants: pd.DataFrame, sample: int
) -> pd.DataFrame:
    """Run the recipe on `sample` people, spread evenly through the table, one at a time.

    Returns each one's `seconds` of CPU without R's start-up, the estimate `lml`, and whether
    the bridge sampler `warned`.
    """
    rscript = [*environments.command("jags"), "Rscript"]
    middles = (np.arange(sample) + 0.5) / sample * len(participants)
    people = participants.iloc[np.unique(middles.astype(int))].reset_index(drop=True)
    results = []
    for row, person in people.iterrows():
        with tempfile.TemporaryDirectory() as scratch:
            data, result = Path(scratch, "data.json"), Path(scratch, "result.json")
            data.write_text(json.dumps(_data(rows_of(trials, people.loc[[row]]), Board.of(person))))
            subprocess.run(
                [*rscript, HERE / "grid_recipe.R", HERE / "grid_recipe.jags", data, result],
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"},
                check=True,
            )
            results.append(json.loads(result.read_text()))
    return people[KEY].join(pd.DataFrame(results))


def _data(trials: pd.DataFrame, board: Board) -> dict[str, Any]:
    presses = trials[trials["press"] > 0]
    cell, reached, target = presses[["cell", "next_cell", "target"]].to_numpy().T - 1
    neighbours = board.neighbours[cell] - 1
    columns = {
        "trial": pd.factorize(presses["trial"])[0] + 1,
        "key": presses["key"],
        "learns": presses["learns"],
        "state": presses.groupby(["cell", "target"]).ngroup() + 1,
        "reward": board.chessboard[reached, target] < board.chessboard[cell, target],
        "direction": (reached != cell) * ((neighbours == reached[:, None]).argmax(axis=1) + 1),
        "ahead": board.presses[neighbours, target[:, None]],
    }
    sizes = {"keys": len(board.moves), "trials": presses["trial"].nunique()}
    return sizes | {name: np.asarray(values, int).tolist() for name, values in columns.items()}

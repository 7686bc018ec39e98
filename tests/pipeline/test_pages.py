"""The pages in a real browser, and users' text in everything that is written."""

import os
import shutil
from urllib.parse import unquote, urlsplit

import pandas as pd
import pytest
import yaml
from playwright.sync_api import sync_playwright

from mbmf import two_step
from tests.pipeline.runs import COLUMNS, mbmf, run, table

NAMES = ["<script>alert(1)</script>", "=1+1", "a_b%$"]
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    """Participants, groups and a covariate with awkward names, and every quick option on."""
    folder = tmp_path_factory.mktemp("hostile") / "run"
    folder.mkdir()
    trials = two_step.simulate(15, 100)[COLUMNS]
    number = trials["participant"].str[3:].astype(int)
    trials["participant"] = number.map(dict(enumerate(NAMES, 1))).fillna(trials["participant"])
    trials["group"] = (number % 3).map(dict(enumerate([*NAMES[:2], "$a_b%$"])))
    trials[(number > 3) | (trials["trial"] < 9)].to_csv(folder / "trials.csv", index=False)
    people = pd.DataFrame({"id": trials["participant"].unique(), "$a^{": range(15)})
    people.to_csv(folder / "people.csv", index=False)
    study = {
        "task": "two_step",
        "title": NAMES[0],
        "datasets": {"{odd} $name": {"path": "trials.csv"}},
        "covariates": {"path": "people.csv", "columns": ["$a^{"]},
        "pooled_regression": True,
        "recovery": 20,
        "hierarchical": {"warmup": 20, "draws": 20},
    }
    (folder / "it's $odd; #1.yaml").write_text(yaml.safe_dump(study))
    run(folder, mbmf("run", "it's $odd; #1.yaml"))
    return folder


def check(browser, file):
    page, requests, faults = browser.new_page(viewport={"width": 360, "height": 740}), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: faults.append(message.text))
    page.on("dialog", lambda dialog: faults.append(dialog.message))
    page.goto(file.as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    assert [url for url in requests if not url.startswith("data:")] == [page.url]
    assert faults == []
    assert page.locator("script").count() == 0
    assert page.evaluate("[...document.images].every(i => i.naturalWidth > 0 && i.alt)")
    for link in map(urlsplit, page.evaluate("[...document.links].map(a => a.href)")):
        assert os.path.exists(unquote(link.path))  # noqa: PTH110
        assert not link.fragment or page.locator(f"#{link.fragment}").count() == 1
    assert page.evaluate(OVERFLOW) <= 0

    page.emulate_media(media="print")
    page.set_viewport_size({"width": 700, "height": 1000})  # A4 within its margins
    assert page.evaluate(OVERFLOW) <= 0
    assert page.pdf().startswith(b"%PDF")
    return page.inner_text("body")


def test_every_page(browser, served, without_data):
    pages = [*served[0].glob("results/**/*.html"), *without_data[0].glob("results/**/*.html")]
    assert len(pages) == 8
    for file in pages:
        text = check(browser, file)
        assert ("Every participant here is simulated" in text) == file.parent.name.endswith(
            "ulated"
        )
        assert ("printed numbers" in text) != file.parent.name.endswith("ulated")


def test_users_text_stays_text(browser, hostile):
    (results,) = hostile.glob("results/it*")
    check(browser, hostile / "results/index.html")
    text = check(browser, results / "report.html")
    for words in [*NAMES, "$a^{", "The fit FAILED", "Recovery from simulated", "pooled regression"]:
        assert words in text
    assert "'=1+1" in set(table(hostile, results.name, "exclusions")["participant"])
    latex = (results / "tables/table_1.tex").read_text()
    assert r"\$a\_b\%\$" in latex
    assert "<script>" not in latex + (results / "tables/table_1.md").read_text().replace(r"\<", "")


def test_figures_hold_their_labels_as_plain_text():
    trials = two_step.simulate(4, 60).assign(group="$a_b%$")
    figure = two_step.plot("weights", hybrid_fits=two_step.fit(trials))
    (label,) = figure.axes[0].get_xticklabels()
    assert (label.get_text(), label.get_parse_math()) == ("$a_b%$", False)
    assert "Simulated" in figure.get_suptitle()

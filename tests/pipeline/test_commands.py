"""`mbmf run`, `check` and `init`, from the checkout and installed."""

import subprocess
import sys

import pytest

from mbmf.files import ROOT
from tests.pipeline.runs import mbmf, run, snakemake, table, tables


def test_check_shows_what_was_understood_and_writes_nothing(lab):
    before = set(lab.iterdir())
    output = run(lab, mbmf("check", "controls.csv"))
    for words in ("12 participants", "timeouts", "choice1 is coded 1/2", "transitions are common"):
        assert words in output
    assert set(lab.iterdir()) == before


def test_init_writes_a_study_whose_every_offer_is_valid(lab):
    run(lab, mbmf("init", "controls.csv", "patients.csv"))
    assert "patients (two_step, format table)" in run(lab, mbmf("check", "study.yaml"))
    assert "is there already" in run(lab, mbmf("init", "controls.csv"), succeeds=False)

    lines = (lab / "study.yaml").read_text().splitlines()
    offers = [
        line.replace("# ", "", 1) if ": " in line and line.split()[1].islower() else line
        for line in lines
    ]
    (lab / "study.yaml").write_text("\n".join(offers))
    assert "no column `your_header`" in run(lab, mbmf("check", "study.yaml"), succeeds=False)


def test_two_data_files_of_one_name_keep_their_own_results(lab):
    (lab / "wave2").mkdir()
    (lab / "patients.csv").rename(lab / "wave2/controls.csv")
    for file, study in (("controls.csv", "controls"), ("wave2/controls.csv", "wave2_controls")):
        run(lab, mbmf("run", file, f"results/{study}/tables/coefficients.csv"))
    assert table(lab, "controls", "coefficients")["participant"][0] == "csim1"
    assert "mbmf init" in run(lab, mbmf("run", "controls.csv", "wave2"), succeeds=False)


def edit(file, old, new):
    file.write_text(file.read_text().replace(old, new, 1))


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (
            "lab.yaml",
            "datasets",
            "datsets",
            "lab.yaml: unknown key `datsets`. Did you mean `datasets`?",
        ),
        ("lab.yaml", "{path", "{pth", "under `datasets.controls`: unknown key `pth`"),
        ("lab.yaml", "patients:", "controls:", "`controls` stands twice"),
        ("lab.yaml", "patients.csv", "patient.csv", "patient.csv: there is no such file"),
        (
            "lab.yaml",
            "datasets:",
            "datasets:\n  more: {simulate: {participants: 5}}",
            "a study of their own",
        ),
        (
            "patients.csv",
            "psim1,2,",
            "psim1,1,",
            "patients.csv, participant psim1, row 3: trial 1 is a duplicate",
        ),
    ],
)
def test_bad_input_ends_in_one_message(lab, file, old, new, message):
    edit(lab / file, old, new)
    output = run(lab, mbmf("run", "lab.yaml"), succeeds=False)
    assert message in output
    assert len(output.splitlines()) == 1


def test_snakemake_itself_shows_the_message_once_and_no_traceback(lab):
    (lab / "patients.csv").write_text((lab / "patients.csv").read_text()[:5000] + "\npsim9,1")
    output = run(lab, snakemake("--config", "studies=lab.yaml"), succeeds=False)
    assert output.count("Is the file cut short") == 1
    assert "Traceback" not in output
    output = run(lab, snakemake("--config", "ofline=true"), succeeds=False)
    assert "unknown key `ofline`. Did you mean `offline`?" in output


def test_the_grid_sample_from_its_folder_alone(shared, tmp_path):
    run(tmp_path / "run", mbmf("run", shared / "samples/grid_simulated"))
    ours = table(tmp_path / "run", "grid_simulated", "evidence").set_index(["participant", "model"])
    for line in (shared / "samples/grid_simulated/evidence.csv").read_text().split()[1:]:
        participant, model, lml = line.split(",")
        assert ours["lml"][participant, model] == pytest.approx(float(lml), abs=0.02)


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_installed_outside_the_checkout(lab, undisturbed, tmp_path, origin):
    """The new environment borrows this one's libraries, so that nothing is downloaded."""
    if origin == "git" and not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    python, offline = (
        tmp_path / "venv/bin/python",
        ["--no-deps", "--no-build-isolation", "--no-index"],
    )
    create = ["-m", "venv", "--system-site-packages", "--without-pip", tmp_path / "venv"]
    subprocess.run([sys.executable, *create], check=True)
    package = f"git+{ROOT.as_uri()}"
    if origin == "wheel":
        subprocess.run([python, "-m", "pip", "wheel", *offline, "-w", tmp_path, ROOT], check=True)
        package = next(tmp_path.glob("*.whl"))
    subprocess.run(
        [python, "-m", "pip", "install", "--ignore-installed", *offline, package], check=True
    )

    installed = next(tmp_path.glob("venv/lib/*/site-packages/mbmf"))
    before = {file for file in installed.rglob("*") if "__pycache__" not in file.parts}
    env = {"PYTHONPATH": "", "CMDSTAN": f"{sys.prefix}/bin/cmdstan"}
    command = [tmp_path / "venv/bin/mbmf", "run"]
    assert str(installed) in run(lab, [*command, "lab.yaml", "--verbose"], env=env)
    assert tables(lab) == tables(undisturbed)
    run(
        lab,
        [*command, "luna2023", "results/luna2023/tables/table_1.md", "--config", "offline=true"],
        env=env,
    )
    assert "8.8" in (lab / "results/luna2023/tables/table_1.md").read_text()
    assert {file for file in installed.rglob("*") if "__pycache__" not in file.parts} == before

    nowhere = {"PYTHONPATH": "", "CMDSTAN": "", "HOME": tmp_path}
    output = run(lab, [*command, "controls.csv"], succeeds=False, env=nowhere)
    assert output.count("conda install -c conda-forge cmdstan") == 1
    assert "Traceback" not in output

import sys
from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")
sys.path.insert(0, str(Path(workflow.basedir, "workflow")))

from mbmf.pipeline import run


configfile: Path(workflow.basedir, "config/config.yaml")


CONFIG = run.begin(workflow, config)


include: "workflow/rules/common.smk"
include: "workflow/rules/prepare.smk"
include: "workflow/rules/two_step.smk"
include: "workflow/rules/two_step_options.smk"
include: "workflow/rules/grid.smk"
include: "workflow/rules/exhibits.smk"
include: "workflow/rules/report.smk"


rule all:
    default_target: True
    input:
        [inputs.status_file(source) for source in sorted(WANTED)],
        [work("complete.txt", study) for study in CONFIG.studies if CONFIG.strict],
        [paths.report(study) for study in CONFIG.studies],
        all_products,
        "results/index.html",

CONDA := $(firstword $(foreach tool,micromamba mamba conda,$(if $(shell command -v $(tool)),$(tool))))
RUN := $(CONDA) run $(if $(filter conda,$(CONDA)),--no-capture-output) --prefix ./.conda

.PHONY: all env test lint bench

all: env
	@$(RUN) snakemake --cores all $(ARGS)

test: env
	$(RUN) pytest $(ARGS)

lint: env
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) snakefmt --check Snakefile workflow/rules
	$(RUN) actionlint

bench: env
	$(RUN) python -m benchmarks $(ARGS)

env: .conda/environment.yml
	@$(if $(CONDA),,$(error $(NO_CONDA)))

NO_CONDA := mbmf needs micromamba, mamba or conda on PATH. To get micromamba, see \
	https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html

# The copy is written last, so an interrupted set-up starts again.
.conda/environment.yml: environment.yml
	@$(if $(CONDA),,$(error $(NO_CONDA)))
	rm -rf .conda
	$(CONDA) env create --yes --quiet --prefix ./.conda --file environment.yml
	$(RUN) python -m pip install --quiet --no-deps --no-build-isolation --editable .
	cp environment.yml $@

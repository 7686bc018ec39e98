from mbmf.pipeline.job import main

main(snakemake)  # noqa: F821 (Snakemake defines it)

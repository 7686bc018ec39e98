"""What the Snakemake rules need: paths, plans and the job runner."""

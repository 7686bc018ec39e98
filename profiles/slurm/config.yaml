# Use with --workflow-profile slurm. Downloads and compilation stay on the submitting host.
executor: slurm
jobs: 100
latency-wait: 30
rerun-incomplete: true
nolock: true
scheduler: greedy
default-resources:
  mem_mb: 2000
  runtime: 15

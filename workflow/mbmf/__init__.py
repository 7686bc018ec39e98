"""Model-based and model-free learning in the two-stage and grid-sailing tasks."""

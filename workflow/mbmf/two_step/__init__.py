"""The two-stage task."""

"""The grid-sailing task."""

"""Readers of grid data. They alone know a file format."""

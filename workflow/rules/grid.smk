"""The grid task, from its data to its group tests."""

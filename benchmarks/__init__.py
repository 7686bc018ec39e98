"""Time mbmf against the papers' recipes, and at several sizes. See docs/speed.md."""

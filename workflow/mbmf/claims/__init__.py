"""Set the numbers that a paper prints beside ours, and give each a verdict."""

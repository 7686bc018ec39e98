"""From a file in any format to the one validated trial table."""

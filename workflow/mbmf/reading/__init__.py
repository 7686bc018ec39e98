"""What the readers of both tasks share."""

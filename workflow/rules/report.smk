"""Claims and pages."""

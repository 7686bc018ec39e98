"""Claims, printable tables and pages."""

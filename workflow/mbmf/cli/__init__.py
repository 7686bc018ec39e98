"""The command `mbmf`."""

"""The error that users see as one message, without a traceback."""

PREFIX = "mbmf: "


class MbmfError(Exception):
    """A fault that the user can mend. The message names the place and the cause."""

"""The grid-sailing task."""

import lazy_loader

# The names in `__init__.pyi` load on first use, so that a job imports only what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

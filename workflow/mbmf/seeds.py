"""Independent random streams from one seed."""

import hashlib


def derive(seed: int, *names: object) -> int:
    """A seed that depends only on `seed` and `names`, never on the order in which jobs run."""
    digest = hashlib.sha256(repr([str(part) for part in (seed, *names)]).encode()).digest()
    return int.from_bytes(digest[:4]) >> 1

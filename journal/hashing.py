"""SHA-256 without loading OpenSSL, which would add 3 ms to a command that hashes two short rows."""

import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

try:
    _sha256: Callable[[bytes], Any] = import_module(
        "_sha2" if sys.version_info >= (3, 12) else "_sha256"
    ).sha256
except ImportError:
    from hashlib import sha256 as _sha256


def sha256(data: bytes) -> str:
    return _sha256(data).hexdigest()

"""What the standard library raises for a damaged zip file."""

import zipfile
import zlib
from lzma import LZMAError

DAMAGED_ZIP = (
    zipfile.BadZipFile,
    zlib.error,
    LZMAError,
    EOFError,
    OSError,
    KeyError,
    ValueError,
    RuntimeError,
)

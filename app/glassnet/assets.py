"""Where files are. The page's are inside the package once installed, and at the root in a checkout."""

from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "static").is_dir() else _PACKAGE.parents[1]

STATIC = _ROOT / "static"
TEMPLATES = _ROOT / "templates"


def default_data_dir() -> Path:
    return user_data_path("glassnet", appauthor=False)

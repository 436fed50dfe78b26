"""The page's own files, and the browser libraries that come inside Python packages."""

import gzip
import mimetypes
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from fastapi import APIRouter, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

mimetypes.add_type("text/javascript", ".js")  # the Windows registry may say otherwise

PLOTLY_URL = f"vendor/plotly-{version('plotly')}.js"

router = APIRouter(include_in_schema=False)


def package_folder(name: str) -> Path:
    """Found without importing the package, which would be slow."""
    spec = find_spec(name)
    assert spec is not None
    assert spec.origin is not None
    return Path(spec.origin).parent


class FreshFiles(StaticFiles):
    """The browser checks back each time, so old modules never outlive an upgrade."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


@cache
def _compressed_plotly() -> bytes:
    return gzip.compress((package_folder("plotly") / "package_data" / "plotly.min.js").read_bytes(), 5)


@router.get(f"/{PLOTLY_URL}")
def plotly() -> Response:
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
    return Response(_compressed_plotly(), media_type="text/javascript", headers=headers)

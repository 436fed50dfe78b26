"""Replies that are not built from a model."""

import mimetypes
import re
from typing import Any
from urllib.parse import quote

from fastapi import Response

FILE: dict[int | str, dict[str, Any]] = {200: {"content": {"*/*": {}}, "description": "A file to download"}}


def ready_json(text: str) -> Response:
    """JSON that a compute process has already written."""
    return Response(text, media_type="application/json")


def download(body: bytes, *name_parts: str | None) -> Response:
    name = re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]', "_", "-".join(filter(None, name_parts))).lstrip(". ")
    kind = mimetypes.guess_type(name)[0] if name.endswith((".svg", ".csv")) else "application/octet-stream"
    return Response(
        body,
        media_type=kind,
        headers={"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"},
    )

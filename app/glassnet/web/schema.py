"""OpenAPI entries for bodies that routes pass on unparsed, so that a big one never stalls the sockets."""

from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

_REFERENCE = "#/components/schemas/{model}"
_bodies: list[type[BaseModel]] = []


def json_body(model: type[BaseModel], example: dict[str, Any]) -> dict[str, Any]:
    _bodies.append(model)
    content = {"schema": {"$ref": _REFERENCE.format(model=model.__name__)}, "example": example}
    return {"requestBody": {"required": True, "content": {"application/json": content}}}


class Api(FastAPI):
    def openapi(self) -> dict[str, Any]:
        if not self.openapi_schema:
            _, bodies = models_json_schema(
                [(model, "validation") for model in _bodies], ref_template=_REFERENCE
            )
            super().openapi()["components"]["schemas"].update(bodies["$defs"])
        return super().openapi()

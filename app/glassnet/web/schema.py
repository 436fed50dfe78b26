"""OpenAPI entries for bodies that routes pass on unparsed, so that a big one never stalls the sockets."""

from typing import Any

from pydantic import BaseModel


def json_body(model: type[BaseModel], example: dict[str, Any]) -> dict[str, Any]:
    """The models that it refers to are among the API's components, because replies echo them."""
    schema = model.model_json_schema(ref_template="#/components/schemas/{model}")
    schema.pop("$defs", None)
    return {
        "requestBody": {
            "required": True,
            "content": {"application/json": {"schema": schema, "example": example}},
        }
    }

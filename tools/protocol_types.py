"""Writes the page's types from the server's own definitions: `make types`."""

import json
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from glassnet.data.tables.preview import Preview
from glassnet.export.prediction_sheets import PredictionPreview
from glassnet.lab.commands import Command, Hello
from glassnet.live.replies import Reply
from glassnet.web.routes import datasets, runs, students, sweeps, teacher

TARGET = Path(__file__).parents[1] / "static" / "js" / "protocol.d.ts"
REST = (
    Preview
    | PredictionPreview
    | datasets.StoredTable
    | runs.RunList
    | sweeps.StoredSweep
    | sweeps.SweepProgress
    | students.Me
    | teacher.Rooms
    | teacher.Board
)
ROOTS: dict[str, Any] = {"Command": Command, "Reply": Reply, "Rest": Hello | REST}
PRIMITIVES = {
    "integer": "number",
    "number": "number",
    "string": "string",
    "boolean": "boolean",
    "null": "null",
}


def type_of(schema: dict[str, Any]) -> str:
    if "tsType" in schema:
        return str(schema["tsType"])
    if "$ref" in schema:
        return str(schema["$ref"]).rpartition("/")[2]
    if "const" in schema or "enum" in schema:
        return " | ".join(json.dumps(value) for value in schema.get("enum") or [schema["const"]])
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return " | ".join(dict.fromkeys(map(type_of, options)))
    if "prefixItems" in schema:
        return f"[{', '.join(map(type_of, schema['prefixItems']))}]"
    if "items" in schema:
        return f"Array<{type_of(schema['items'])}>"
    if "properties" in schema:
        fields = (
            f"{name}{'' if name in schema.get('required', ()) else '?'}: {type_of(field)}"
            for name, field in schema["properties"].items()
        )
        return f"{{ {'; '.join(fields)} }}"
    if isinstance(values := schema.get("additionalProperties"), dict):
        return f"Record<string, {type_of(values)}>"
    return PRIMITIVES.get(schema.get("type", ""), "unknown")


def declarations() -> str:
    adapters = [(name, "validation", TypeAdapter(root)) for name, root in ROOTS.items()]
    roots, shared = TypeAdapter.json_schemas(adapters)  # type: ignore[arg-type]
    schemas = {name: schema for (name, _), schema in roots.items()} | shared["$defs"]
    lines = [f"export type {name} = {type_of(schema)};" for name, schema in schemas.items()]
    return "\n".join(["// Written by `make types` from the server's definitions. Do not edit.", *lines, ""])


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8")

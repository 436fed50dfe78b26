"""The base of everything that is read from outside, and the one way to read it."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, model_validator
from pydantic_core import PydanticCustomError

from glassnet.messages import Problem, catalogue

T = TypeVar("T")
_BOUNDS = ("ge", "le", "lt", "max_length", "min_length", "expected")

Seed = Annotated[int, Field(ge=0, lt=2**32)]
Index = Annotated[int, Field(ge=0, lt=2**31)]
Number = Annotated[float, Field(ge=-1e100, le=1e100)]


class Document(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True, use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _name_unknown_fields(cls, given: Any) -> Any:
        if isinstance(given, dict):
            for name in given:
                if name not in cls.model_fields:
                    context = {"name": repr(name).strip("'")[:60], "known": ", ".join(cls.model_fields)}
                    raise PydanticCustomError("unknown_field", "Unknown field {name}", context)
        return given


def read(shape: TypeAdapter[T], source: object) -> T:
    """Validate JSON text or plain Python values, raising a Problem that names the field."""
    try:
        if isinstance(source, str | bytes):
            return shape.validate_json(source)
        return shape.validate_python(source)
    except ValidationError as failure:
        raise problem_from(failure.errors(include_url=False, include_input=False)) from None


def problem_from(errors: Sequence[Mapping[str, Any]]) -> Problem:
    # A union reports once per alternative; the one that got furthest is the one that was meant.
    error = max(errors[:20], key=lambda error: len(error["loc"]))
    path = [str(part)[:60] for part in error["loc"] if not {"[", "-"} & set(str(part))]
    kind, context, field = error["type"], error.get("ctx", {}), ".".join(path) or "JSON"
    if kind == "json_invalid":
        return Problem("not_json", reason=str(context["error"]))
    if kind == "unknown_field":
        return Problem("unknown_field", field=".".join([*path, context["name"]]), known=context["known"])
    if f"problem.field.{kind}" in catalogue():
        bound = next((context[key] for key in _BOUNDS if key in context), "")
        return Problem(f"field.{kind}", field=field, bound=bound)
    return Problem("invalid", field=field, reason=error["msg"][:400])


def assign(document: Any, path: str, value: object) -> None:
    """Set a field of plain JSON by its path, such as `model.hidden.0.units`."""
    *parents, last = path.split(".")
    try:
        for name in parents:
            document = document[int(name)] if isinstance(document, list) else document.setdefault(name, {})
        document[int(last) if isinstance(document, list) else last] = value
    except (AttributeError, IndexError, TypeError, ValueError):
        raise Problem("bad_path", path=path[:100]) from None

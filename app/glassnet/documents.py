"""The base of everything that is read from outside, and the one way to read it."""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, model_validator
from pydantic_core import PydanticCustomError

from glassnet.messages import Problem

T = TypeVar("T")

Seed = Annotated[int, Field(ge=0, lt=2**32)]
Index = Annotated[int, Field(ge=0, lt=2**31)]
Number = Annotated[float, Field(ge=-1e100, le=1e100)]


class Document(BaseModel):
    model_config = ConfigDict(
        extra="forbid", allow_inf_nan=False, frozen=True, use_attribute_docstrings=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _name_unknown_fields(cls, given: Any) -> Any:
        if isinstance(given, dict):
            for name in given:
                if name not in cls.model_fields:
                    context = {"name": str(name)[:60], "known": ", ".join(cls.model_fields)}
                    raise PydanticCustomError("unknown_field", "Unknown field {name}", context)
        return given

    def given(self) -> dict[str, Any]:
        """The fields that were spelled out, as opposed to left at their defaults."""
        return {name: getattr(self, name) for name in self.model_fields_set}


def read(shape: TypeAdapter[T], source: object) -> T:
    """Validate JSON text or plain Python values, raising a Problem that names the field."""
    try:
        if isinstance(source, str | bytes):
            return shape.validate_json(source)
        return shape.validate_python(source)
    except ValidationError as failure:
        raise _first_problem(failure) from None


def _first_problem(failure: ValidationError) -> Problem:
    # A union reports once per alternative; the one that got furthest is the one that was meant.
    errors = failure.errors(include_url=False, include_input=False)[:20]
    error = max(errors, key=lambda error: len(error["loc"]))
    path = [str(part) for part in error["loc"] if not {"[", "-"} & set(str(part))]
    context = error.get("ctx", {})
    if error["type"] == "json_invalid":
        return Problem("not_json", reason=context["error"])
    if error["type"] == "unknown_field":
        return Problem("unknown_field", field=".".join([*path, context["name"]]), known=context["known"])
    return Problem("invalid", field=".".join(path) or "JSON", reason=error["msg"][:400])

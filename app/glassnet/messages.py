"""What Glassnet says to people. A message is a code and values; the catalogue has its words."""

import json
from functools import cache
from typing import Literal

from pydantic import BaseModel

from glassnet.assets import STATIC

Value = str | int | float
Language = Literal["en", "ko"]


@cache
def catalogue(language: Language = "en") -> dict[str, str]:
    words: dict[str, str] = json.loads((STATIC / "locales" / f"{language}.json").read_text(encoding="utf-8"))
    return words


def say(key: str, language: Language = "en", /, **values: Value) -> str:
    text = catalogue(language)[key].format_map({name: _spell(value) for name, value in values.items()})
    return f"{values['where']}: {text}" if "where" in values else text


def _spell(value: Value) -> str:
    if isinstance(value, str):
        return value
    return f"{value:,}" if isinstance(value, int) else f"{value:,.4g}"


class Notice(BaseModel):
    """A message in English, with the code and values that a page needs to translate it."""

    code: str
    message: str
    values: dict[str, Value]


def notice(key: str, /, **values: Value) -> Notice:
    return Notice(code=key, message=say(key, **values), values=values)


class Problem(Exception):
    """Bad input. Its message names the cause and the fix."""

    def __init__(self, code: str, /, **values: Value) -> None:
        super().__init__(code)
        self.code = code
        self.values = values

    def at(self, where: str) -> "Problem":
        """The same problem, saying which part of a document has it."""
        return Problem(self.code, **self.values | {"where": where})

    @property
    def notice(self) -> Notice:
        return notice(f"problem.{self.code}", **self.values)

    def __str__(self) -> str:
        return self.notice.message

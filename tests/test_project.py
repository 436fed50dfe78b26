"""Things that must stay in step with the code."""

import re

from glassnet.limits import Limits
from glassnet.messages import catalogue
from tests.support import ROOT
from tools import protocol_types


def sources(folder, pattern):
    return "\n".join(path.read_text(encoding="utf-8") for path in (ROOT / folder).rglob(pattern))


def test_the_pages_types_are_current():
    assert protocol_types.TARGET.read_text(encoding="utf-8") == protocol_types.declarations(), (
        "run `make types`"
    )


def test_every_message_is_in_the_catalogue_and_every_problem_is_used():
    python, page = sources("app", "*.py"), sources("static/js", "*.js") + sources("templates", "*.html")
    problems = {f"problem.{code}" for code in re.findall(r'Problem\(\s*"(\w+)"', python)}
    named = set(re.findall(r"""\b(?:t|say|notice)\(\s*["']([\w.]+)["']\s*[,)]""", python + page))
    assert named - set(catalogue()) == set()
    assert problems == {key for key in catalogue() if key.startswith("problem.") and key.count(".") == 1}


def test_templates_hold_no_words_of_their_own():
    text = re.sub(
        r"\{#.*?#\}|\{%.*?%\}|\{\{.*?\}\}|<.*?>", " ", sources("templates", "*.html"), flags=re.DOTALL
    )
    assert set(re.findall(r"[A-Za-z]{2,}", text)) == {"Glassnet", "API"}


def test_every_message_has_a_korean_one_with_the_same_values():
    english, korean = catalogue("en"), catalogue("ko")
    assert english.keys() == korean.keys()
    for key, text in english.items():
        assert set(re.findall(r"\{\w+\}", text)) == set(re.findall(r"\{\w+\}", korean[key])), key
        is_a_sentence = len(re.findall(r"[a-z]{3,}", re.sub(r"\{\w+\}", "", text))) > 2
        assert re.search("[가-힣]", korean[key]) or not is_a_sentence, key


def test_every_limit_is_documented_with_its_default():
    table = (ROOT / "docs" / "running.md").read_text(encoding="utf-8")
    for name, field in Limits.model_fields.items():
        assert f"| `GLASSNET_{name.upper()}` | {field.default:,} |" in table

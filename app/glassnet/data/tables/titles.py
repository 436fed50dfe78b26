"""What a column's title suggests about it."""

import re


def _words(title: str) -> str:
    """`StudentNumber`, `student_number` and `Student number.` all as `student number`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title)
    return " ".join(re.findall(r"[^\W_]+|#", spaced.casefold()))


_INDIVIDUAL = (
    "student|pupil|person|participant|respondent|subject|patient|passenger|customer|user|member|employee"
    "|case|record|obs|observation|sample|entry|item|order|ticket|roll|serial|matric|matrikel|학생"
)
_IDENTIFIER = re.compile(
    r"(.* )?(id|no|nr|idx|#)|id .*|num|number|index|row|key|row ?names?|unnamed.*"
    rf"|({_INDIVIDUAL}) ?(id|no|nr|num|number|nummer|code)?"
    r"|.*(번호|番号|编号)|학번|순번|연번|学号|序号|номер"
)
_NUMBERING = re.compile(r".* (num|number|index|row|key)")  # a seat number, but also an air quality index
_QUANTITY = re.compile(
    r"[a-z]\d?|(.* )?(time|second|minute|hour|day|week|month|year|age|step|dose|size|length|distance|temp"
    r"|temperature|speed|level|input|tag|jahr|일|일차|시간|나이|연도)s?( .*)?"
)
_DATE = re.compile(r"(.* )?(date|datum|timestamp|dob|날짜|일자|생년월일)|date of .*")
_CLASSES = re.compile(
    r"(.* )?(label|class|digit|category|type|kind|species|group|cluster|code|분류|종류|레이블)"
)
_TARGET = re.compile(
    r"y|target|label|class|digit|result|outcome|output|answer|response|species|kind|diagnosis|survived|passed"
    r"|grade|score|price|결과|정답|레이블|ergebnis"
)
_COUNT = re.compile(
    r"(n|num|nb|number of|no of) .*|(.* )?(count|total|quantity|amount|age|price|visits|children|goals|days"
    r"|hours|years|sales|absences|errors|calls|claims|accidents)|.*(횟수|개수|건수)"
)
_POSTCODE = re.compile(r"(.* )?(zip|zip ?code|post(al)? ?code|plz|우편번호)")
_REMARKS = re.compile(r"(.* )?(notes?|comments?|remarks?|memo|비고|메모|kommentar|bemerkung(en)?)")


def names_an_identifier(title: str) -> bool:
    return bool(_IDENTIFIER.fullmatch(_words(title)))


def could_name_an_identifier(title: str) -> bool:
    return names_an_identifier(title) or bool(_NUMBERING.fullmatch(_words(title)))


def names_a_quantity(title: str) -> bool:
    return bool(_QUANTITY.fullmatch(_words(title)))


def names_a_date(title: str) -> bool:
    return bool(_DATE.fullmatch(_words(title)))


def names_classes(title: str) -> bool:
    return bool(_CLASSES.fullmatch(_words(title)))


def names_a_target(title: str) -> bool:
    return bool(_TARGET.fullmatch(_words(title)))


def names_a_count(title: str) -> bool:
    return bool(_COUNT.fullmatch(_words(title)))


def names_a_postcode(title: str) -> bool:
    return bool(_POSTCODE.fullmatch(_words(title)))


def share_a_word(one: str, other: str) -> bool:
    return bool(set(_words(one).split()) & set(_words(other).split()))


def names_remarks(title: str) -> bool:
    return bool(_REMARKS.fullmatch(_words(title)))

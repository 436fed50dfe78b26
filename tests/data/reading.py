"""Shorthand for making and reading tables."""

import io

import openpyxl

from glassnet.data.tables.choices import Choices
from glassnet.data.tables.reader import read_table

CLEAN = "a,b,kind\n1.5,20,x\n2.5,10,y\n3.5,40,x\n4.5,30,y\n5.5,60,x\n6.5,50,y\n"


def read(content, **choices):
    return read_table(content if isinstance(content, bytes) else content.encode(), "t", Choices(**choices))


def codes(summary):
    return [note.code.removeprefix("table.") for note in summary.notes]


def workbook(**sheets):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()

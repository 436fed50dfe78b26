"""Users' tables.

`reader` takes a file through `sheets` (rows of text), `layout` (the header and the columns), `roles`
(what each column is for) and then `numbers` or `labels`. `cells` says what a single cell means.
"""

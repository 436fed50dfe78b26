"""Users' tables. `reader` joins `sheets` (cells), `layout` (header and rows) and `columns` (types)."""

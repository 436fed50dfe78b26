"""SQLite: owned documents and their binary parts. It knows nothing of what they mean."""

"""Taking a run away: as a run file, a NumPy script, ONNX, CSV or pictures."""

"""What runs in the browser's worker. `calls.py` lists all that the app can ask."""

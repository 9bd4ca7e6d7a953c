"""The ways to cut a period's games into steps. `engine/modes.py` applies them."""

MODES = ("simultaneous", "sequential", "per-event")

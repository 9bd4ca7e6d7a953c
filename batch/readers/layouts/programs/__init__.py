"""The JSON that pairing and league programs write."""

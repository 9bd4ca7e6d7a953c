"""The stored format of published lists."""

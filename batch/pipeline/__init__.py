"""The stages in their order: read, identify, check, rate."""

"""Who differs from a published list, and why."""

"""The rating officer's decisions, and what each does."""

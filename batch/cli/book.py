import click


@click.group()
def book() -> None:
    """Keep a rating book."""

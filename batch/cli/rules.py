"""`elobatch rules`."""

import click


@click.command()
@click.argument("name", required=False)
def rules(name: str | None) -> None:
    """List the rule sets, or print one as TOML to copy and edit."""
    from batch.cli.terminal import Align, show_table
    from batch.rules.load import preset_text, preset_values

    if name:
        click.echo(preset_text(name), nl=False)
        return
    rows = [[preset, values["mode"], values["description"]] for preset, values in preset_values().items()]
    show_table([("name", Align.LEFT), ("mode", Align.LEFT), ("", Align.LEFT)], rows)

"""`elobatch rules`."""

import click


@click.command()
@click.argument("name", required=False)
def rules(name: str | None) -> None:
    """List the rule sets, or print one as TOML to copy and edit."""
    import tomllib

    from batch.cli.terminal import Align, show_table
    from batch.rules.load import PRESETS, preset_text

    if name:
        click.echo(preset_text(name), nl=False)
        return
    rows = []
    for preset in PRESETS:
        values = tomllib.loads(preset_text(preset))
        rows.append([preset, values["mode"], values["description"]])
    show_table([("name", Align.LEFT), ("mode", Align.LEFT), ("", Align.LEFT)], rows)

import click


@click.command()
@click.argument("name", required=False)
def rules(name: str | None) -> None:
    """List the rule sets, or print one as TOML to copy and edit."""
    import tomllib

    from batch.cli.terminal import show_table
    from batch.rules.load import PRESETS, preset_text

    if name:
        click.echo(preset_text(name), nl=False)
        return
    presets = {preset: tomllib.loads(preset_text(preset)) for preset in PRESETS}
    show_table(
        ["name", "mode", ""],
        [[key, each["mode"], each["description"]] for key, each in presets.items()],
        "lll",
    )

"""The `crownlands` command. Each command imports what it needs, so that all start quickly."""

from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

RecordPath = Annotated[Path, typer.Argument(metavar="RECORD", help="A record: a JSON file.")]
Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[
    int | None,
    typer.Option(min=0, max=65535, help="By default 8765; 0 takes any free port."),
]
Database = Annotated[
    str | None,
    typer.Option(
        "--db", metavar="URL", help="A SQLAlchemy URL. By default, SQLite in your data folder."
    ),
]


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    port: Port = None,
    db: Database = None,
    show_version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Tabletop realm games. With no command, serve on this computer and open the browser."""
    if show_version:
        typer.echo(f"crownlands {version('crownlands')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from crownlands.cli.serving import serve

        serve("127.0.0.1", port, db, workers=1, browse=True)
    elif port is not None or db is not None:
        raise typer.BadParameter(f"Give --port and --db after {context.invoked_subcommand!r}.")


@app.command("serve")
def serve_command(
    host: Host = "127.0.0.1",
    port: Port = None,
    db: Database = None,
    workers: Annotated[int, typer.Option(min=1, max=64, help="Server processes.")] = 1,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Where a proxy offers this server.")
    ] = None,
) -> None:
    """Serve the games, without opening a browser."""
    from crownlands.cli.serving import serve

    serve(host, port, db, workers, browse=False, public_url=public_url)


@app.command("replay")
def replay_command(
    record: RecordPath,
    as_json: Annotated[bool, typer.Option("--json", help="Print the final state.")] = False,
    seat: Annotated[
        str | None, typer.Option("--as", metavar="SEAT", help="Only what this seat may see.")
    ] = None,
) -> None:
    """Tell the story of a recorded game."""
    from crownlands.cli.records import tell_story

    tell_story(record, as_json, seat)


@app.command("verify")
def verify_command(record: RecordPath) -> None:
    """Check that a finished game's dice were not altered."""
    from crownlands.cli.records import check_dice

    check_dice(record)


def main() -> None:
    app(prog_name="crownlands")

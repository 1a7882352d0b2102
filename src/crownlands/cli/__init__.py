"""The `crownlands` command. Each command imports what it needs, so that all start quickly."""

import gc
import sys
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
PublicUrl = Annotated[
    str | None, typer.Option(metavar="URL", help="Where players reach the server, as by a proxy.")
]
OwnBots = Annotated[
    list[str] | None,
    typer.Option("--bot", metavar="MODULE:CLASS", help="Let tables seat a bot of your own."),
]
BackupPath = Annotated[Path, typer.Argument(metavar="FILE", help="A backup: one SQLite file.")]


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    port: Port = None,
    db: Database = None,
    bot: OwnBots = None,
    show_version: Annotated[
        bool, typer.Option("--version", help="Show the version and the build.")
    ] = False,
) -> None:
    """Tabletop realm games. With no command, serve on this computer and open the browser."""
    if show_version:
        _show_version()
        raise typer.Exit
    if context.invoked_subcommand is None:
        from crownlands.cli.server.serving import serve

        serve("127.0.0.1", port, db, workers=1, browse=True, bots=bot or ())
    elif port is not None or db is not None or bot:
        options = "--bot" if bot else "--port and --db"
        raise typer.BadParameter(f"Give {options} after {context.invoked_subcommand!r}.")


@app.command("serve")
def serve_command(
    host: Host = "127.0.0.1",
    port: Port = None,
    db: Database = None,
    workers: Annotated[int, typer.Option(min=1, max=64, help="Server processes.")] = 1,
    public_url: PublicUrl = None,
    limit: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="Change a limit on visitors, as in streams=200."),
    ] = None,
    bot: OwnBots = None,
    alert_host: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="Let alerts go to this host too, such as your own ntfy."),
    ] = None,
    smtp: Annotated[
        str | None,
        typer.Option(metavar="URL", envvar="CROWNLANDS_SMTP", help="A mail server, for alerts."),
    ] = None,
    mail_from: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", envvar="CROWNLANDS_MAIL_FROM", help="Their sender."),
    ] = None,
) -> None:
    """Serve the games, without opening a browser."""
    from crownlands.alerts.policy import read_policy
    from crownlands.cli.output import refusing
    from crownlands.cli.server.serving import serve
    from crownlands.core.errors import InvalidRecord

    with refusing(InvalidRecord):
        alerts = read_policy(alert_host or [], smtp, mail_from)
    serve(
        host,
        port,
        db,
        workers,
        browse=False,
        public_url=public_url,
        limits=limit or (),
        bots=bot or (),
        alerts=alerts,
    )


@app.command("backup")
def backup_command(file: BackupPath, db: Database = None) -> None:
    """Copy every saved game to a new file. The server may be running."""
    from crownlands.cli.server.hosting import back_up

    back_up(file, db)


@app.command("restore")
def restore_command(file: BackupPath, db: Database = None) -> None:
    """Put a backup's games into a database that has none."""
    from crownlands.cli.server.hosting import restore

    restore(file, db)


@app.command("tables")
def tables_command(
    db: Database = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print them as JSON.")] = False,
) -> None:
    """List the saved tables, the last played first."""
    from crownlands.cli.server.hosting import list_tables

    list_tables(db, as_json)


@app.command("recover")
def recover_command(
    table: Annotated[str, typer.Argument(metavar="TABLE", help="An id from `crownlands tables`.")],
    db: Database = None,
    public_url: PublicUrl = None,
) -> None:
    """Print a new host link for a table. Its earlier host links stop working."""
    from crownlands.cli.server.hosting import recover

    recover(table, db, public_url)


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
    """Check a finished game's rolls against its dice secret."""
    from crownlands.cli.records import check_dice

    check_dice(record)


@app.command("watch")
def watch_command(record: RecordPath, port: Port = None, db: Database = None) -> None:
    """Add a recorded game to your saved ones, and open its replay in the browser."""
    from crownlands.cli.server.serving import watch

    watch(record, port, db)


GameName = Annotated[
    str, typer.Argument(metavar="GAME", help="As in colonise, nanoregent or regency.")
]
Players = Annotated[int | None, typer.Option(help="By default 2, or one for each bot.")]
Maps = Annotated[
    str | None, typer.Option(metavar="A,B", help="Names or files, played in turn, or `all`.")
]
Bots = Annotated[
    str, typer.Option(metavar="A,B", help="Names, or module:Class. The last fills the other seats.")
]
Ruleset = Annotated[str | None, typer.Option(metavar="FILE|PRESET", help="The rules to play by.")]
Changes = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change a rule, as in start.gold=12."),
]
Seed = Annotated[int, typer.Option(min=-(2**62), max=2**62, help="The same seed, the same games.")]
Jobs = Annotated[int | None, typer.Option(min=1, max=256, help="Processes. By default, all cores.")]
ScenarioSource = Annotated[
    str | None,
    typer.Option(
        metavar="NAME|FILE",
        help="`crownlands scenarios` lists the names. Its own bots keep their seats.",
    ),
]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on a Dask scheduler.")]


@app.command("play")
def play_command(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="With none, choose from a list.")
    ] = None,
    table: Annotated[
        str | None, typer.Option(metavar="ID", help="Go on with a saved table, or `latest`.")
    ] = None,
    seats: Annotated[
        str, typer.Option(metavar="A,B=BOT", help="In turn order: people here, bots, or C=gm.")
    ] = "",
    bots: Annotated[
        str, typer.Option(metavar="A,B", help="Rivals to add: levels, styles or module:Class.")
    ] = "",
    players: Annotated[
        int | None, typer.Option(min=1, max=100, help="Add bots up to so many seats.")
    ] = None,
    rules: Ruleset = None,
    changes: Changes = None,
    map: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE", help="Or random:PROVINCES:SEED, or fair:SEATS:PROVINCES:SEED."
        ),
    ] = None,
    scenario: ScenarioSource = None,
    watcher: Annotated[bool, typer.Option("--watcher", help="Type in real dice.")] = False,
    gm: Annotated[bool, typer.Option("--gm", help="Seat a game master here.")] = False,
    plain: Annotated[
        bool, typer.Option("--plain", help="Sentences instead of tables, for a screen reader.")
    ] = False,
    db: Database = None,
) -> None:
    """Play in this terminal, against the computer or at one keyboard."""
    from crownlands.cli.playing import play
    from crownlands.terminal.starting import PlayOptions

    wishes = PlayOptions(seats, bots, players, rules, tuple(changes or ()), map, watcher, gm)
    play(game, table, wishes, db, plain, scenario)


@app.command("scenarios")
def scenarios_command(
    as_json: Annotated[bool, typer.Option("--json", help="With each one's whole record.")] = False,
) -> None:
    """List the lessons, campaign, settings and puzzles that ship."""
    from crownlands.cli.scenarios import list_scenarios

    list_scenarios(as_json)


@app.command("map")
def map_command(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE",
            help="GeoJSON, a JSON table of neighbours or a CSV of borders. "
            "Or an island's name, as in fair:3:19:7.",
        ),
    ],
    name_by: Annotated[
        str | None,
        typer.Option(metavar="PROPERTY", help="The GeoJSON property that names Provinces."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the map. By default it is printed.")
    ] = None,
) -> None:
    """Turn a map of another kind into ours."""
    from crownlands.cli.maps import convert_map

    convert_map(file, name_by, out)


@app.command("review")
def review_command(
    record: RecordPath,
    seat: Annotated[
        str | None, typer.Option("--as", metavar="SEAT", help="Only this seat's turns.")
    ] = None,
) -> None:
    """Name the costliest turns of a finished game, and what `hard` would have done."""
    from crownlands.cli.review import print_review

    print_review(record, seat)


Varied = Annotated[
    list[str] | None,
    typer.Option(metavar="KEY=V1,V2", help="Compare values, or with rules=A,B whole rulesets."),
]
StartRecord = Annotated[
    Path | None, typer.Option("--from", metavar="RECORD", help="Go on from a recorded game.")
]
StartMove = Annotated[
    int | None, typer.Option(metavar="MOVE", help="After this many of its moves.")
]
FiguresAsJson = Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")]
Report = Annotated[Path | None, typer.Option(metavar="FILE", help="Write a web page.")]
Csv = Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row a game.")]
Records = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="Write a few games that are worth watching.")
]
JsonLines = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write every game's record, as JSON Lines.")
]


@app.command("playtest")
def playtest_command(
    game: GameName,
    games: Annotated[int, typer.Option(min=1, max=10**7, help="For each ruleset.")] = 200,
    players: Players = None,
    map: Maps = None,
    bots: Bots = "",
    rules: Ruleset = None,
    changes: Changes = None,
    vary: Varied = None,
    record: StartRecord = None,
    at: StartMove = None,
    scenario: ScenarioSource = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    cluster: Cluster = None,
    as_json: FiguresAsJson = False,
    report: Report = None,
    csv: Csv = None,
    records: Records = None,
    jsonl: JsonLines = None,
) -> None:
    """Play many games between bots, and say what they show."""
    from crownlands.cli.lab.playtest_options import PlaytestOptions
    from crownlands.cli.lab.playtests import Outputs, Run, playtest

    wanted = PlaytestOptions(
        game, players, map, bots, rules, changes or [], seed, record, at, scenario
    )
    outputs = Outputs(as_json, report, csv, records, jsonl)
    playtest(Run(wanted, vary or [], games, jobs, cluster, outputs))


@app.command("tournament")
def tournament_command(
    game: GameName,
    bots: Annotated[
        str, typer.Option(metavar="A,B,C", help="Two or more, by name or as module:Class.")
    ] = "",
    games: Annotated[int, typer.Option(min=1, max=10**7, help="For each pairing.")] = 60,
    players: Annotated[
        int | None, typer.Option(help="By default 2. A pairing's bots take the sides alternately.")
    ] = None,
    map: Maps = None,
    rules: Ruleset = None,
    changes: Changes = None,
    vary: Varied = None,
    record: StartRecord = None,
    at: StartMove = None,
    scenario: ScenarioSource = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    cluster: Cluster = None,
    as_json: FiguresAsJson = False,
    report: Report = None,
    csv: Csv = None,
    records: Records = None,
    jsonl: JsonLines = None,
) -> None:
    """Play each of several bots against every other, and rate them."""
    from crownlands.cli.lab.playtest_options import PlaytestOptions
    from crownlands.cli.lab.playtests import Outputs, Run, tournament

    wanted = PlaytestOptions(
        game, players, map, bots, rules, changes or [], seed, record, at, scenario
    )
    outputs = Outputs(as_json, report, csv, records, jsonl)
    tournament(Run(wanted, vary or [], games, jobs, cluster, outputs))


@app.command("tune")
def tune_command(
    game: GameName,
    search: Annotated[
        list[str], typer.Option(metavar="KEY=LOW..HIGH", help="A value to search; or KEY=A,B,C.")
    ],
    aim: Annotated[
        list[str],
        typer.Option(
            help="even, factions, length=N, or a share: wins:BOT=0.6, victory:NAME=0.3, "
            "half_time=0.7, comebacks=0.2 or settled=0.5."
        ),
    ],
    trials: Annotated[int, typer.Option(min=1, max=10**4, help="The most rulesets to try.")] = 20,
    games: Annotated[int, typer.Option(min=1, max=10**6, help="For each trial.")] = 200,
    confirm: Annotated[
        int | None,
        typer.Option(min=1, max=10**7, help="Games on fresh seeds. By default 4 times --games."),
    ] = None,
    players: Players = None,
    map: Maps = None,
    bots: Bots = "",
    rules: Ruleset = None,
    changes: Changes = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    cluster: Cluster = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the ruleset.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Search some of the rules' values for those that meet your aims."""
    from crownlands.cli.lab.playtest_options import PlaytestOptions
    from crownlands.cli.lab.tuning import Effort, tune

    wanted = PlaytestOptions(game, players, map, bots, rules, changes or [], seed, None, None)
    effort = Effort(trials, games, confirm or 4 * games, jobs, cluster)
    tune(wanted, search, aim, effort, out, as_json)


@app.command("puzzles")
def puzzles_command(
    prove: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="Prove this one, and mine none.")
    ] = None,
    game: Annotated[str, typer.Option(help="Whose puzzles to mine.")] = "colonise",
    games: Annotated[int, typer.Option(min=1, max=10**6, help="Bot games to mine.")] = 10,
    seed: Seed = 0,
    out: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write a scenario file for each.")
    ] = None,
    limit: Annotated[
        int, typer.Option(min=1, max=10**6, help="The most positions that one proof may visit.")
    ] = 20_000,
) -> None:
    """Mine puzzles from bot games and prove each by search, or prove one."""
    from crownlands.cli.puzzles import mine, prove_one

    if prove is None:
        mine(game, games, seed, limit, out)
    else:
        prove_one(prove, limit)


def _show_version() -> None:
    from importlib.metadata import version
    from importlib.util import find_spec

    found = find_spec("crownlands.core.match")
    build = "plain Python" if found and str(found.origin).endswith(".py") else "compiled"
    typer.echo(f"crownlands {version('crownlands')} ({build})")


def main() -> None:
    # A long game is a million objects, which by default are searched for garbage over and over.
    gc.set_threshold(25_000)
    # To read any option, Typer loads Pydantic, which would double the time that this takes.
    if sys.argv[1:] == ["--version"]:
        _show_version()
    else:
        app(prog_name="crownlands")

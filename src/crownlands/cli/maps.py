"""`crownlands map`: turning a map of another kind into ours."""

from pathlib import Path

import typer

from crownlands import catalog, files
from crownlands.atlas.importing.result import Imported
from crownlands.cli.lab.output_files import check_writable, writing
from crownlands.cli.output import refusing, say
from crownlands.core.errors import InvalidRecord
from crownlands.core.prose import counted


def convert_map(source: str, name_by: str | None, out: Path | None) -> None:
    """Print or write the map of a file, or of an island's name. All else goes to standard error."""
    with refusing(InvalidRecord):
        check_writable([out], [source])
        if files.is_path(source, "map"):
            imported = files.import_map_file(source, name_by)
        else:
            imported = Imported(catalog.board(source))
        board = imported.board
        if imported.notes:
            say(*imported.notes, error=True)
        if out is None:
            # Escapes mean the same to any reader, whatever the terminal's encoding.
            typer.echo(files.map_text(board, ascii_only=True), nl=False)
            return
        with writing(out):
            out.write_text(files.map_text(board), "utf-8")
    size = f"{counted(len(board.provinces), 'Province')}, {counted(len(board.borders), 'border')}"
    say(f"Wrote {out}: {size}.", error=True)

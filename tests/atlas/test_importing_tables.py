"""Maps from a CSV of borders or a JSON table of neighbours, as people save them."""

import json
import logging

import pytest
from typer.testing import CliRunner

import crownlands
from crownlands import InvalidRecord, files
from crownlands.cli import app

BORDERS = (("Ash", "Elm"), ("Ash", "Oak"), ("Elm", "Oak"), ("Oak", "Yew"))
PAIRS = "Ash,Elm\nAsh,Oak\nElm,Oak\nOak,Yew\n"
MATRIX = ",Ash,Elm,Oak,Yew\nAsh,0,1,1,0\nElm,1,0,1,0\nOak,1,1,0,1\nYew,0,0,1,0\n"
TABLE = {"Ash": ["Elm", "Oak"], "Elm": ["Ash", "Oak"], "Oak": ["Ash", "Elm", "Yew"], "Yew": ["Oak"]}


def imported(content):
    text = content if isinstance(content, str) else json.dumps(content)
    return files.import_map(text.encode())


def each_line(form, text=PAIRS):
    return "".join(form.format(line, n) + "\n" for n, line in enumerate(text.split(), 1))


SAVED_AS = {
    "no header": PAIRS,
    "a header": "FROM,To\n" + PAIRS,
    "letters for a header": "A,B\n" + PAIRS,
    "a header in German": "Gebiet;Nachbar\n" + PAIRS.replace(",", ";"),
    "a header twice": f"Land,Voisin\n{PAIRS}Land,Voisin\nYew,Oak\n",
    "tabs, a mark and CRLF": "\ufeff" + PAIRS.replace(",", "\t").replace("\n", "\r\n"),
    "Excel's sep": "sep=;\n" + PAIRS.replace(",", ";"),
    "a title": "Our world, as of 1204\n,\nProvince 1,Province 2\n\n" + PAIRS,
    "a title and no header": "Our world,\n" + PAIRS,
    "a comment and a total": f"# Drawn in spring\n{PAIRS}Total,4\n",
    "a margin": ",\n,from,to\n" + each_line(",{0},"),
    "quotes and padding": each_line('"{0}" ').replace(",", '" ,  "'),
    "other letter case": PAIRS + "elm,ASH\n",
    "more columns": "id,from,to,river\n" + each_line("{1},{0},river"),
    "more columns and no header": each_line("{1},{0},road,2.5"),
    "a kind of border": "from,to,border\n" + each_line("{0},river"),
    "a data frame's numbers": ",0,1\n" + each_line("{1},{0}"),
    "numbered neighbours": "Region,Name,Neighbour 1,Neighbour 2\nN,Ash,Elm,Oak\nS,Oak,Elm,Yew\n",
    "merged cells": "Province,Neighbour\nAsh,Elm\n,Oak\nOak,Elm\n,Yew\n",
    "neighbours across": "Ash,Elm,Oak\nElm,Ash,Oak\nOak,Ash,Elm,Yew\nYew,Oak\n",
    "across, under one heading": "Name,Neighbours\nAsh,Elm,Oak\nOak,Elm,Yew\n",
    "neighbours in a cell": 'Region,Terrain,Borders\nAsh,wood,"Elm, Oak"\nOak,fen,Elm;Yew\n',
    "lists after semicolons": "Ash;Elm, Oak\nOak;Elm, Yew\n",
    "lists from a data frame": "name,adjacent\nOak,\"['Ash', 'Elm', 'Yew']\"\nAsh,['Elm']\nYew,[]",
    "a matrix": MATRIX,
    "a matrix with a title and totals": "Borders\nName" + each_line("{0},1{1}", MATRIX),
    "a matrix with no corner": MATRIX[1:],
    "a matrix with no side": "Ash,Elm,Oak,Yew\n0,1,1,0\n1,0,1,0\n1,1,0,1\n0,0,1,0\n",
    "a triangle of crosses": ";ASH;ELM;OAK;YEW\nAsh;-;x;x\nElm;;-;x\nOak;;;-;X\nYew;;;;-\n",
    "a table": TABLE,
    "a table under a key": {"name": "Wood", "neighbours": TABLE},
    "a table of details": {name: {"Neighbors": near, "size": 3} for name, near in TABLE.items()},
    "a table of text": {name: ", ".join(near) for name, near in TABLE.items()},
    "a list of Provinces": [{"name": name, "borders": near} for name, near in TABLE.items()],
    "a list of pairs": BORDERS,
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_the_same_borders_make_the_same_map_however_they_were_saved(way):
    assert imported(SAVED_AS[way]).board.borders == BORDERS


@pytest.mark.parametrize(
    ("content", "provinces"),
    [
        ("a,b\nb,c\n", "a/b/c"),
        ("Ash,Elm\n", "Ash/Elm"),
        ("1,2,3\n2,1,3\n3,1,2\n", "1/2/3"),
        ("x,y,z\ny,x\nz,x\n", "x/y/z"),
        (",1,2,3\n1,0,1,0\n2,1,0,1\n3,0,1,0\n", "1/2/3"),
        ('from,to\nOak,"Elm, Lower"\nOak,Elm\n', "Elm/Elm, Lower/Oak"),
        ("County,Borders\nLothian,Borders\nLothian,Fife\n", "Borders/Fife/Lothian"),
        ({"Borders": ["Lothian"], "Lothian": ["Borders"]}, "Borders/Lothian"),
        ({"1": [2], "2": [1]}, "1/2"),
    ],
)
def test_a_name_that_looks_like_something_else_is_a_province(content, provinces):
    assert "/".join(imported(content).board.provinces) == provinces


@pytest.mark.parametrize(
    ("content", "note"),
    [
        (TABLE | {"Yew": []}, "Joined both ways 1 border that only one side lists: 'Oak' to 'Yew'"),
        (TABLE | {"Yew": ["Oak", "Oka"]}, "each neighbour that has no entry: 'Oka'"),
        (TABLE | {"Yew": ["Oak", "Yew"]}, "border with itself: 'Yew'"),
        (PAIRS + "elm,Yew\n", "reading 'elm' as 'Elm'"),
        ("Gebiet,Nachbar\n" + PAIRS, "Took line 1 for a header: 'Gebiet' and 'Nachbar'"),
        ("Iceland\n" + PAIRS, "Passed over line 1 ('Iceland')"),
        ("from,to,km\n" + each_line("{0},{1}"), "Passed over the column 'km'"),
    ],
)
def test_whatever_was_mended_or_left_out_is_noted(content, note):
    [told] = imported(content).notes
    assert note in told


@pytest.mark.parametrize("content", [PAIRS, "from,to\n" + PAIRS, MATRIX, TABLE])
def test_a_clean_file_needs_no_note(content):
    assert imported(content).notes == ()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TABLE | {"Fir": []}, "'Fir' is cut off from 'Ash'"),
        (PAIRS + "Fir,Box\n", "'Box' and 'Fir' are cut off"),
        ("Ash,Elm\nOak,Yew\n", "no name in line 1 comes up again"),
        ("Ash,Elm,river\nElm,Oak,road\n", "not clear whether 'river', in line 1"),
        ('Ash,Elm\nElm,"Oak\nOak,Yew\n', "Line 2 of the map has a cell that does not end"),
        ("from,to\n", "a header, but no borders"),
        ("Ash Elm\nElm Oak\n", "No line of the map has two names"),
        ("0,1,0\n1,0,1\n0,1,0\n", "The matrix has no names"),
        (MATRIX.replace("Elm,1", "Elm,?"), "Line 3 of the matrix has '?'"),
        (TABLE | {"Yew": 3}, "gives 'Yew' a number, not a list"),
        (TABLE | {"Yew": [None]}, "has null where a Province’s name should be"),
        ("a,b\n" * 200_000, "the limit is 300,000 cells"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_file_that_is_faulty_or_in_doubt_gets_one_clear_message(content, cause):
    with pytest.raises(InvalidRecord) as refusal:
        imported(content)
    assert cause in str(refusal.value)


def test_python_takes_these_as_a_map_but_a_record_holds_only_ours(tmp_path, caplog):
    (path := tmp_path / "borders.csv").write_text("Our world\n" + PAIRS)
    with caplog.at_level(logging.WARNING):
        records = [crownlands.new_match("colonise", map=each).record() for each in (path, TABLE)]

    assert records[0]["map"] == records[1]["map"] == {"borders": [*map(list, BORDERS)]}
    assert caplog.messages == ["Passed over line 1 ('Our world'), as a title or a remark."]
    with pytest.raises(InvalidRecord, match="unknown key 'Ash'"):
        crownlands.load(records[0] | {"map": TABLE})


def test_the_command_prints_only_the_map_and_never_writes_over_its_source(tmp_path):
    (path := tmp_path / "borders.csv").write_text("Our world\n" + PAIRS)
    out = tmp_path / "map.json"

    printed = CliRunner().invoke(app, ["map", str(path)])
    written = CliRunner().invoke(app, ["map", str(path), "--out", str(out)])
    refused = CliRunner().invoke(app, ["map", str(path), "--out", str(path)])

    assert json.loads(printed.stdout) == {"format": 1, "borders": [*map(list, BORDERS)]}
    assert "Our world" in printed.stderr
    assert (written.stdout, out.read_text()) == ("", printed.stdout)
    assert (refused.exit_code, path.read_text()) == (2, "Our world\n" + PAIRS)

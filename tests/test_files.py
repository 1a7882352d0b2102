import json
import re
from functools import partial

import pytest

import crownlands
from crownlands import InvalidRecord
from tests.core.samples import FILES, SAMPLES, opened, record, text

each_file = pytest.mark.parametrize("what", FILES)


@pytest.fixture
def read(tmp_path):
    def read(what, content):
        path = tmp_path / FILES[what]
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return opened(what, path)

    return read


def complaint(open_it, *arguments):
    with pytest.raises(InvalidRecord) as refusal:
        open_it(*arguments)
    message = str(refusal.value)
    assert message.isprintable()
    assert len(message) < 400
    return message


def capitals(sample):
    keys = r"format|game|seats|rules|moves|dice|by|do|province|borders|name|cost|start|gold"
    return re.sub(rf'\b({keys})\b(?="?(:| =)|\])', lambda key: key[0].upper(), sample)


def encoded(encoding, mark, sample):
    return (mark + sample).encode(encoding)


SAVED_AS = {
    "BOM": lambda sample: sample.encode("utf-8-sig"),
    "UTF-16": lambda sample: sample.encode("utf-16"),
    "UTF-32": lambda sample: sample.encode("utf-32"),
    **{
        f"{encoding}{' with a mark' * len(mark)}": partial(encoded, encoding, mark)
        for encoding in ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
        for mark in ("", "\ufeff")
    },
    "two marks": lambda sample: ("\ufeff" + sample).encode("utf-8-sig"),
    "Ctrl-Z": lambda sample: sample + "\x1a",
    "CRLF": lambda sample: sample.replace("\n", "\r\n"),
    "CR": lambda sample: sample.replace("\n", "\r"),
    "blank lines": lambda sample: "\n \n" + sample.replace("\n", "\n\n"),
    "Markdown fence": lambda sample: f"```text\n{sample}```\n",
    "keys in capitals": capitals,
}


@each_file
@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_means_the_same_however_it_was_saved(what, way, read):
    assert read(what, SAVED_AS[way](text(what))) == opened(what, SAMPLES / FILES[what])


@each_file
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\x89PNG\r\n\x1a\n\xff", "That is a picture"),
        (b"SQLite format 3\0\x10", "That is a database or a backup"),
        (b'{\n"name": "\xcele"}', "UTF-8 text: line 2 has the stray byte 0xce. Save it as UTF-8"),
        ("{\n}".encode("utf-16")[:-1], "not UTF-16-LE text: line 2"),
        ('{"format": 1,\n "a": [1,]}', "a comma follows the last item (line 2"),
        ('// mine\n{"format": 1}', "JSON cannot hold comments (line 1"),
        ("{'format': 1}", "double quotes at \"'format'"),
        ('{"a": 1, "a": 2}', "'a' is given twice"),
        ('{"a": NaN}', "NaN is not a number"),
        ('{"a": 1' + "0" * 5000 + "}", "not valid JSON"),
        ('{"a":' * 40 + "1" + "}" * 40, "nested more than 32 levels"),
        ('{"a":' + "[" * 200_000, "nested more than 32 levels"),
        ('{"format": 2, "novelty": 1}', "has format 2, but this Crownlands reads only format 1"),
        ('{"format": "1"}', "must be a whole number such as 1, not '1'"),
        ('{"format": 1, "Format": 1}', "given twice, in different letter case"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_broken_file_gets_one_clear_message(what, content, cause, read):
    assert cause in complaint(read, what, content)


@each_file
def test_an_oversized_file_is_refused_unread(what, read):
    limit = {"record": "16 MB", "ruleset": "256 KB", "map": "2 MB"}[what]

    assert complaint(read, what, b"\xff" * 2**24 + b"!").endswith(f"the limit is {limit}.")


@each_file
def test_a_missing_file_or_a_folder_is_named(what, tmp_path):
    assert "gone.json" in complaint(opened, what, str(tmp_path / "gone.json"))
    assert "it is a folder" in complaint(opened, what, str(tmp_path))
    assert "No such file" in complaint(opened, what, "gone.geojson")


@each_file
@pytest.mark.parametrize("name", ["mine.geojson", "mine.txt", "mine"])
def test_a_file_is_read_whatever_its_suffix(what, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text(text(what), "utf-8")
    assert opened(what, name) == opened(what, SAMPLES / FILES[what])


@each_file
def test_a_file_in_another_form_is_told_which_forms_are_read(what, tmp_path):
    (path := tmp_path / "mine.yaml").write_text("borders:\n  - [a, b]\n")
    assert re.search(
        "is JSON( or TOML|, TOML, GeoJSON or CSV)?, not a .yaml file",
        complaint(opened, what, str(path)),
    )


@pytest.mark.parametrize(
    ("given", "what"),
    [("record", "map"), ("record", "ruleset"), ("map", "ruleset"), ("map", "record")],
)
def test_a_file_of_the_wrong_kind_is_named(given, what, read):
    assert complaint(read, what, text(given)) == f"That is a {given}, not a {what}."


@pytest.mark.parametrize("what", ["record", "ruleset"])
def test_geojson_is_named_where_it_is_no_map(what, read):
    content = '{"type": "FeatureCollection", "features": []}'
    assert complaint(read, what, content) == f"That is GeoJSON, not a Crownlands {what}."


def test_a_built_in_name_is_not_hidden_by_a_file_or_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("balanced", "gull-rock"):
        (tmp_path / name).mkdir()
    record = crownlands.new_match("colonise", rules="balanced", map="gull-rock").record()
    assert (record["map"]["name"], record["rules"]["units"]["marshal"]["defence"]) == (
        "Gull Rock",
        3,
    )


@pytest.mark.parametrize("what", ["record", "map"])
def test_json_that_is_cut_off_anywhere_is_refused(what, read):
    whole = text(what).rstrip()
    cuts = range(1, len(whole), len(whole) // 100)

    messages = [complaint(read, what, whole[:cut]) for cut in cuts]

    assert sum("as if cut off" in message for message in messages) > 0.9 * len(cuts)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("[start]\ngold =\xa05", r"(at line 2, column 7): 'gold =\xa05'"),
        ("[start]\ngold = ", "not valid TOML"),
        ("[start]\ngold = 1" + "0" * 5000, "not valid TOML"),
        ("[start]\ngold = 2024-01-01", "rules.start.gold: a date is not allowed"),
        ("[start]\ngold = nan", "rules.start.gold: the number is out of range"),
        ("a = " + "[" * 100_000, "nested more than 32"),
        ("a." * 100_000 + "a = 1", "nested more than 32"),
        ('"#".' + "'a' . " * 2000 + "a = 1", "nested more than 32"),
        ("[" + "a." * 100_000 + "a]", "nested more than 32"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_broken_toml_gets_one_clear_message(content, cause, read):
    assert cause in complaint(read, "ruleset", content)


def test_a_ruleset_may_be_json_and_a_map_may_be_toml(read):
    assert read("ruleset", '{"start": {"gold": 1}}')["start"]["gold"] == 1
    assert read("map", 'borders = [["a", "b"]]') == {"borders": [["a", "b"]]}


def test_a_record_cannot_make_us_read_a_file_by_naming_it():
    for key, file in (("rules", "ruleset.toml"), ("map", "map.json")):
        assert "table" in complaint(crownlands.load, record() | {key: str(SAMPLES / file)})


def test_a_record_survives_having_its_keys_sorted(read):
    assert read("record", json.dumps(record(), sort_keys=True)) == opened("record", record())

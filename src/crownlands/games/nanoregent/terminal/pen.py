"""The game master's menu, and writing an event to announce now or to keep for later."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from crownlands.core.prose import listed
from crownlands.core.shapes import Json, quote
from crownlands.games.nanoregent.engine import pools
from crownlands.games.nanoregent.engine.ruleset import MAX_EVENT_AMOUNT
from crownlands.games.nanoregent.presentation import event_draft, words
from crownlands.games.nanoregent.presentation.event_draft import EventDraft, EventPreview, Fields
from crownlands.games.nanoregent.terminal import chronicle, side_moves
from crownlands.games.nanoregent.terminal.dialogue import Dialogue
from crownlands.terminal import presiding
from crownlands.terminal.game_ui import TableAction
from crownlands.terminal.io.answers import Mistyped
from crownlands.terminal.io.menu import MenuItem

_ADD, _ANNOUNCE, _PREPARE = "Add a consequence", "Announce", "Prepare for later"
_REMOVE, _TITLE, _TEXT, _DROP = "Remove a consequence", "Title", "Text", "Discard"


def menu(ui: Dialogue) -> Json | TableAction:
    """Ask the game master what to do. Events come only between Edicts, behind the curtain."""
    context, entries = ui.context, _widened(side_moves.entries(ui))
    if ui.state.current is None:
        entries.append(MenuItem(partial(_new_event, ui), "Write an event", also=["event"]))
        if context.prepared:
            entries.append(MenuItem(partial(_prepared_event, ui), "Prepared events"))
    entries += _widened([*presiding.hold_entries(context), *presiding.prose_entries(context)])
    if ui.state.countries:
        entries.append(MenuItem(partial(chronicle.rename, ui), chronicle.RENAME))
    presiding.show_held(context)
    usual = next((each.value for each in entries if f"Release {context.held}" in each.also), None)
    return ui.prompter.choose("Game master, what will you do?", entries, usual, final=True)()


def _widened(entries: Iterable[MenuItem[Any]]) -> list[MenuItem[Callable[[], Json | TableAction]]]:
    return list(entries)


def _new_event(ui: Dialogue) -> Json | TableAction:
    return _edit(ui, {"title": _title(ui, ""), "text": _text(ui, "")})


def _prepared_event(ui: Dialogue) -> Json | TableAction:
    kept = ui.context.prepared
    id = ui.prompter.choose("Which event?", [MenuItem(id, kept[id]["title"]) for id in kept])
    return _edit(ui, event_draft.fields_of(kept[id]), id)


def _edit(ui: Dialogue, fields: Fields, id: str | None = None) -> Json | TableAction:
    """Show the event and change it, until it is announced or kept. A prepared one has an `id`."""
    while True:
        draft = EventDraft(ui.state, fields)
        preview = EventPreview(ui.state, draft.event)
        _show(ui, draft, preview)
        closed = {
            _ADD: None if draft.adding else "It has as many as an event may.",
            _ANNOUNCE: preview.problem or ui.context.refusal(preview.move),
            _PREPARE: None,
            _REMOVE: None if draft.rows else "It has none.",
            _TITLE: None,
            _TEXT: None,
            _DROP: None if id else "It is not saved. To leave it, go back.",
        }
        options = [MenuItem(label, label, why_not=why) for label, why in closed.items()]
        step = ui.prompter.choose(
            "What now?", options, _ANNOUNCE if draft.rows else _ADD, final=True
        )
        if step == _ANNOUNCE and id:
            return presiding.play_prepared(id, preview.move)
        if step == _ANNOUNCE:
            return preview.move
        if step == _PREPARE:
            return presiding.prepare(preview.move, id)
        if step == _DROP and id:
            ui.prompter.confirm_or_cancel("Discard it for good?")
            return presiding.drop(id)
        if step == _ADD:
            fields = fields | _consequence(ui, draft)
        elif step == _REMOVE:
            rows = [MenuItem(row, _row(ui, row)) for row in draft.rows]
            fields = fields | draft.removing(ui.prompter.choose("Which?", rows, obvious=True))
        elif step == _TITLE:
            fields = fields | {"title": _title(ui, draft.title)}
        else:
            fields = fields | {"text": _text(ui, draft.text)}


def _title(ui: Dialogue, usual: str) -> str:
    return ui.text("The event’s title?", usual, ui.rules.table.title_length, "The title")


def _text(ui: Dialogue, usual: str) -> str:
    def check(text: str) -> None:
        if text:
            pools.check_text(text, ui.rules.table.text_length, "The text")

    return ui.prompter.text("What are the players told? It may be left empty.", usual, check)


def _whom(ui: Dialogue, who: str) -> str:
    named = {event_draft.EVERYONE: "Every country", event_draft.THE_WORLD: "The world"}
    return named.get(who) or ui.third_person.who(who)


def _what(what: str) -> str:
    return "A new Aspect" if what == event_draft.NEW_ASPECT else pools.label(what)


def _row(ui: Dialogue, row: event_draft.Row) -> str:
    return f"{_whom(ui, row.who)}: {row.name or _what(row.what)} {row.amount:+}"


def _consequence(ui: Dialogue, draft: EventDraft) -> Fields:
    """The fields that add one row."""
    prompter, adding = ui.prompter, draft.adding or {}
    holders = [MenuItem(who, _whom(ui, who)) for who in draft.holders]
    who = prompter.choose("For whom?", holders, event_draft.EVERYONE)
    choices = [
        MenuItem(each, _what(each), also=["new"] * (each == event_draft.NEW_ASPECT))
        for each in draft.choices(who)
    ]
    what, name = prompter.choose("What changes?", choices, obvious=True), ""
    if what == event_draft.NEW_ASPECT:
        name = prompter.text("Name the Aspect.", "", partial(pools.check_aspect_name, ui.state))
    amount = prompter.ask("By how much? As in +2 or -1.", _read_amount, "+1")
    row = {"who": who, "what": what, "name": name, "amount": str(amount)}
    return adding | {f"{adding['rows'].split()[-1]}.{key}": each for key, each in row.items()}


def _read_amount(typed: str) -> int:
    wanted, most = (typed or "1").replace("−", "-").removeprefix("+"), MAX_EVENT_AMOUNT
    if wanted not in map(str, event_draft.AMOUNTS):
        raise Mistyped(f"Type a number from -{most} to {most} other than 0, not {quote(typed)}.")
    return int(wanted)


def _show(ui: Dialogue, draft: EventDraft, preview: EventPreview) -> None:
    ui.screen.gap()
    ui.screen.say((draft.title, "bold"), indent=2)
    ui.screen.paragraphs(draft.text, indent=4)
    effects = [
        f"{ui.third_person.whose(each.holder)} {words.pool_name(each.pool)} "
        f"from {each.before} to {each.after}"
        for each in preview.effects
    ]
    told = f"It would take {listed(effects)}." if effects else "It changes no pool."
    ui.screen.say(preview.problem or told, indent=4)

"""Who holds each place. Each change is an entry with a note, so none is made in secret."""

from collections.abc import Callable

from msgspec.structs import replace

from crownlands import catalog
from crownlands.core.errors import IllegalMove
from crownlands.core.seats import DICE, GM, RESERVED, SPECTATOR
from crownlands.core.shapes import check_name, quote
from crownlands.core.text.look_alikes import look_of
from crownlands.tables import capacity
from crownlands.tables.access import officials
from crownlands.tables.access.grants import (
    HOST,
    INVITATION,
    REPLAY,
    Access,
    Credentials,
    Grant,
    digest,
    new_token,
    right_to,
    rights_to,
)
from crownlands.tables.errors import Forbidden
from crownlands.tables.flow import sealed_cards
from crownlands.tables.notes import Note, title_of
from crownlands.tables.options import STAND_IN, Options, arms_of, seated
from crownlands.tables.pending import PendingEntries
from crownlands.tables.table import Planner, Table, TableState

_TITLES = (*RESERVED, HOST, "the host", "a spectator", title_of(GM), title_of(DICE))


def by(credentials: Credentials, action: str, place: str, plan: Planner) -> Planner:
    """The plan, if the credentials allow it. A host may do whatever is not named."""

    def checked(now: TableState) -> PendingEntries:
        access = now.access(credentials) or Access()
        own = place in access.places
        allowed = {
            "claim": access.invited and not now.match.over,
            "leave": own,
            "bot": own or access.host,
            "back": own or access.host,
            "adopt": access.owner,
            # These ask who is there for themselves.
            **dict.fromkeys(("agree", "refuse", "correct"), True),
        }
        reasons = {
            "claim": "A seat is taken with an invitation, before the game is over.",
            "leave": "Only whoever holds a place can leave it.",
            "adopt": "Only the server’s owner may do that.",
        }
        if not allowed.get(action, access.host):
            raise Forbidden(reasons.get(action, "Only the table’s host may do that."))
        # An answer needs a request, so only these could fill the log.
        if not access.host and action in ("claim", "leave", "bot", "back", "correct"):
            capacity.check_changes(now.history, DICE if action == "correct" else place)
        return plan(now)

    return checked


def claim(table: Table, visitor: str, place: str, name: str) -> Planner:
    """A guest takes a free place. Until play begins, a seat takes its guest's name."""
    name = " ".join(name.split())
    check_name(name, "A player")
    if not look_of(name):
        raise IllegalMove("A player needs a name that is not blank.")

    def plan(now: TableState) -> PendingEntries:
        options, draft = now.history.options, table.draft(now)
        if any(grant.visitor == visitor and grant.role in now.places for grant in table.grants()):
            raise IllegalMove("You already have a place at this table.")
        if place not in options.free:
            raise IllegalMove("Someone else has taken that seat. Pick another.")
        # A seat that takes each guest's name is a new place each time, to the limit on changes.
        if sum(entry.restarts for entry in now.history.notes) >= capacity.CHANGES and name != place:
            raise IllegalMove(f"Seats here have been renamed too often. Join as {quote(place)}.")
        others = [each for each in (*table.setup.seats, *options.guests.values()) if each != place]
        if look_of(name) in map(look_of, (*others, *_TITLES)):
            raise IllegalMove(f"The name {quote(name)} is taken. Pick another.")
        revokes, seat = rights_to(place, options), place
        unplayed = options.gathering and table.setup.position is None
        if unplayed and place in table.setup.seats and name != place:
            seat, options = name, _renamed(table.setup.seats, options, place, name)
            seats = tuple(name if each == place else each for each in table.setup.seats)
            draft = table.restart(now, seats)
            revokes.append(right_to(seat))
        draft.grants.append(Grant(digest(new_token()), seat, visitor=visitor, seq=draft.seq))
        note = Note("join" if name == seat else "claim", seat, name)
        options = seated(options, seat, guest=name)
        draft.note_options(options, note=note, revokes=revokes, restarts=seat != place)
        return _settled(table, now, draft, taken=seat)

    return plan


def offer(table: Table, place: str) -> Planner:
    """A bot that has the seat plays on until a guest takes it."""

    def change(options: Options) -> Options:
        return seated(options, place, free=True, bot=options.bots.get(place))

    return _reseat(table, place, Note("offer", place), change)


def take(table: Table, host: Access, place: str) -> Planner:
    def change(options: Options) -> Options:
        return seated(options, place, guest=None if host.keeper else place)

    grant = None if host.keeper else Grant(digest(new_token()), place, visitor=host.holder)
    return _reseat(table, place, Note("take", place), change, grant)


def reissue(table: Table, place: str, token: str) -> Planner:
    """The new link works once, so the host cannot keep a copy to look through."""

    def change(options: Options) -> Options:
        return seated(options, place, guest=options.guests.get(place, place))

    grant = Grant(digest(token), place, once=True)
    return _reseat(table, place, Note("reissue", place), change, grant)


def leave(table: Table, place: str) -> Planner:
    """A bot takes over. A game master's place is left free, as no bot can fill it."""

    def plan(now: TableState) -> PendingEntries:
        def change(options: Options) -> Options:
            if place == GM:
                return seated(options, place, free=True)
            return seated(options, place, free=options.gathering, bot=STAND_IN)

        note = Note("leave", place, now.history.options.guests.get(place, title_of(place)))
        return _reseat(table, place, note, change)(now)

    return plan


def hand_over(table: Table, role: str, level: str | None) -> Planner:
    """To a bot, or with None, back to whoever held the place."""
    if level == STAND_IN:
        level = catalog.bot_in_play(table.setup.game, STAND_IN)
    elif level is not None:
        catalog.bot_class(table.setup.game, level)

    def plan(now: TableState) -> PendingEntries:
        options, draft = now.history.options, table.draft(now)
        if role not in table.setup.seats and not (role == DICE and role in now.places):
            raise IllegalMove(f"The computer cannot play for {quote(title_of(role))}.")
        if level == options.bots.get(role):
            return draft
        if level is None and role in options.free:
            raise IllegalMove("That place is free, so there is nobody to give it back to.")
        hosts = role not in (*options.guests, *options.free, *options.gm_runs)
        takes = hosts and (table.keeper or options.adopted) and role not in options.lent
        # Among guests the host keeps their seat and its talk, as a guest would.
        lends = level and hosts and options.is_held(role) and options.online
        lent = [each for each in options.lent if each != role] + [role] * bool(lends)
        bots = {seat: bot for seat, bot in (options.bots | {role: level}).items() if bot}
        name = options.name_of(role)
        stage = "" if role in options.bots else sealed_cards.stage(now, role)
        note = Note("bot" if level else "take" if takes else "back", role, name, cards=stage)
        draft.note_options(replace(options, bots=bots, lent=lent), note=note)
        return _settled(table, now, draft)

    return plan


def begin(table: Table) -> Planner:
    """Bots keep the free seats until their guests arrive."""

    def plan(now: TableState) -> PendingEntries:
        options, draft = now.history.options, table.draft(now)
        if not options.gathering:
            return draft
        empty = (options.gm_runs if place == GM else [place] for place in options.free)
        bots = {role: STAND_IN for roles in empty for role in roles}
        return _begun(draft, replace(options, bots=bots | options.bots))

    return plan


def adopt(table: Table) -> Planner:
    """The server's owner takes up the host's places. Whoever made the table keeps them too."""

    def plan(now: TableState) -> PendingEntries:
        options, draft = now.history.options, table.draft(now)
        if not options.adopted:
            draft.note_options(replace(options, adopted=True), note=Note("adopt"))
        return draft

    return plan


def close_doors(table: Table) -> Planner:
    """Those who have a place keep it."""

    def plan(now: TableState) -> PendingEntries:
        draft, revokes = table.draft(now), [INVITATION, right_to(SPECTATOR), right_to(REPLAY)]
        draft.note_options(now.history.options, note=Note("close"), revokes=revokes)
        return draft

    return plan


def point_to(table: Table, sequel: str) -> Planner:
    def plan(now: TableState) -> PendingEntries:
        draft = table.draft(now)
        draft.note_options(replace(now.history.options, sequel=sequel), note=Note("sequel"))
        return draft

    return plan


def recover_host(table: Table, token: str) -> Planner:
    def plan(now: TableState) -> PendingEntries:
        draft = table.draft(now)
        draft.grants.append(Grant(digest(token), SPECTATOR, host=True, seq=draft.seq))
        draft.note_options(now.history.options, note=Note("recover"), revokes=[HOST])
        return draft

    return plan


def _reseat(
    table: Table,
    place: str,
    note: Note,
    change: Callable[[Options], Options],
    grant: Grant | None = None,
) -> Planner:
    def plan(now: TableState) -> PendingEntries:
        if place not in now.places:
            raise IllegalMove(f"This table has no place {quote(place)}.")
        options, draft = change(now.history.options), table.draft(now)
        if grant is not None:
            draft.grants.append(grant._replace(seq=draft.seq))
        name = note.name or now.history.options.name_of(place)
        told = replace(note, name=name, cards=sealed_cards.stage(now, place))
        draft.note_options(options, note=told, revokes=rights_to(place, options))
        return _settled(table, now, draft)

    return plan


def _renamed(seats: tuple[str, ...], options: Options, old: str, new: str) -> Options:
    arms = {new if seat == old else seat: n for seat, n in arms_of(seats, options).items()}
    watcher = new if options.watcher == old else options.watcher
    return replace(seated(options, old), arms=arms, watcher=watcher)


def _settled(
    table: Table, now: TableState, draft: PendingEntries, taken: str | None = None
) -> PendingEntries:
    """Play begins by itself once the last free place is filled."""
    options = officials.separate(table, now, draft, taken)
    if options.gathering and not options.free:
        return _begun(draft, options)
    draft.roll_what_is_due(options)
    return draft


def _begun(draft: PendingEntries, options: Options) -> PendingEntries:
    options = replace(options, gathering=False)
    draft.note_options(options, note=Note("begin"))
    draft.roll_what_is_due(options)
    return draft

"""The changes of who holds each place. Each adds a public note, so none is made in secret."""

from msgspec.structs import replace

from crownlands import catalog
from crownlands.core.errors import IllegalMove
from crownlands.core.records.annotations import handed_on
from crownlands.core.seats import DICE, GM, SPECTATOR
from crownlands.core.shapes import check_name, quote
from crownlands.core.text.look_alikes import look_of
from crownlands.storage.rows import Grant
from crownlands.tables.access import linked_places, officials
from crownlands.tables.access.grants import (
    HOST,
    INVITATION,
    REPLAY,
    digest,
    new_token,
    right_to,
    rights_to,
)
from crownlands.tables.change import Change
from crownlands.tables.errors import Forbidden
from crownlands.tables.flow import sealed_cards
from crownlands.tables.log import capacity
from crownlands.tables.log.notes import Note, title_of
from crownlands.tables.options import STAND_IN, TITLES, Options, arms_of, seated


def check_allowed(change: Change, action: str, place: str) -> None:
    """Raise Forbidden unless the actor may do that. Whatever is not named is the host's to do."""
    access = change.access
    own = place in access.places
    allowed = {
        "claim": access.invited and not change.before.match.over,
        "leave": own,
        "bot": own or access.host,
        "back": own or access.host,
        "adopt": access.owner,
        # These check the actor for themselves.
        **dict.fromkeys(("agree", "refuse", "correct", "go-on"), True),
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
        capacity.check_changes(change.before.history, DICE if action == "correct" else place)


def claim(change: Change, visitor: str, place: str, name: str) -> None:
    """Give a free place to a guest's browser. Until play begins, a seat takes its guest's name."""
    name = " ".join(name.split())
    check_name(name, "A player")
    if not look_of(name):
        raise IllegalMove("A player needs a name that is not blank.")
    table, before, options = change.table, change.before, change.options
    if any(grant.visitor == visitor and grant.role in before.places for grant in table.grants()):
        raise IllegalMove("You already have a place at this table.")
    if place not in options.free:
        raise IllegalMove("Someone else has taken that seat. Pick another.")
    # A seat that takes each guest's name is a new place each time, to the limit on changes.
    if sum(entry.restarts for entry in before.history.notes) >= capacity.CHANGES and name != place:
        raise IllegalMove(f"Seats here have been renamed too often. Join as {quote(place)}.")
    named = [called for seat, called in options.names.items() if seat != place]
    taken = (*table.setup.seats, *options.guests.values(), *named)
    others = [each for each in taken if each != place]
    if look_of(name) in map(look_of, (*others, *TITLES)):
        raise IllegalMove(f"The name {quote(name)} is taken. Pick another.")
    revokes, seat = rights_to(place, options), place
    # A position and a scenario name the seats.
    unplayed = options.gathering and table.setup.position is None and table.setup.scenario is None
    if unplayed and place in table.setup.seats and name != place:
        seat, options = name, _renamed(table.setup.seats, options, place, name)
        change.restart(tuple(name if each == place else each for each in table.setup.seats))
        revokes.append(right_to(seat))
    change.grant(Grant(digest(new_token()), seat, visitor=visitor))
    note = Note("join" if name == seat else "claim", seat, name)
    change.note(note, seated(options, seat, guest=name), revokes=revokes)
    if seat != place:
        change.amend(restarts=True, annotations=handed_on(before.annotations, place, seat))
    _settle(change, taken=seat)


def offer(change: Change, place: str) -> None:
    """Free a place for a guest. A bot that has the seat plays on until one takes it."""
    _reseat(change, Note("offer", place), free=True, bot=change.options.bots.get(place))


def take(change: Change, place: str) -> None:
    """Give a place to the host who asks, in their own browser."""
    host = change.access
    if not host.creator:
        change.grant(Grant(digest(new_token()), place, visitor=host.holder))
    _reseat(change, Note("take", place), guest=None if host.creator else place)


def reissue(change: Change, place: str, token: str) -> None:
    """Replace a place's links by one that works once, so the host cannot look through a copy."""
    change.grant(Grant(digest(token), place, once=True))
    _reseat(change, Note("reissue", place), guest=change.options.guests.get(place, place))


def leave(change: Change, place: str) -> None:
    """Give up a place to a bot. A game master's is left free, as no bot can fill it."""
    note = Note("leave", place, change.options.guests.get(place, title_of(place)))
    if place == GM:
        _reseat(change, note, free=True)
    else:
        _reseat(change, note, free=change.options.gathering, bot=STAND_IN)


def hand_over(change: Change, role: str, level: str | None) -> None:
    """Let a bot play for a role, or with None, give it back to whoever held it."""
    table, options = change.table, change.options
    if level == STAND_IN:
        level = catalog.bot_in_play(table.setup.game, STAND_IN)
    elif level is not None:
        catalog.bot_class(table.setup.game, level)
    if role not in table.setup.seats and not (role == DICE and role in change.before.places):
        raise IllegalMove(f"The computer cannot play for {quote(title_of(role))}.")
    if level == options.bots.get(role):
        return
    if level is None and role in options.free:
        raise IllegalMove("That place is free, so there is nobody to give it back to.")
    hosts = role not in (*options.guests, *options.free, *options.gm_runs)
    takes = hosts and (table.creator or options.adopted) and role not in options.lent
    # Among guests the host keeps their seat and its talk, as a guest would.
    lends = level and hosts and options.is_held(role) and options.online
    lent = [each for each in options.lent if each != role] + [role] * bool(lends)
    bots = {seat: bot for seat, bot in (options.bots | {role: level}).items() if bot}
    name = options.name_of(role)
    stage = "" if role in options.bots else sealed_cards.stage(change.before, role)
    note = Note("bot" if level else "take" if takes else "back", role, name, cards=stage)
    change.note(note, replace(options, bots=bots, lent=lent))
    _settle(change)


def begin(change: Change) -> None:
    """Stop waiting for guests. Bots keep the free seats until theirs arrive."""
    options = change.options
    if options.gathering:
        empty = (options.gm_runs if place == GM else [place] for place in options.free)
        bots = {role: STAND_IN for roles in empty for role in roles}
        change.note(Note("begin"), replace(options, bots=bots | options.bots, gathering=False))
        change.roll_what_is_due()


def adopt(change: Change) -> None:
    """Let the server's owner take up the host's places. Whoever made the table keeps them too."""
    if not change.options.adopted:
        change.note(Note("adopt"), replace(change.options, adopted=True))


def withdraw_links(change: Change) -> None:
    """End the invitation, and the links to watch or replay. Those who have a place keep it."""
    change.note(Note("close"), revokes=[INVITATION, right_to(SPECTATOR), right_to(REPLAY)])


def recover_host(change: Change, token: str) -> None:
    """Replace the host's links by a new one."""
    change.grant(Grant(digest(token), SPECTATOR, host=True))
    change.note(Note("recover"), revokes=[HOST])


def _reseat(
    change: Change,
    note: Note,
    *,
    guest: str | None = None,
    free: bool = False,
    bot: str | None = None,
) -> None:
    """Give the note's place a new holder, and revoke the rights of its old one."""
    place, before = note.role, change.before
    if place not in before.places:
        raise IllegalMove(f"This table has no place {quote(place)}.")
    name = note.name or change.options.name_of(place)
    note = replace(note, name=name, cards=sealed_cards.stage(before, place))
    options = seated(change.options, place, guest=guest, free=free, bot=bot)
    change.note(note, options, revokes=rights_to(place, options))
    _settle(change)


def _renamed(seats: tuple[str, ...], options: Options, old: str, new: str) -> Options:
    arms = {new if seat == old else seat: n for seat, n in arms_of(seats, options).items()}
    watcher = new if options.watcher == old else options.watcher
    return replace(seated(options, old), arms=arms, watcher=watcher)


def _settle(change: Change, taken: str | None = None) -> None:
    """Add what follows from a change of hands. Play begins once the last free place is filled."""
    linked_places.announce(change)
    officials.separate(change, taken)
    if not change.options.free:
        begin(change)
    change.roll_what_is_due()

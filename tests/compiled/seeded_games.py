"""Prints a digest of each of some seeded games: its moves, views, snapshots and events."""

import hashlib
import json
import pickle

import msgspec

import crownlands
from crownlands import catalog
from crownlands.workers.pickling import pack


def digest(game, levels, rules, moves):
    seats = [f"seat {number}" for number in range(len(levels))]
    match = crownlands.new_match(game, seats, seed=len(levels), rules=rules)
    bots = {seat: crownlands.bot(game, levels[n], seed=n) for n, seat in enumerate(seats)}
    told = []
    while not match.over and len(told) < moves:
        seat = match.awaiting[0]
        if seat == "dice":
            move = match.next_roll()
        else:
            move = match.engine.read(bots[seat].choose(match.seen_by(seat)))
        events = match.advance(move, verified=seat == "dice")
        told.append(msgspec.to_builtins([events, match.view(seats[0]), match.engine.snapshot()]))
        if len(told) % 50 == 0:
            match, bots = pickle.loads(pack((match, bots)))
    return hashlib.sha256(json.dumps([told, match.record()]).encode()).hexdigest()


for name in ("colonise", "nanoregent", "regency"):
    game = catalog.game(name)
    for rules in catalog.presets(game):
        for levels in (["normal", "random"], ["easy", *list(game.styles)[:2]]):
            print(name, rules, *levels, digest(name, levels, rules, 300))
    print(name, "hard", digest(name, ["hard/1000", "normal"], None, 60))

"""Times the maps and measures the islands' fairness."""

from random import Random
from statistics import fmean, median, pstdev
from time import process_time

from crownlands.atlas.draw.svg import MapSvg
from crownlands.atlas.fairness import shares
from crownlands.atlas.generate.fair import generate_fair
from crownlands.atlas.generate.island import generate
from crownlands.atlas.islands import EVERY, NAMES, island
from crownlands.atlas.layout.lay_out import lay_out
from crownlands.atlas.terrain.scatter import scattered
from crownlands.core.maps.board import PLAINS
from crownlands.core.maps.geometry import check_geometry
from crownlands.core.maps.terrain import STANDARD, TerrainKind
from tests.atlas import graphs

WITH_RUINS = (*STANDARD, TerrainKind("ruins", "hills", guarded=True))
GROUPS = {PLAINS}, {"forest"}, {"hills", "mountains"}
SHAPES = {
    "4 x 4 grid": graphs.grid(4, 4),
    "K5": graphs.complete(5),
    "tree of 40": graphs.tree(40),
    "nested triangles, 40": graphs.stacked(40),
    "path of 200": graphs.path(200),
    "triangular grid of 200": graphs.triangles(20, 10),
    "tree of 200": graphs.tree(200),
    "star of 200": graphs.star(200),
    "random graph of 200": graphs.tangle(200, 100),
    "nested triangles, 200": graphs.stacked(200),
    "K200": graphs.complete(200),
}


def timed(work, *arguments):
    start = process_time()
    result = work(*arguments)
    return process_time() - start, result


def draw(board, terrains=()):
    map_svg = MapSvg(board, terrains)
    return map_svg, map_svg.under() + map_svg.over()


def report_islands():
    for slug in NAMES:
        board = island(slug)
        check = median(
            timed(check_geometry, board.geometry, board.neighbours)[0] for _ in range(99)
        )
        drawing, (map_svg, content) = timed(draw, board)
        holdings = {"gules": board.provinces[::2], "azure": board.provinces[1::2]}
        swap, layer = timed(map_svg.realms, holdings)
        print(
            f"{slug}: check {check * 1000:.2f} ms; "
            f"drawing {drawing * 1000:.0f} ms, {len(content) // 1000} KB; "
            f"realms {swap * 1000:.2f} ms, {len(layer) // 1000} KB"
        )
        rich = island(slug, WITH_RUINS)
        drawing, (_, content) = timed(draw, rich, WITH_RUINS)
        print(f"  with terrain: drawing {drawing * 1000:.0f} ms, {len(content) // 1000} KB")
        for realms in (2, 3):
            bare, guarded = (
                ", ".join(f"{share:.1%}" for share in shares(board, realms, guarded=closed))
                for closed in ((), ruins(rich))
            )
            print(f"  {realms} realms: {bare}; with garrisons {guarded}")


def ruins(board):
    return [name for name in board.provinces if board.terrain_of(name) == "ruins"]


def evenness(board):
    """The part of all starts that have plains within a border, and how much their mixes differ.

    A start's mix is the part of the land within two borders that is in each of the `GROUPS`.
    """
    starts = [name for name in board.provinces if name not in ruins(board)]

    def part(start, reach, group):
        near = (name for name, steps in board.distances(start).items() if steps <= reach)
        return fmean(board.terrain_of(name) in group for name in near)

    spread = fmean(pstdev(part(start, 2, group) for start in starts) for group in GROUPS)
    return fmean(part(start, 1, {PLAINS}) > 0 for start in starts), spread


def shuffled(board, seed):
    kinds = Random(seed).sample(list(board.terrain.values()), len(board.terrain))
    return board.with_terrain(dict(zip(board.terrain, kinds, strict=True)))


def report_terrain():
    samples = {slug: [island(slug, WITH_RUINS)] for slug in EVERY}
    for provinces, seeds in ((7, 20), (19, 20), (60, 5)):
        runs = [timed(scattered, generate(provinces, s), s, WITH_RUINS) for s in range(seeds)]
        times, samples[f"{seeds} islands of {provinces}"] = zip(*runs, strict=True)
        print(f"terrain for {provinces}: median {median(times) * 1000:.0f} ms")
    for name, boards in samples.items():
        mixed = [shuffled(board, seed) for board in boards for seed in range(40 // len(boards))]
        for how, each in (("placed", boards), ("shuffled", mixed)):
            plains, spread = map(fmean, zip(*map(evenness, each), strict=True))
            print(f"{name}, {how}: plains at {plains:.0%} of starts; mixes differ by {spread:.1%}")


def report_room(seats=8, tries=1000):
    """How often every seat can found two borders from the rest, if each picks at random."""
    rng = Random(0)
    for slug in EVERY:
        board, roomy = island(slug, WITH_RUINS), 0
        for _ in range(tries):
            free, founded = {*board.provinces} - {*ruins(board)}, 0
            while free:
                start = rng.choice(sorted(free))
                free, founded = free - {start, *board.neighbours[start]}, founded + 1
            roomy += founded >= seats
        print(f"{slug}: room for {seats} seats in {roomy} of {tries} foundings")


def report_generator():
    for provinces, seeds in ((7, 40), (19, 40), (60, 10)):
        times = [timed(generate, provinces, seed)[0] for seed in range(seeds)]
        print(f"generate {provinces}: median {median(times):.2f} s, slowest {max(times):.2f} s")
    for seats, provinces in ((2, 18), (4, 24), (8, 60)):
        times = [timed(generate_fair, seats, provinces, seed)[0] for seed in range(5)]
        print(f"fair:{seats}:{provinces}: median {median(times):.2f} s, slowest {max(times):.2f} s")


def report_layouts():
    for shape, edges in SHAPES.items():
        took, board = timed(lay_out, graphs.board(edges))
        print(f"{shape}: {took:.1f} s, {len(board.geometry.crossings)} of {len(edges)} cross")


if __name__ == "__main__":
    report_islands()
    report_terrain()
    report_room()
    report_generator()
    report_layouts()

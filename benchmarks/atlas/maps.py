"""Times the maps and measures the islands' fairness."""

from statistics import median
from time import process_time

from crownlands.atlas.draw.svg import MapSvg
from crownlands.atlas.fairness import shares
from crownlands.atlas.generate.island import generate
from crownlands.atlas.islands import NAMES, island
from crownlands.atlas.layout.lay_out import lay_out
from crownlands.core.maps.geometry import check_geometry
from tests.atlas import graphs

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


def draw(board):
    map_svg = MapSvg(board)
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
        for realms in (2, 3):
            print(f"  {realms} realms:", ", ".join(f"{s:.1%}" for s in shares(board, realms)))


def report_generator():
    for provinces, seeds in ((7, 40), (19, 40), (60, 10)):
        times = [timed(generate, provinces, seed)[0] for seed in range(seeds)]
        print(f"generate {provinces}: median {median(times):.2f} s, slowest {max(times):.2f} s")


def report_layouts():
    for shape, edges in SHAPES.items():
        took, board = timed(lay_out, graphs.board(edges))
        print(f"{shape}: {took:.1f} s, {len(board.geometry.crossings)} of {len(edges)} cross")


if __name__ == "__main__":
    report_islands()
    report_generator()
    report_layouts()

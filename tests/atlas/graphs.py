"""Maps given as borders alone."""

from itertools import combinations, pairwise, product
from random import Random

from crownlands.core.maps.board import Board


def board(edges):
    return Board((f"p{a}", f"p{b}") for a, b in edges)


def path(size):
    return list(pairwise(range(size)))


def ring(size):
    return [*path(size), (size - 1, 0)]


def star(size):
    return [(0, leaf) for leaf in range(1, size)]


def wheel(size):
    return ring(size - 1) + [(size - 1, rim) for rim in range(size - 1)]


def tree(size, seed=0):
    rng = Random(seed)
    return [(rng.randrange(vertex), vertex) for vertex in range(1, size)]


def grid(wide, tall, steps=((1, 0), (0, 1))):
    return [
        (y * wide + x, (y + down) * wide + x + across)
        for x, y, (across, down) in product(range(wide), range(tall), steps)
        if x + across < wide and y + down < tall
    ]


def triangles(wide, tall):
    return grid(wide, tall, ((1, 0), (0, 1), (1, 1)))


def stacked(size, seed=0):
    """A triangulation that grows inwards, which is the hardest kind to give room."""
    rng = Random(seed)
    edges, faces = ring(3), [(0, 1, 2)]
    for vertex in range(3, size):
        face = faces.pop(rng.randrange(len(faces)))
        edges += [(corner, vertex) for corner in face]
        faces += [(*side, vertex) for side in combinations(face, 2)]
    return edges


def prism(sides, skip=1):
    """A cube with 4 sides; the Petersen graph with 5 and a skip of 2."""
    inner = [(sides + i, sides + (i + skip) % sides) for i in range(sides)]
    return ring(sides) + inner + [(i, sides + i) for i in range(sides)]


def complete(size):
    return list(combinations(range(size), 2))


def bipartite(left, right):
    return list(product(range(left), range(left, left + right)))


def tangle(size, extra, seed=0):
    return sorted({*tree(size, seed), *Random(seed).sample(complete(size), extra)})

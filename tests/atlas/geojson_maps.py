"""Invented GeoJSON maps, for the tests and the benchmark."""

from math import cos, hypot, sin, tau
from random import Random

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry import mapping


def box(west, south, east, north):
    return [[west, south], [east, south], [east, north], [west, north], [west, south]]


def feature(name, *polygons, **properties):
    """Each polygon is a list of rings."""
    geometry = {"type": "MultiPolygon", "coordinates": list(polygons)}
    return {"type": "Feature", "properties": {"name": name, **properties}, "geometry": geometry}


def collection(*features):
    return {"type": "FeatureCollection", "features": list(features)}


def boxes(**bounds):
    return collection(*(feature(name, [box(*each)]) for name, each in bounds.items()))


def of_shapes(shapes, properties=None):
    properties = properties or [{"name": f"Shire {n}"} for n in range(len(shapes))]
    return collection(
        *(
            {"type": "Feature", "properties": each, "geometry": mapping(shape)}
            for shape, each in zip(shapes, properties, strict=True)
        )
    )


def grid(columns, rows, margin=0.0):
    """Squares with gaps between them, or overlaps if the margin is negative."""
    return boxes(
        **{
            f"{x},{y}": (x + margin, y + margin, x + 1 - margin, y + 1 - margin)
            for x in range(columns)
            for y in range(rows)
        }
    )


def pie(slices):
    rim = [(cos(tau * n / slices), sin(tau * n / slices)) for n in range(slices)]
    return of_shapes([shapely.Polygon([(0, 0), rim[n - 1], rim[n]]) for n in range(slices)])


def shires(count, seed, crowding=1.0):
    """A round country of convex shires. With more `crowding`, those in the middle are tiny."""
    rng = Random(seed)
    polar = [(9 * rng.random() ** (crowding / 2), tau * rng.random()) for _ in range(count)]
    towns = shapely.MultiPoint([(out * cos(angle), out * sin(angle)) for out, angle in polar])
    country = shapely.Point(0, 0).buffer(10)
    cells = shapely.get_parts(shapely.voronoi_polygons(towns, extend_to=country))
    return list(shapely.intersection(cells, country))


def winding(shapes, points):
    """The same shapes, with borders that wind through about so many points in all."""

    def wind(xy):
        for size in (1.3, 0.31, 0.07):
            xy = xy + size / 4 * np.sin(xy[:, ::-1] / size)
        return (xy + np.array([10, 45])).round(6)

    stride = shapely.length(shapes).sum() / points
    return list(shapely.transform(shapely.segmentize(shapes, stride), wind))


def misplaced(shapes, seed, most):
    """Each shape moved a little, so that no two outlines agree."""
    rng = Random(seed)
    return [translate(s, rng.uniform(-most, most), rng.uniform(-most, most)) for s in shapes]


def archipelago(count, seed, points=64):
    rng = Random(seed)
    places = rng.sample([(x, y) for x in range(30) for y in range(20)], count)
    angles = np.linspace(0, tau, points, endpoint=False)
    shore = (1 + 0.1 * np.sin(7 * angles) + 0.03 * np.sin(97 * angles)) * np.exp(1j * angles)
    shore = np.column_stack([shore.real, shore.imag])
    islands = [(at + shore * rng.uniform(0.05, 0.42)).round(6) for at in places]
    return of_shapes([*map(shapely.Polygon, islands)])


def fantasy_cells(side, provinces, seed, unit=1.0):
    """An island in the form that Azgaar's generator exports, of `side` squared cells.

    It rises from a marshy shore, through forest, to peaks. Its far north is in no state.
    """
    rng = Random(seed)
    spots = [
        ((x + rng.uniform(0.1, 0.9)) / side * 20 - 10, (y + rng.uniform(0.1, 0.9)) / side * 20 - 10)
        for x in range(side)
        for y in range(side)
    ]
    cells = shapely.voronoi_polygons(shapely.MultiPoint(spots), ordered=True)
    cells = shapely.intersection(shapely.get_parts(cells), shapely.box(-10, -10, 10, 10))
    cells = shapely.transform(cells, lambda xy: (xy + np.array([30, 40])).round(2))

    def level(x, y):
        return round(100 - 9.5 * hypot(x, y) + 9 * sin(x) * cos(1.3 * y))

    seats = rng.sample([(x, y) for x, y in spots if level(x, y) >= 20 and y < 6], provinces)
    properties = []
    for number, (x, y) in enumerate(spots):
        high = min(100, level(x, y))
        land = high >= 20
        seat = min(range(provinces), key=lambda n: hypot(seats[n][0] - x, seats[n][1] - y))
        ruled = land and y < 6
        properties.append(
            {
                "id": number,
                "height": round((high - 18) ** 1.8 * unit) if land else -40,
                "biome": (12 if high < 26 else 6 if x < 0 else 4) if land else 0,
                "type": "island" if land else "ocean",
                "population": rng.randrange(9000) * land,
                "state": (1 + (seats[seat][0] > 0) + 2 * (seats[seat][1] > 0)) * ruled,
                "province": (1 + seat) * ruled,
                "culture": int(land),
                "religion": 0,
                "neighbors": [],
            }
        )
    return of_shapes(cells, properties)

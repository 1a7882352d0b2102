"""Times `crownlands map` on invented GeoJSON files, each in a process of its own."""

import json
import os
import subprocess
import sys
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

CASES = {
    "60 Provinces with winding borders": lambda m: m.of_shapes(m.winding(m.shires(60, 1), 240_000)),
    "The same, but no two outlines agree": lambda m: m.of_shapes(
        m.misplaced(m.winding(m.shires(60, 1), 135_000), 1, 0.004)
    ),
    "60 islands": lambda m: m.archipelago(60, 1, 4000),
    "16,900 of Azgaar's cells, 60 provinces": lambda m: m.fantasy_cells(130, 60, 1),
    "57,600 of Azgaar's cells, 190 provinces": lambda m: m.fantasy_cells(240, 190, 1),
    "12 Provinces": lambda m: m.of_shapes(m.shires(12, 1)),
    "200 Provinces, most of them tiny": lambda m: m.of_shapes(m.shires(200, 3, crowding=5)),
    "10,000 Provinces, refused": lambda m: m.grid(100, 100),
}


def write(case, path):
    from tests.atlas import geojson_maps

    path.write_text(json.dumps(CASES[case](geojson_maps), separators=(",", ":")))


def main():
    print("| File | Size | CPU | Peak memory | Map |\n|---|---|---|---|---|")
    for case in CASES:
        with TemporaryDirectory() as folder:
            source, out = Path(folder, "source.geojson"), Path(folder, "map.json")
            # A child starts with its parent's peak of memory, so this process stays small.
            writer = get_context("spawn").Process(target=write, args=(case, source))
            writer.start()
            writer.join()
            command = [sys.executable, "-m", "crownlands", "map", source, "--out", out]
            child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            _, status, used = os.wait4(child.pid, 0)
            made = "none" if status else f"{out.stat().st_size / 1e3:.0f} KB"
            size, cpu = source.stat().st_size / 1e6, used.ru_utime + used.ru_stime
            peak = used.ru_maxrss / 1024
            print(f"| {case} | {size:.2f} MB | {cpu:.1f} s | {peak:.0f} MB | {made} |")


if __name__ == "__main__":
    main()

"""Draws the speed-ups of the first setting of the suite `loops`, with gnuplot."""

from pathlib import Path

from ..process import capture
from . import Row

SCRIPT = """
set terminal svg size 760,360 background 'white' font 'sans-serif,12' noenhanced
set style data histograms
set style fill solid noborder
set border 3
set grid ytics
set xtics nomirror rotate by -25 scale 0
set ytics nomirror
set logscale y 2
set yrange [0.5:]
set key above
set ylabel 'Times as fast as stock Clang 23'
plot $loops using 2:xtic(1) title 'The series' linecolor '#1f5fa8', \\
     $loops using 3 title 'Stock Clang, loop split by hand' linecolor '#b0b7bf', \\
     1 title 'Stock Clang' linecolor 'black' dashtype 2
"""


def draw_loops(rows: list[Row], output: Path) -> None:
    timed = [row for row in rows if "stock_ns" in row]
    first = [row for row in timed if row["setting"] == timed[0]["setting"]]
    data = "".join(f"{row['loop']} {row['speedup']} {row['ceiling']}\n" for row in first)
    output.write_bytes(capture(["gnuplot"], stdin=f"$loops << END\n{data}END\n{SCRIPT}".encode()))

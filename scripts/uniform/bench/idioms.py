"""Static counts of each GPU idiom: stock, patched, and its hand-edited twin."""

from dataclasses import fields
from pathlib import Path

from ..process import capture, text
from . import Row, isa

SOURCE = Path(__file__).with_name("idioms.hip")
WAVE_SIZES = {"gfx942": 64, "gfx1100": 32}


def measure(clang: Path, processor: str) -> dict[str, isa.Counts]:
    flags = ["-x", "hip", "--cuda-device-only", "-nogpulib", "-nogpuinc", "-O3", "-S", "-o", "-"]
    target = [f"--offload-arch={processor}", f"-DWAVE={WAVE_SIZES[processor]}"]
    return isa.count(text(capture([clang, *flags, *target, SOURCE])))


def run(tools: Path, stock_tools: Path) -> list[Row]:
    rows = []
    for processor in WAVE_SIZES:
        stock = measure(stock_tools / "clang", processor)
        patched = measure(tools / "clang", processor)
        for name in filter(lambda name: f"{name}_best" in patched, patched):
            versions = stock[name], patched[name], patched[f"{name}_best"]
            row: Row = {"processor": processor, "idiom (stock/patched/best)": name}
            for field in fields(isa.Counts):
                row[field.name] = [getattr(counts, field.name) for counts in versions]
            rows.append(row)
    return rows

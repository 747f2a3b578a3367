"""Static counts of other people's GPU kernels, stock against patched."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from pathlib import Path

from ..process import capture, say, text
from . import Row, gpu_code, isa

Versions = tuple[isa.Counts, isa.Counts]

HIP_PROCESSORS = ("gfx942", "gfx1100")
PROJECTS: dict[str, tuple[Callable[[Path, str], list[gpu_code.Source]], tuple[str, ...]]] = {
    "ggml": (gpu_code.ggml, HIP_PROCESSORS),
    "rocPRIM": (gpu_code.rocprim, HIP_PROCESSORS),
    "rocSPARSE": (gpu_code.rocsparse, HIP_PROCESSORS),
    "darktable": (gpu_code.darktable, ("gfx906",)),
}
# A function that grows by more than this gets a row of its own.
NOTABLE_GROWTH = 1.02


def count(tools: Path, source: gpu_code.Source, module: bytes) -> dict[str, isa.Counts]:
    optimized = gpu_code.optimize(tools, source, module)
    return isa.count(text(capture([tools / "llc", "-O3"], stdin=optimized)))


def is_worse(stock: isa.Counts, patched: isa.Counts) -> bool:
    return (
        patched.occupancy < stock.occupancy
        or patched.scratch > stock.scratch
        or patched.instructions > NOTABLE_GROWTH * stock.instructions
    )


def totals(label: str, functions: list[Versions], sides: str) -> Row:
    row: Row = {f"code ({sides})": label, "functions": len(functions)}
    for field in fields(isa.Counts):
        versions = zip(*functions, strict=True)
        row[field.name] = [sum(getattr(each, field.name) for each in v) for v in versions]
    return row


def summarize(
    label: str, functions: dict[str, Versions], sides: str = "stock/patched"
) -> list[Row]:
    worse = {name: versions for name, versions in functions.items() if is_worse(*versions)}
    return [
        totals(label, list(functions.values()), sides),
        *(totals(f"  worse: {name}", [versions], sides) for name, versions in worse.items()),
    ]


def run(tools: Path, stock_tools: Path, downloads: Path, jobs: int) -> list[Row]:
    def compare(source: gpu_code.Source) -> dict[str, Versions]:
        module = gpu_code.bitcode(stock_tools, source)
        stock, patched = count(stock_tools, source, module), count(tools, source, module)
        return {f"{source.path.name}:{n}": (stock[n], patched[n]) for n in stock if n in patched}

    rows = []
    for project, (sources, processors) in PROJECTS.items():
        for processor in processors:
            say(f"  compiling {project} for {processor}")
            with ThreadPoolExecutor(jobs) as pool:
                files = pool.map(compare, sources(downloads, processor))
                functions = {name: versions for file in files for name, versions in file.items()}
            rows += summarize(f"{project}, {processor}", functions)
    return rows

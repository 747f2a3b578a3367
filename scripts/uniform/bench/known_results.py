"""Runs other people's kernels on given inputs, and compares with a plain computation."""

import json
import math
import random
import struct
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from ..process import Failure, capture
from . import Row, gpu_code
from .real_code import HIP_PROCESSORS

ROWS = 3
FORMATS = {"i32": "i", "f32": "f", "f64": "d"}
# Of the largest expected number. Sums in another order, and approximate functions, need some.
TOLERANCES = {"i32": 0.0, "f32": 1e-5, "f64": 1e-13}
OUTPUT = "output.bin"


@dataclass(frozen=True)
class Case:
    label: str
    # The stem of the file that has the kernel.
    source: str
    launch: dict[str, object]
    type: str
    # The output, of which only each `stride`th element has a meaning.
    expected: Sequence[float]
    stride: int = 1


def launch(kernel: str, group: int, *arguments: object) -> dict[str, object]:
    return {"kernel": kernel, "group": group, "grid": ROWS, "arguments": arguments}


def matrix(columns: int) -> list[list[float]]:
    """Return rows of numbers that a float holds exactly, and of which no two in a row are equal."""
    source = random.Random(columns)
    return [[n / 1024 for n in source.sample(range(-3000, 5000), columns)] for _ in range(ROWS)]


def given(rows: Sequence[Sequence[float]], element: str = "f32") -> dict[str, object]:
    return {"type": element, "values": [x for row in rows for x in row]}


def result(count: int, element: str = "f32") -> dict[str, object]:
    return {"type": element, "count": count, "output": OUTPUT}


def norm(group: int, columns: int) -> Case:
    rows, epsilon = matrix(columns), 1e-5
    expected = []
    for row in rows:
        mean = sum(row) / columns
        variance = sum((x - mean) ** 2 for x in row) / columns
        expected += [(x - mean) / math.sqrt(variance + epsilon) for x in row]
    # The columns, channels and samples, and then the stride of each.
    sizes = (columns, 1, 1, columns, 0, 0)
    kernel = f"_ZL8norm_f32ILi{group}EEvPKfPfiiilllf"
    plan = launch(kernel, group, given(rows), result(len(expected)), *sizes, epsilon)
    return Case(f"ggml norm, {group} work-items", "norm", plan, "f32", expected)


def softmax(group: int, columns: int) -> Case:
    rows, scale = matrix(columns), 0.5
    expected = []
    for row in rows:
        powers = [math.exp(x * scale) for x in row]
        total = sum(powers)
        expected += [power / total for power in powers]
    # Its soft_max_params, for one head with no mask and no bias.
    parameters = [1, 1, columns, ROWS, ROWS, columns, ROWS, 1, 1, 0, 0, 0, 1, 1, scale, 0, 0, 0]
    kernel = "_ZL12soft_max_f32ILb1ELi0ELi0EfEvPKfPKT2_S1_Pf15soft_max_params"
    plan = launch(kernel, group, given(rows), None, None, result(len(expected)), parameters)
    return Case(f"ggml softmax, {group} work-items", "softmax", plan, "f32", expected)


def argmax(group: int, columns: int) -> Case:
    rows = matrix(columns)
    plan = launch("_ZL10argmax_f32PKfPil", group, given(rows), result(ROWS, "i32"), columns)
    expected = [row.index(max(row)) for row in rows]
    return Case(f"ggml argmax, {group} work-items", "argmax", plan, "i32", expected)


def rocprim(name: str, element: str) -> Iterator[Case]:
    group = 256
    rows = [[round(x * 1024) if element == "i32" else x / 3 for x in row] for row in matrix(group)]
    data = given(rows, element) | {"output": OUTPUT}
    sums = [sum(row) for row in rows]
    scans = [total for row in rows for total in accumulate(row)]
    # Only the first work-item gets the result of a reduction.
    for kind, expected, stride in (("reduce", sums, group), ("scan", scans, 1)):
        plan = launch(f"block_{kind}_{name}", group, data, 0)
        yield Case(f"rocPRIM block {kind} of {name}", "rocprim", plan, element, expected, stride)


def cases() -> list[Case]:
    ggml = [norm(32, 100), norm(1024, 1500), softmax(32, 70), softmax(256, 700)]
    ggml += [argmax(32, 90), argmax(512, 1300)]
    return [*ggml, *rocprim("int", "i32"), *rocprim("double", "f64")]


def error_of(case: Case, output: bytes) -> float:
    """Return the largest difference from the expected output, as a share of its largest number."""
    found = [x for (x,) in struct.iter_unpack("<" + FORMATS[case.type], output)][:: case.stride]
    pairs = zip(found, case.expected, strict=True)
    worst = max(math.inf if math.isnan(x) else abs(x - wanted) for x, wanted in pairs)
    return float(worst / max(abs(wanted) for wanted in case.expected))


def check(tools: Path, module: Path, case: Case) -> float:
    file = module.with_name("launch.json")
    file.write_text(json.dumps(case.launch))
    capture([tools / "llvm-wave-check", module, f"-launch={file}"])
    error = error_of(case, module.with_name(OUTPUT).read_bytes())
    if error > TOLERANCES[case.type]:
        raise Failure(f"{case.label} is off by {error:.2g} in {module.name}")
    return error


def run(tools: Path, stock_tools: Path, downloads: Path) -> list[Row]:
    rows: list[Row] = []
    for processor in HIP_PROCESSORS:
        for source in gpu_code.ggml(downloads, processor) + gpu_code.rocprim(downloads, processor):
            if not (own := [case for case in cases() if case.source == source.path.stem]):
                continue
            kernels = [str(case.launch["kernel"]) for case in own]
            with tempfile.TemporaryDirectory(prefix="bench-known-results-") as directory:
                before, after = Path(directory, "original.bc"), Path(directory, "optimized.bc")
                before.write_bytes(gpu_code.bitcode(stock_tools, source, kernels))
                after.write_bytes(gpu_code.optimize(tools, source, before.read_bytes()))
                rows += [
                    {
                        "kernel": case.label,
                        "processor": processor,
                        "numbers": len(case.expected),
                        "error": f"{check(tools, before, case):.1e}",
                        "optimized": f"{check(tools, after, case):.1e}",
                    }
                    for case in own
                ]
    return rows

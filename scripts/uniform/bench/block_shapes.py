"""Static counts of other people's GPU kernels, without and with the shape of their blocks."""

import re
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

from ..process import capture, say, text
from . import Row, gpu_code, real_code

# The files whose kernels are launched with as many threads as their launch bounds allow.
FILES = re.compile(r"fattn|mmvq|topk-moe|csr2coo|csrgeam|csrmv")
WAVE_SIZES = {"gfx942": 64, "gfx1100": 32}
DEFINITION = re.compile(r"^(define .*amdgpu_kernel void @(\w+)\(.*) #(\d+)(.*) \{$", re.MULTILINE)
ATTRIBUTES = re.compile(r"^attributes #(\d+) = (.*)", re.MULTILINE)
BOUNDS = re.compile(r'(?<="amdgpu-flat-work-group-size"=")1,(\d+)')
NO_BOUND = 1024


def row_length(kernel: str, threads: int, wave_size: int) -> int | None:
    """Return the blockDim.x that the host code gives a kernel, if its block is always the same."""
    if threads in (1, NO_BOUND) or "mul_mat_vec_q_moe" in kernel:
        return None
    if "mul_mat_vec_q" in kernel:
        return wave_size
    return 32 if re.search("flash_attn_(ext_vec|tile)|topk_moe", kernel) else threads


def with_shapes(module: str, wave_size: int) -> str:
    """Return the IR that Clang would make if the kernels had reqd_work_group_size."""
    attributes = dict(ATTRIBUTES.findall(module))
    unused = count(max(map(int, re.findall(r"[#!](\d+) = ", module))) + 1)
    added = []

    def shape(definition: re.Match[str]) -> str:
        start, kernel, group, end = definition.groups()
        bounds = BOUNDS.search(attributes[group])
        threads = int(bounds[1]) if bounds else NO_BOUND
        if not (row := row_length(kernel, threads, wave_size)):
            return definition[0]
        number = next(unused)
        exact = BOUNDS.sub(f"{threads},{threads}", attributes[group])
        added.append(f"attributes #{number} = {exact}\n")
        added.append(f"!{number} = !{{i32 {row}, i32 {threads // row}, i32 1}}\n")
        return f"{start} #{number}{end} !reqd_work_group_size !{number} {{"

    return DEFINITION.sub(shape, module) + "".join(added)


def run(tools: Path, stock_tools: Path, downloads: Path, jobs: int) -> list[Row]:
    def compare(source: gpu_code.Source, wave_size: int) -> dict[str, real_code.Versions]:
        module = capture([stock_tools / "opt", "-S"], stdin=gpu_code.bitcode(stock_tools, source))
        plain = real_code.count(tools, source, module)
        shaped = real_code.count(tools, source, with_shapes(text(module), wave_size).encode())
        return {f"{source.path.name}:{n}": (plain[n], shaped[n]) for n in plain if n in shaped}

    rows = []
    for project in ("ggml", "rocSPARSE"):
        for processor, wave_size in WAVE_SIZES.items():
            say(f"  compiling {project} for {processor}")
            every = real_code.PROJECTS[project][0](downloads, processor)
            sources = [source for source in every if FILES.search(source.path.name)]
            with ThreadPoolExecutor(jobs) as pool:
                files = pool.map(compare, sources, [wave_size] * len(sources))
                functions = {name: versions for file in files for name, versions in file.items()}
            rows += real_code.summarize(f"{project}, {processor}", functions, "without/with")
    return rows

"""Interprets other people's kernels, and compares each with its optimized form."""

import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..process import Failure, attempt, capture, complaint, say, text
from . import Row, gpu_code
from .real_code import HIP_PROCESSORS

PROJECTS = {"ggml": gpu_code.ggml, "rocPRIM": gpu_code.rocprim, "rocSPARSE": gpu_code.rocsparse}
# Random inputs seldom suit a kernel, and most that do not end its run at once. So a kernel gets
# batches of runs until one has results to compare, and the later batches may run longer.
RUNS = 16
STEP_LIMITS = (30_000,) * 2 + (60_000,) * 6 + (500_000,) * 4
RESULTS = re.compile(r"^@\S+: \d+ runs .* (\d+) of them results", re.MULTILINE)
FAULT = re.compile(r": fault in @\S+: (.*)")
REFUSAL = re.compile(r"error: cannot check @\S+: (.*)")


@dataclass(frozen=True)
class Verdict:
    # The scalars and words of output that had to be equal, and were.
    results: int = 0
    # Its one result is that it traps, as the library has no code for the processor.
    only_traps: bool = False
    fault: str = ""
    reason: str = ""


def judge(checker: Path, original: Path, optimized: Path, kernel: str) -> Verdict:
    reason = "no run that could be compared has any output"
    for batch, steps in enumerate(STEP_LIMITS):
        options = [f"-function={kernel}", f"-seed={batch * RUNS}", f"-runs={RUNS}"]
        run = attempt([checker, original, f"-against={optimized}", f"-max-steps={steps}", *options])
        output = text(run.stdout + run.stderr)
        if fault := FAULT.search(output):
            return Verdict(fault=fault[1])
        if not (tally := RESULTS.search(output)):
            raise Failure(f"llvm-wave-check failed on {kernel}:\n{complaint(run)}")
        refusal = REFUSAL.search(output)
        if refusal and "unsupported" in refusal[1]:
            return Verdict(reason=refusal[1])
        if refusal:
            reason = refusal[1].removesuffix(", such as at")
        elif int(tally[1]):
            return Verdict(int(tally[1]), only_traps="runs only trap" in output)
    return Verdict(reason=reason)


def judge_module(tools: Path, module: bytes, transformed: bytes) -> dict[str, Verdict]:
    with tempfile.TemporaryDirectory(prefix="bench-real-kernels-") as directory:
        original, optimized = Path(directory, "original.bc"), Path(directory, "optimized.bc")
        original.write_bytes(module)
        optimized.write_bytes(transformed)
        kernels = gpu_code.KERNEL.findall(text(capture([tools / "opt", "-S", original])))
        return {k: judge(tools / "llvm-wave-check", original, optimized, k) for k in kernels}


def summarize(label: str, verdicts: dict[str, Verdict]) -> list[Row]:
    total: Row = {
        "code": label,
        "kernels": len(verdicts),
        "compared": sum(verdict.results > 0 for verdict in verdicts.values()),
        "of them only trap": sum(verdict.only_traps for verdict in verdicts.values()),
        "results": sum(verdict.results for verdict in verdicts.values()),
        "faults": sum(bool(verdict.fault) for verdict in verdicts.values()),
    }
    rest: list[Row] = [
        {"code": f"  {name}", "reason": f"FAULT: {v.fault}" if v.fault else v.reason}
        for name, v in verdicts.items()
        if not v.results
    ]
    return [total, *rest]


def judge_source(tools: Path, stock_tools: Path, source: gpu_code.Source) -> dict[str, Verdict]:
    module = gpu_code.bitcode(stock_tools, source)
    verdicts = judge_module(tools, module, gpu_code.optimize(tools, source, module))
    return {f"{source.path.name}:{kernel}": verdict for kernel, verdict in verdicts.items()}


def run(tools: Path, stock_tools: Path, downloads: Path, jobs: int) -> list[Row]:
    rows = []
    for project, sources in PROJECTS.items():
        for processor in HIP_PROCESSORS:
            say(f"  interpreting {project} for {processor}")
            with ThreadPoolExecutor(jobs) as pool:
                files = pool.map(
                    partial(judge_source, tools, stock_tools), sources(downloads, processor)
                )
                verdicts = {name: verdict for file in files for name, verdict in file.items()}
            rows += summarize(f"{project}, {processor}", verdicts)
    return rows

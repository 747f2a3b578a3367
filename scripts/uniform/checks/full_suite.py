"""Runs check-llvm, and Clang's tests for GPUs."""

import re
import shlex
from contextlib import suppress

from ..build import builder
from ..cache import Cache
from ..process import Failure, say
from . import llvm_tests
from .report import Report

GPU_TEST = re.compile(r"(?i:amdgpu|amdgcn|cuda|opencl)|HIP|Hip|\bhip|\.(cu|cl|clcpp)$")
GPU_RUN_LINE = re.compile(rb"RUN:.*(amdgcn|amdgpu|-x ?(hip|cuda|cl)\b)")
CLANG_SUFFIXES = (".c", ".cpp", ".cu", ".hip", ".cl", ".clcpp", ".ll", ".s", ".test")


def clang_gpu_tests(cache: Cache) -> list[str]:
    """Return the tests whose path or commands name AMDGPU, HIP, OpenCL or CUDA."""
    return sorted(
        path
        for file in (cache.src / "clang/test").rglob("*")
        if file.suffix in CLANG_SUFFIXES
        and llvm_tests.is_lit_path(path := str(file.relative_to(cache.src)))
        and file.is_file()
        and b"RUN:" in (content := file.read_bytes())
        and (GPU_TEST.search(path) or GPU_RUN_LINE.search(content))
    )


def run_check_llvm(cache: Cache, jobs: int, report: Report) -> None:
    builder.compile_targets(cache, ["llvm-test-depends"], jobs)
    results = cache.obj / "check-llvm.json"
    results.unlink(missing_ok=True)
    options = shlex.join([f"-j{jobs}", f"--output={results}"])
    # A test that fails makes the target fail, and is in the results.
    with suppress(Failure):
        builder.compile_targets(cache, ["check-llvm"], jobs, {"LIT_OPTS": options})
    if results.exists():
        llvm_tests.count_lit_results(results, (), report)
    else:
        report.record("check-llvm", "it did not finish")


def run(cache: Cache, jobs: int, report: Report) -> None:
    say("Running check-llvm")
    run_check_llvm(cache, jobs, report)
    say("Running Clang's tests for GPUs")
    llvm_tests.run_lit(cache, clang_gpu_tests(cache), (), jobs, report)

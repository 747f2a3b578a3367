"""Static counts of darktable's and rocPRIM's kernels for gfx906, stock against patched."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from pathlib import Path

from .. import packages
from ..build.release import HEADERS
from ..process import Failure, capture, say, stream, text
from . import Row, isa

PACKAGES = ("darktable", "rocm-device-libs", "librocprim-dev", "libamdhip64-dev")
LIBRARIES = (
    "opencl",
    "ocml",
    "ockl",
    "oclc_abi_version_500",
    "oclc_correctly_rounded_sqrt_off",
    "oclc_daz_opt_off",
    "oclc_finite_only_off",
    "oclc_unsafe_math_off",
    "oclc_wavefrontsize64_on",
    "oclc_isa_version_906",
)
# A function that grows by more than this gets a row of its own.
NOTABLE_GROWTH = 1.02


def unpack(downloads: Path) -> Path:
    """Return the packages' usr directory. They are not installed."""
    root, partial = downloads / "real-code", downloads / "real-code.partial"
    if not root.exists():
        if packages.system().get("VERSION_CODENAME") != "bookworm":
            raise Failure("this suite compiles packages of Debian bookworm, so run it there")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True)
        failure = f"apt could not download {', '.join(PACKAGES)}"
        stream(["apt-get", "download", *PACKAGES], failure, cwd=partial)
        for package in sorted(partial.glob("*.deb")):
            capture(["dpkg-deb", "--extract", package, partial])
        partial.rename(root)
    return root / "usr"


def command_lines(usr: Path) -> dict[str, dict[str, list[str]]]:
    """Return Clang's arguments for each file of each project."""
    common = ["-nogpulib", "-mcode-object-version=5", "-O3", "-w", "-S", "-o", "-"]
    for library in LIBRARIES:
        bitcode = next(usr.glob(f"lib/*/amdgcn/bitcode/{library}.bc"))
        common += ["-Xclang", "-mlink-builtin-bitcode", "-Xclang", str(bitcode)]
    opencl = ["--target=amdgcn-amd-amdhsa", "-mcpu=gfx906", *common]
    hip = ["-x", "hip", "--offload-arch=gfx906", "--cuda-device-only", f"--rocm-path={usr}"]
    hip += [f"-I{usr}/include", "-D__HIP_PLATFORM_AMD__", *common]
    hip += ["-include", str(HEADERS / "hip6-compat.h")]
    kernels = sorted(usr.glob("share/darktable/kernels/*.cl"))
    return {
        "darktable": {path.name: [*opencl, str(path)] for path in kernels},
        # As for a code object, from which only kernels can be called.
        "darktable, internalized": {
            path.name: [*opencl, "-mllvm", "-amdgpu-internalize-symbols", str(path)]
            for path in kernels
        },
        "rocPRIM": {"rocprim.hip": [*hip, str(Path(__file__).with_name("rocprim.hip"))]},
    }


def measure(clang: Path, files: dict[str, list[str]]) -> dict[str, isa.Counts]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outputs = pool.map(lambda arguments: text(capture([clang, *arguments])), files.values())
        return {
            f"{file}:{name}": counts
            for file, assembly in zip(files, outputs, strict=True)
            for name, counts in isa.count(assembly).items()
        }


def totals(label: str, names: list[str], *versions: dict[str, isa.Counts]) -> Row:
    row: Row = {"code (stock/patched)": label, "functions": len(names)}
    for field in fields(isa.Counts):
        row[field.name] = [sum(getattr(v[name], field.name) for name in names) for v in versions]
    return row


def run(tools: Path, stock_tools: Path, downloads: Path) -> list[Row]:
    rows = []
    for project, files in command_lines(unpack(downloads)).items():
        say(f"  compiling {project}")
        stock, patched = measure(stock_tools / "clang", files), measure(tools / "clang", files)
        names = [name for name in stock if name in patched]
        rows.append(totals(project, names, stock, patched))
        rows += [
            totals(f"  worse: {name}", [name], stock, patched)
            for name in names
            if patched[name].occupancy < stock[name].occupancy
            or patched[name].instructions > NOTABLE_GROWTH * stock[name].instructions
        ]
    return rows

"""GPU code that other people wrote, from Debian's packages, as unoptimized bitcode."""

import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from ..build.release import HEADERS
from ..process import capture, text
from . import debian

PACKAGES = {
    "darktable": (
        "d/darktable/darktable_4.2.1-4_amd64.deb",
        "68f31b90862a6be7c53d3df52aa32747ca22aeb75396ea3e944bd9317327ca76",
    ),
    "device-libs": (
        "r/rocm-llvm/rocm-device-libs-21_7.0.2+dfsg-3_amd64.deb",
        "5b22b3d5acaf1a282a4a6404d387c356899100f389564d7b27c2000885683287",
    ),
    "ggml": (
        "g/ggml/ggml_0.27.0.orig.tar.gz",
        "8721e92b96ac5c9526eb928d7e503cadc343ecd020d92146052026a4c49d2a6a",
    ),
    "hip": (
        "r/rocm-hipamd/libamdhip64-dev_6.4.3-5_amd64.deb",
        "f2a3a542d41883f87a45e2d0554c1c84ccf350c836b9e8b35473dadbc34ced5e",
    ),
    "hipblas": (
        "h/hipblas/libhipblas-dev_6.4.4-1_amd64.deb",
        "1d5cb2208dc7f4f42d88cb056af7d5158261c65ce79228a960a723023e31658c",
    ),
    "hipblas-common": (
        "h/hipblas-common/libhipblas-common-dev_7.1.0-1+b1_amd64.deb",
        "017893ea1ac8077ed45d2f3a3978518ad4be1d7a6977234e54bbe278c3d21c56",
    ),
    "rocprim": (
        "r/rocprim/librocprim-dev_6.4.3-2_all.deb",
        "d8af1b39b28dbb812441f17aef456722534f4837c996415fa160c2434629522c",
    ),
    "rocsparse": (
        "r/rocsparse/rocsparse_6.4.3.orig.tar.gz",
        "fca59e70da33a046be36ea2fe83ba18ea8f0a5c9efd255e0427802ba3a134d0a",
    ),
}
GGML = (
    *("argmax", "mmvf", "mmvq", "norm", "quantize", "softmax", "solve_tri", "sumrows", "topk-moe"),
    "template-instances/fattn-tile-instance-dkq64-dv64",
    "template-instances/fattn-vec-instance-f16-f16",
)
ROCSPARSE = (
    "conversion/rocsparse_csr2coo",
    "extra/rocsparse_csrgeam",
    "level2/rocsparse_csrmv_template_stream",
    "level2/rocsparse_csrsv_solve",
)
# rocSPARSE's CMake would write these.
ROCSPARSE_HEADERS = {
    "rocsparse-export.h": "#define ROCSPARSE_EXPORT\n",
    "rocsparse-version.h": "",
}
# Some files instantiate hundreds of similar kernels.
KERNELS_PER_FILE = 16
KERNEL = re.compile(r"^define .*\bamdgpu_kernel void @([\w.$]+)\(", re.MULTILINE)
UNOPTIMIZED = ("-O3", "-w", "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-o", "-")


@dataclass(frozen=True)
class Source:
    path: Path
    arguments: list[str]

    @property
    def pipelines(self) -> tuple[str, ...]:
        """What Clang runs at -O3. For HIP it uses link-time optimization by default."""
        return ("default<O3>",) if self.path.suffix == ".cl" else ("lto-pre-link<O3>", "lto<O3>")


def package(downloads: Path, name: str) -> Path:
    return debian.unpacked(downloads, *PACKAGES[name])


def device_libraries(downloads: Path) -> str:
    (bitcode,) = package(downloads, "device-libs").glob("usr/lib/*/lib/clang/*/amdgcn/bitcode")
    return f"--rocm-device-lib-path={bitcode}"


def hip_arguments(downloads: Path, processor: str, *libraries: str) -> list[str]:
    arguments = ["-x", "hip", "-std=c++17", "--cuda-device-only", f"--offload-arch={processor}"]
    arguments += ["-DNDEBUG", "-D__HIP_PLATFORM_AMD__", "-include", str(HEADERS / "hip6-compat.h")]
    arguments += [f"--rocm-path={package(downloads, 'hip') / 'usr'}", device_libraries(downloads)]
    for name in ("hip", *libraries):
        arguments += ["-isystem", str(package(downloads, name) / "usr/include")]
    return arguments


def darktable(downloads: Path, processor: str) -> list[Source]:
    arguments = ["--target=amdgcn-amd-amdhsa", f"-mcpu={processor}", device_libraries(downloads)]
    kernels = package(downloads, "darktable").glob("usr/share/darktable/kernels/*.cl")
    return [Source(path, arguments) for path in sorted(kernels)]


def ggml(downloads: Path, processor: str) -> list[Source]:
    root = package(downloads, "ggml")
    arguments = hip_arguments(downloads, processor, "hipblas", "hipblas-common")
    arguments += ["-DGGML_USE_HIP", "-DGGML_HIP_NO_VMM"]
    arguments += [f"-I{root / name}" for name in ("include", "src", "src/ggml-cuda")]
    return [Source(root / f"src/ggml-cuda/{name}.cu", arguments) for name in GGML]


def rocprim(downloads: Path, processor: str) -> list[Source]:
    arguments = hip_arguments(downloads, processor, "rocprim")
    names = ("rocprim.hip", "rocprim-device.hip")
    return [Source(Path(__file__).with_name(name), arguments) for name in names]


def rocsparse(downloads: Path, processor: str) -> list[Source]:
    root = package(downloads, "rocsparse")
    generated = root / "generated/rocsparse"
    generated.mkdir(parents=True, exist_ok=True)
    for name, content in ROCSPARSE_HEADERS.items():
        (generated / name).write_text(content)
    directories = (
        generated,
        generated.parent,
        root / "library/include",
        root / "library/src/include",
    )
    arguments = hip_arguments(downloads, processor, "rocprim") + [f"-I{d}" for d in directories]
    return [Source(root / f"library/src/{name}.cpp", arguments) for name in ROCSPARSE]


def sample(names: list[str], limit: int = KERNELS_PER_FILE) -> list[str]:
    """Return at most `limit` names, evenly spread."""
    count = min(limit, len(names))
    return [names[index * len(names) // count] for index in range(count)]


def bitcode(stock: Path, source: Source, kernels: list[str] | None = None) -> bytes:
    """Return what stock Clang hands to the optimizer, for these kernels or a sample of all."""
    module = capture([stock / "clang", *source.arguments, *UNOPTIMIZED, source.path])
    with tempfile.NamedTemporaryFile("w", prefix="bench-kernels-") as kept:
        kept.write("\n".join(kernels or sample(KERNEL.findall(text(module)))))
        kept.flush()
        passes = ["-passes=internalize,globaldce", f"-internalize-public-api-file={kept.name}"]
        return capture([stock / "opt", *passes], stdin=module)


def optimize(tools: Path, source: Source, module: bytes) -> bytes:
    for pipeline in source.pipelines:
        module = capture([tools / "opt", f"-passes={pipeline}"], stdin=module)
    return module

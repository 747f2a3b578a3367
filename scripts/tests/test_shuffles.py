"""Every constant shuffle of HIP gives what ds.bpermute gives, whichever lanes are active."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from support import TOOLS

TARGETS = (
    ("gfx900", 64),
    ("gfx942", 64),
    ("gfx1030", 32),
    ("gfx1100", 32),
    ("gfx1100", 64),
    ("gfx1200", 64),
)
# The lane that each of HIP's shuffles reads, for a distance or lane d and a width w.
SOURCES = {
    "xor": """
  %other.{d} = xor i32 %lane, {d}
  %stays.{d} = icmp sge i32 %other.{d}, %end""",
    "up": """
  %other.{d} = sub i32 %lane, {d}
  %stays.{d} = icmp slt i32 %other.{d}, %start""",
    "down": """
  %other.{d} = add i32 %lane, {d}
  %reach.{d} = add i32 %column, {d}
  %stays.{d} = icmp sge i32 %reach.{d}, {w}""",
    "lane": """
  %other.{d} = add i32 %start, {d}
  %stays.{d} = icmp ne i32 0, 0""",
}
SHUFFLE = """
  %from.{d} = select i1 %stays.{d}, i32 %lane, i32 %other.{d}
  %address.{d} = shl i32 %from.{d}, 2
  %got.{d} = call i32 @llvm.amdgcn.ds.bpermute(i32 %address.{d}, i32 %value)
  %slot.{d} = getelementptr [64 x i32], ptr addrspace(1) %out, i32 %lane, i32 {d}
  store i32 %got.{d}, ptr addrspace(1) %slot.{d}"""
# Each lane has a value of its own, which is not 0. A lane takes part if its bit of the mask is set.
KERNEL = """
define amdgpu_kernel void @{name}(ptr addrspace(1) %out) #0 {{
entry:
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %value = add i32 %lane, 100
  %column = and i32 %lane, {last}
  %start = and i32 %lane, -{w}
  %next = add i32 %lane, {w}
  %end = and i32 %next, -{w}
  %wide = zext i32 %lane to i64
  %bits = lshr i64 {mask}, %wide
  %active = trunc i64 %bits to i1
  br i1 %active, label %body, label %exit
body:{shuffles}
  br label %exit
exit:
  ret void
}}
"""
MASKS = {"full": -1, "partial": 0x5D3A96E1B7C2689B}


def module(processor, lanes):
    kernels = ['target triple = "amdgcn-amd-amdhsa"']
    for kind, source in SOURCES.items():
        for width in (1 << n for n in range(1, lanes.bit_length())):
            distances = range(lanes if kind == "xor" else width)
            shuffles = "".join((source + SHUFFLE).format(d=d, w=width) for d in distances)
            for label, mask in MASKS.items():
                name = f"{kind}_{width}_{label}"
                kernels.append(
                    KERNEL.format(name=name, w=width, last=width - 1, mask=mask, shuffles=shuffles)
                )
    return "\n".join(kernels) + (
        f'attributes #0 = {{ "target-cpu"="{processor}" "target-features"="+wavefrontsize{lanes}" '
        f'"amdgpu-flat-work-group-size"="{lanes},{lanes}" "uniform-work-group-size" }}'
    )


def fold(original):
    command = [TOOLS / "opt", "-S", "-passes=instcombine<no-verify-fixpoint>"]
    return subprocess.run(
        command, input=original, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def compare(original, folded):
    with tempfile.TemporaryDirectory() as directory:
        files = Path(directory, "original.ll"), Path(directory, "folded.ll")
        files[0].write_text(original)
        files[1].write_text(folded)
        command = [TOOLS / "llvm-wave-check", "-runs=1", files[0], f"-against={files[1]}"]
        return subprocess.run(command, capture_output=True, text=True, check=False)


def bodies(text):
    return {part.partition("(")[0]: part for part in text.split("amdgpu_kernel void @")[1:]}


class ConstantShuffles(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.originals = {target: module(*target) for target in TARGETS}
        cls.folded = {target: fold(text) for target, text in cls.originals.items()}

    def test_results_are_kept(self):
        for target in TARGETS:
            with self.subTest(target):
                result = compare(self.originals[target], self.folded[target])
                self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_none_within_32_lanes_keeps_its_index(self):
        for (processor, lanes), text in self.folded.items():
            for name, body in bodies(text).items():
                kind, width, _ = name.split("_")
                # A shuffle from one lane of the whole wave becomes a readlane in another pass.
                if int(width) == 64 or (kind == "lane" and int(width) == lanes):
                    continue
                # __shfl_xor by 32 or more reads the other half of a wave64.
                expected = 32 if kind == "xor" and lanes == 64 else 0
                with self.subTest(processor=processor, lanes=lanes, kernel=name):
                    self.assertEqual(body.count("@llvm.amdgcn.ds.bpermute"), expected)

    def test_a_lost_zero_would_be_seen(self):
        target = ("gfx1100", 32)
        careless = self.folded[target].replace(
            "i32 15, i32 15, i1 true", "i32 15, i32 15, i1 false"
        )
        self.assertEqual(compare(self.originals[target], careless).returncode, 1)

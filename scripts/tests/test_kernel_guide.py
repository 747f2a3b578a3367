"""The steps of docs/kernels.md, from a remark to a hint to a checked promise."""

import subprocess
import unittest

from support import SCRIPTS, TOOLS

from uniform.bench import isa

EXAMPLE = SCRIPTS.parent / "examples/row-scale.hip"
HIP = ["-x", "hip", "--cuda-device-only", "--offload-arch=gfx942", "-nogpuinc", "-nogpulib", "-O3"]
REMARKS = "-Rpass-missed=amdgpu-uniformity"


def compile_example(*flags):
    command = [TOOLS / "clang", *HIP, "-S", *flags, EXAMPLE, "-o", "-"]
    return subprocess.run(command, capture_output=True, text=True, check=True)


def interpret(module, shape):
    options = ["-runs=4", "-check-promises=false", f"-workgroup-size={shape}"]
    command = [TOOLS / "llvm-wave-check", *options, "-"]
    return subprocess.run(command, input=module, capture_output=True, text=True, check=False)


class Guide(unittest.TestCase):
    def test_a_remark_names_the_loop_and_its_cause(self):
        result = compile_example(REMARKS)
        self.assertEqual(isa.count(result.stdout)["scale"].waterfalls, 1)
        self.assertRegex(
            result.stderr,
            r"row-scale.hip:15:\d+: remark: waterfall loop: "
            r"the descriptor depends on threadIdx.y at .*row-scale.hip:12:",
        )

    def test_the_hint_removes_both(self):
        result = compile_example(REMARKS, "-DHINT")
        self.assertEqual((isa.count(result.stdout)["scale"].waterfalls, result.stderr), (0, ""))

    def test_the_check_traps_only_if_lanes_differ(self):
        source = EXAMPLE.read_text().partition("extern")[0] + (
            'extern "C" __attribute__((global)) void row(unsigned *out) {'
            "  unsigned y = __builtin_amdgcn_workitem_id_y();"
            "  out[y * 64 + __builtin_amdgcn_workitem_id_x()] = UNIFORM(y); }"
        )
        flags = ["-S", "-emit-llvm", "-DHINT", "-fsanitize=builtin", "-", "-o", "-"]
        module = subprocess.run(
            [TOOLS / "clang", *HIP, *flags],
            input=source,
            capture_output=True,
            text=True,
            check=True,
        ).stdout
        true, false = interpret(module, "64,4"), interpret(module, "32,8")
        self.assertIn("4 finished", true.stdout)
        self.assertIn("0 finished", false.stdout)
        self.assertIn("llvm.ubsantrap", false.stderr)

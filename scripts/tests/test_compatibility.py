"""The built tools take what the first release wrote, and the headers that it compiled."""

import subprocess
import unittest

from support import SCRIPTS, TOOLS

from uniform.bench import isa

BITCODE = SCRIPTS / "tests/fixtures/release-1-buffer-descriptor.bc"
HEADER = SCRIPTS / "include/hip6-compat.h"
# Like HIP 6.4's headers, this uses a macro and functions that it does not declare, and declares
# one function itself.
LIKE_HIP = """
extern "C" __attribute__((device, const)) float __ocml_floor_f32(float);
typedef _Float16 Pair __attribute__((ext_vector_type(2)));
static_assert(__AMDGCN_WAVEFRONT_SIZE == LANES, "");
extern "C" __attribute__((device, used)) void use(double *d, float *f, _Float16 *h, Pair *p) {
  *d = __ocml_floor_f64(d[1]) + __ocml_rint_f64(d[2]) + __ocml_ceil_f64(d[3]);
  *f = __ocml_floor_f32(f[1]) + __ockl_fdot2(p[1], p[2], f[2], false);
  *h = __ocml_exp_f16(h[1]);
  *p = __ocml_sin_2f16(p[3]);
}
#ifdef __gfx942__
typedef __bf16 Inputs __attribute__((ext_vector_type(4)));
typedef float Sums __attribute__((ext_vector_type(4)));
extern "C" __attribute__((device, used)) Sums multiply(Inputs a, Inputs b, Sums c) {
  return __builtin_amdgcn_mfma_f32_16x16x16bf16_1k(a, b, c, 0, 0, 0);
}
#endif
"""


def run(program, *arguments, source=None):
    command = [TOOLS / program, *arguments, "-o", "-"]
    return subprocess.run(command, input=source, capture_output=True, text=True, check=False)


class FirstRelease(unittest.TestCase):
    def test_its_bitcode_needs_no_waterfall_loop(self):
        result = run("llc", "-O3", "-mcpu=gfx942", BITCODE)
        self.assertEqual(result.returncode, 0, result.stderr)
        lookup = isa.count(result.stdout)["lookup"]
        self.assertEqual((lookup.vector_loads, lookup.waterfalls), (1, 0))
        # An intrinsic that is not known becomes a call.
        self.assertNotIn("readanylane", result.stdout)


class HipHeaders(unittest.TestCase):
    def compile(self, lanes, *flags):
        hip = ["-x", "hip", "-nogpuinc", "-nogpulib", "-S", "-emit-llvm", "-Wall", "-Werror"]
        return run("clang", *hip, f"-DLANES={lanes}", *flags, "-", source=LIKE_HIP)

    def test_one_header_supplies_what_they_miss(self):
        device = "--cuda-device-only"
        for lanes, *flags in (
            (64, device, "--offload-arch=gfx942"),
            (32, device, "--offload-arch=gfx1100"),
            (64, device, "--offload-arch=gfx1100", "-mwavefrontsize64"),
            (64, "--cuda-host-only", "--offload-arch=gfx1100"),
        ):
            with self.subTest(flags):
                result = self.compile(lanes, "-include", HEADER, *flags)
                self.assertEqual(result.returncode, 0, result.stderr)
                if device in flags:
                    self.assertIn("double @__ocml_floor_f64(double", result.stdout)

    def test_they_fail_without_it(self):
        result = self.compile(64, "--cuda-device-only", "--offload-arch=gfx942")
        self.assertIn("undeclared identifier '__ocml_rint_f64'", result.stderr)
        self.assertIn("cannot initialize a parameter", result.stderr)

"""llvm-wave-check finds nothing wrong with the series, and does find a fault that is put in."""

import os
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from support import TOOLS, write, write_program

from uniform.cli import PROJECT
from uniform.generators import driver
from uniform.generators.waves import pipeline
from uniform.generators.waves.campaign import Waves
from uniform.generators.waves.generator import generate
from uniform.generators.waves.recipes import Recipe, modules

# Stock opt -O3 changes the result of the last two, and that of LLVM 22 also changed the first.
MISCOMPILED = """target triple = "amdgcn-amd-amdhsa"

define i32 @parity() convergent "target-cpu"="gfx942" {
  %r = call i32 @llvm.amdgcn.wave.reduce.xor.i32(i32 9, i32 0)
  ret i32 %r
}

define i32 @halves(i32 %x) convergent "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 28, i32 %x)
  ret i32 %r
}

define i1 @upper_half(i1 inreg %c) convergent "target-cpu"="gfx942" {
  %low = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  %any = icmp ne i32 %low, 0
  ret i1 %any
}
"""

KERNELS = """\
#define KERNEL extern "C" __attribute__((global, amdgpu_flat_work_group_size(128, 128)))
KERNEL void by_wave(unsigned *out) {
  unsigned id = __builtin_amdgcn_workitem_id_x();
  out[id] = __builtin_amdgcn_readanylane(id / 64);
}
KERNEL void by_half(unsigned *out) {
  unsigned id = __builtin_amdgcn_workitem_id_x();
  out[id] = __builtin_amdgcn_readanylane(id / 32);
}
"""
NO_SELECTOR = ("--skip=selection-dag", "--skip=global-isel")


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)


class WaveTest(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="wave test ")))

    def tools_with(self, commands, program="opt"):
        """Return the built tools, with these shell commands as one of them."""
        tools = self.root / "bin"
        write_program(tools / program, commands)
        for name in {"clang", "opt", "llc", "llvm-wave-check", "llvm-reduce"} - {program}:
            (tools / name).symlink_to(TOOLS / name)
        return tools

    def tools_that_miscompile(self, edit):
        return self.tools_with(f"sed {shlex.quote(edit)} original.ll > opt.ll")

    def fuzz(self, *options):
        return run(sys.executable, PROJECT / "scripts/fuzz-waves", *options, cwd=self.root)


class Series(WaveTest):
    def test_generated_programs_show_no_fault(self):
        totals = driver.check_batch(Waves(TOOLS), range(300), origin=0)
        self.assertEqual([finding.problem.report for finding in totals.findings], [])
        self.assertEqual((totals.programs, totals.counts["hip"]), (300, 100))
        self.assertLessEqual(totals.counts["fallbacks"], 0.1 * totals.programs)
        self.assertGreaterEqual(totals.counts["defined"], 0.8 * totals.programs)
        self.assertGreaterEqual(totals.counts["compared"], 0.8 * totals.counts["runs"])
        counters = ("AssumedUses", "HintsHoisted", "HintsReused", "Indices", "UsesReplaced")
        counters += ("VoteFacts",)
        for fold in (*(f"NumWave{name}" for name in counters), *pipeline.FOLD_TRACES):
            with self.subTest(fold):
                self.assertTrue(any(n for name, n in totals.counts.items() if name.endswith(fold)))

    def test_link_time_optimization_shows_no_fault(self):
        waves = Waves(TOOLS, skip=pipeline.SELECTORS, lto=True)
        totals = driver.check_batch(waves, range(120), origin=0)
        self.assertEqual([finding.problem.report for finding in totals.findings], [])
        self.assertGreaterEqual(totals.counts["compared"], 0.8 * 120 * waves.runs)

    def test_known_miscompiles_are_found_and_fixed(self):
        def failing(tools):
            result = pipeline.check(tools, MISCOMPILED, self.root, 0, 60, ["opt"], Recipe())
            return {(function, problem.kind) for function, problem in result.problems}

        expected = {(name, "refinement") for name in ("parity", "halves", "upper_half")}
        self.assertEqual(
            failing(self.tools_that_miscompile(r"s/ret \(i[0-9]*\) .*/ret \1 1/")), expected
        )
        self.assertEqual(failing(TOOLS), set())

    def test_false_promise_in_hip_names_its_line(self):
        (self.root / "k.hip").write_text(KERNELS)
        flags = ["--cuda-device-only", "--offload-arch=gfx942", "-nogpuinc", "-nogpulib"]
        flags += ["-g", "-S", "-emit-llvm", "k.hip", "-o", "k.ll"]
        for level in ("-O0", "-O2"):
            with self.subTest(level):
                compiled = run(TOOLS / "clang", level, *flags, cwd=self.root)
                self.assertEqual(compiled.returncode, 0, compiled.stderr)
                checked = run(
                    TOOLS / "llvm-wave-check", "k.ll", "-workgroup-size=128", cwd=self.root
                )
                self.assertEqual(checked.returncode, 1, checked.stderr)
                self.assertRegex(checked.stdout, r"@by_half: the promise .*\n.*\n  at k.hip:8:")
                self.assertIn("2 checked, 0 not checked; faults: 1", checked.stdout)


class Command(WaveTest):
    def test_program_depends_on_its_seed_alone(self):
        def body(module):
            return module.partition(" @p7(")[2].partition("\n}\n")[0]

        self.assertIn("ret void", body(generate([7])))
        self.assertEqual(body(self.fuzz("--print", "--count=9").stdout), body(generate([7])))

    def test_hip_depends_on_its_seed_alone(self):
        def kernel(*options):
            return self.fuzz("--print", *options).stdout.partition("\np47(")[2].partition("\n}")[0]

        self.assertIn("row[0] = ", kernel("--count=50"))
        self.assertEqual(kernel("--count=50"), kernel("--seed=47", "--count=1"))

    def test_each_level_meets_each_processor(self):
        sources = [recipe.source for recipe, _ in modules(range(960), None) if recipe.source]
        self.assertEqual(len({(source.level, source.target) for source in sources}), 16)
        self.assertEqual({source.whole_groups for source in sources}, {True, False})

    def test_clang_that_changes_which_lanes_meet_is_blamed(self):
        # Every lane is served in the first round, whatever its key.
        edit = shlex.quote(r"s/if (v[0-9]* == (uint)first(v[0-9]*))/if (true)/")
        clang = f'sed -i {edit} original.hip; exec {shlex.quote(str(TOOLS / "clang"))} "$@"'
        options = ["--language=hip", "--count=20", "--shrink=1", *NO_SELECTOR]
        result = self.fuzz("--tools", self.tools_with(clang, "clang"), *options)
        self.assertIn(": promise (clang)", result.stdout)
        self.assertIn("llvm-reduce shrinks only IR", result.stderr)
        saved = min((self.root / "wave-failures").iterdir())
        self.assertIn("promise(", (saved / "original.hip").read_text())

    def test_each_selector_runs_with_the_verifier(self):
        llc = f"""case "$*" in *"$BROKEN"*-verify-machineinstrs*)
          grep -q "@p1(" original.ll && echo "*** Bad machine code" >&2 && exit 1
        esac
        exec {shlex.quote(str(TOOLS / "llc"))} "$@"
        """
        tools = self.tools_with(llc, "llc")
        for stage, option in pipeline.SELECTORS.items():
            with self.subTest(stage), mock.patch.dict(os.environ, BROKEN=option):
                result = self.fuzz("--tools", tools, "--count=2", "--shrink=0")
                self.assertIn(f"program 1: bad machine code ({stage})", result.stdout)
                self.assertIn("\n1 programs failed", result.stdout)
                result = self.fuzz("--tools", tools, "--count=2", f"--skip={stage}")
                self.assertEqual(result.returncode, 0, result.stdout)

    def test_global_isel_may_fall_back(self):
        llc = f"""case "$*" in
          *-global-isel-abort=2*) echo "Instruction selection used fallback path for p1" >&2 ;;
          *-global-isel=1*) echo "LLVM ERROR: cannot select" >&2; exit 1 ;;
          *) exec {shlex.quote(str(TOOLS / "llc"))} "$@" ;;
        esac"""
        result = self.fuzz("--tools", self.tools_with(llc, "llc"), "--count=2")
        self.assertEqual(result.returncode, 0, result.stdout)
        self.assertIn("fell back to SelectionDAG in 1\n", result.stdout)

    def test_fault_is_found_and_saved(self):
        tools = self.tools_that_miscompile("s/ = xor / = or /")
        result = self.fuzz("--tools", tools, "--count=20", "--shrink=0", *NO_SELECTOR)
        self.assertEqual(result.returncode, 1, result.stderr)
        saved = min((self.root / "wave-failures").iterdir())
        report = (saved / "report.txt").read_text()
        self.assertIn(f"program seed: {saved.name.removeprefix('p')}\n", report)
        repeat = report.partition("to repeat: ")[2].split()
        options = ["original.ll", "-against=opt.ll", "-check-promises=false", *repeat]
        self.assertEqual(run(tools / "llvm-wave-check", *options, cwd=saved).returncode, 1)

    def test_program_that_no_longer_ends_is_a_fault(self):
        tools = self.tools_that_miscompile("s/ret i1 %any/br label %spin spin: br label %spin/")
        result = pipeline.check(tools, MISCOMPILED, self.root, 0, 6, ["opt"], Recipe())
        found = [(function, problem.stage, problem.kind) for function, problem in result.problems]
        self.assertEqual(found, [("upper_half", "opt", "endless")])

    def test_shrinking_keeps_the_fault(self):
        waves = Waves(self.tools_that_miscompile("s/reduce.xor/reduce.or/"))
        padded = MISCOMPILED.partition("define i32 @halves")[0].replace(
            "  ret", "  %unused = add i32 %r, 1\n  ret"
        )
        _, problem = pipeline.check(
            waves.tools, padded, self.root, 0, 6, ["opt"], Recipe()
        ).problems[0]
        self.assertIsNone(waves.shrink(driver.Finding(0, 0, problem), self.root))
        reduced = (self.root / "reduced.ll").read_text()
        self.assertIn("call i32 @llvm.amdgcn.wave.reduce.xor", reduced)
        self.assertNotIn(" = add", reduced)

    def test_fault_at_the_link_is_found_and_shrunk(self):
        opt = """case $1 in
          *",lto<O3>") grep -q "@p0(" original.ll && exit 3 ;;
        esac
        cp original.ll opt.ll"""
        options = ["--tools", self.tools_with(opt), "--count=1", *NO_SELECTOR]
        self.assertEqual(self.fuzz(*options).returncode, 0)
        self.assertIn("program 0: crash (opt)", self.fuzz(*options, "--lto").stdout)
        saved = self.root / "wave-failures/p0"
        reduced, original = ((saved / name).read_text() for name in ("reduced.ll", "original.ll"))
        self.assertLess(len(reduced), len(original) / 4)

    def test_crash_is_blamed_on_its_program(self):
        opt = 'grep -q "@p2(" original.ll && exit 3; cp original.ll opt.ll'
        write(self.root / "wave-failures/p2/original.ll", "edited by hand")
        result = self.fuzz("--tools", self.tools_with(opt), "--count=4", "--shrink=0")
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertIn("program 2: crash (opt)", result.stdout)
        self.assertIn("\n1 programs failed", result.stdout)
        self.assertIn("saved in wave-failures/p2-2\n", result.stdout)
        self.assertEqual((self.root / "wave-failures/p2/original.ll").read_text(), "edited by hand")

    def test_bad_options_name_their_cause(self):
        for option, cause in (("--tools=.", "has no llvm-wave-check"), ("--count=0", "positive")):
            with self.subTest(option):
                result = self.fuzz(option)
                self.assertNotEqual(result.returncode, 0)
                self.assertIn(cause, result.stderr)
                self.assertNotIn("Traceback", result.stderr)

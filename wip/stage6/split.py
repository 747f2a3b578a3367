#!/usr/bin/env python3
"""Rebuilds the commits of stage 6 from the final files in /root/stage6, and exports them."""
import glob, os, re, shutil, subprocess
from pathlib import Path
R = Path("/root/stage6"); os.chdir(R)
T, U, L = "llvm/tools/llvm-wave-check/", "llvm/unittests/tools/llvm-wave-check/", "llvm/test/tools/llvm-wave-check/"
DOC = "llvm/docs/CommandGuide/llvm-wave-check.rst"
def lib(s): return [T + "lib/" + n for n in s.split()]
def ut(s): return [U + n for n in s.split()]
def lit(s): return [L + n for n in s.split()]
tree = {}
def sub(f, a, b=""):
    """Replace a, in which any white space matches any, and ... matches the shortest text."""
    rx = ".*?".join(r"\s+".join(map(re.escape, p.split())) for p in a.split("…"))
    if not b: rx = r"[ \t]*" + rx + r"(?:\n)?"
    tree[f], n = re.subn(rx, lambda m: b, tree[f], count=1, flags=re.S)
    assert n, (f, a)
def cut(f, start, stop):
    s = tree[f]; i = s.index(start); j = s.index(stop, i + 1); tree[f] = s[:i] + s[j:]
IC, IH, CK, CH, MAIN = *lib("Interpreter.cpp Interpreter.h Checker.cpp Checker.h"), T + "llvm-wave-check.cpp"
MC, MH, LW, TC = *lib("UniformityMonitor.cpp UniformityMonitor.h LaneWise.h CMakeLists.txt"),
UC = U + "CMakeLists.txt"

def no_promises():
    X, XH = lib("CrossLane.cpp CrossLane.h")
    sub(X, "void readAnyLane() const;"); cut(X, "void CrossLaneExecutor::readAnyLane", "/// Each lane names the lane to read")
    cut(X, "  if (isReadAnyLane(Op.Inst))", "  Source Garbage"); cut(X, "bool wavecheck::isReadAnyLane", "bool wavecheck::executeCross")
    cut(XH, "/// Goes by name", "/// Returns false"); sub(XH, "namespace llvm { class Instruction; namespace wavecheck {", "namespace llvm::wavecheck {")
    sub(XH, "} // namespace wavecheck } // namespace llvm", "} // namespace llvm::wavecheck")
    cut(U + "CrossLaneTest.cpp", "TEST_F(CrossLaneTest, ReadAny", "} // namespace")
    cut(MC, "void UniformityMonitor::checkPromise", "void UniformityMonitor::defined"); sub(MC, '#include "CrossLane.h"')
    sub(MC, "if (CheckPromises && … Lanes);")
    sub(MC, "for (auto *Found : … } }", "for (auto &[Key, F] : WrongClaims.takeVector()) { Reported.insert(Key); Faults.push_back(std::move(F)); }")
    sub(MH, "UniformityMonitor(Program &P, bool … {}", "explicit UniformityMonitor(Program &P) : P(P) {}")
    sub(MH, "bool CheckPromises;"); sub(MH, "WrongClaims, BrokenPromises", "WrongClaims"); sub(MH, "void checkPromise(…);")
    sub(MH, ", but a broken … of it.", "."); sub(CH, "bool CheckPromises;")
    sub(CK, ", bool CheckPromises)", ")"); sub(CK, "(P, CheckPromises)", "(P)"); sub(CK, ", Options.CheckPromises)", ")")
    sub(CK, "// A promise that … comparison."); sub(CK, ", /*CheckPromises=*/false)", ")")
    sub(MAIN, "static cl::opt<bool> CheckPromises(…);"); sub(MAIN, ", CheckPromises}", "}")
    sub(MAIN, "analysis, the … and transforms.", "analysis and\n/// transforms.")
    cut(DOC, "* each call of", "* with :option"); cut(DOC, ".. option:: -check-promises", ".. option:: -function")
def no_cross():
    sub(IC, '#include "CrossLane.h"'); sub(IC, "!executeCrossLane(Op, In.Target) &&")
    cut(DOC, "* a value read from an inactive", "* the result of a race")
def no_float():
    sub(IC, "!executeFloatingPoint(Op) &&"); sub(LW, "bool executeFloatingPoint(const Operation &Op);")
    sub(DOC, "chooses; * a floating … function.", "chooses.")
def no_annotations():
    sub(IC, '#include "Annotations.h"'); sub(IC, "applyAttributes(A.get…);")
    sub(IC, "if (!Status.stopped()) applyAttributes(F.get…Status);"); sub(IC, "applyAnnotations(Phi…);")
    sub(IC, "applyAnnotations(I,…);"); sub(IC, "case Intrinsic::assume: … true;")
    sub(IC, "!Call ? I.operands() … Call->args())", "Call ? Call->args() : I.operands())")
    sub(IC, "// The attributes of a call … if (!Status.stopped()) execute(", "execute(")
def no_against():
    sub(MAIN, "static cl::list<std::string> OtherPaths(…);"); sub(MAIN, "analysis and /// transforms.", "analysis.")
    sub(MAIN, "// A correct transform may delete … return false;")
    sub(MAIN, "if (!OtherPaths.empty()) … compared, \";")
    sub(MAIN, "SmallVector<std::string> Paths = … Others.push_back(P.get());", 'auto Loaded = Program::load(InputPath, CPU, join(Features, ","));\nif (!Loaded) return Loaded.takeError();\nProgram &Original = **Loaded;')
    sub(MAIN, "Original, Others,", "Original,")
    sub(CH, "/// Runs that were … = 0;"); sub(CH, ", and the functions … Others.", "."); sub(CH, "ArrayRef<Program *> Others,")
    sub(CH, '#include "llvm/ADT/ArrayRef.h"')
    for a in ('#include "Refinement.h"', "bool HasMismatch = false;", "SmallVector<Version, 0> Others;", "Error compare(const Interpreter &Run, Inputs &In);",
              "Error addOther(Program &P);", "for (const Version &V : Others) … Checked();", 'if (!Others.empty() && !Counts.Compared) … change");',
              "for (Program *P : Others) … return E;", "ArrayRef<Program *> Others,", '#include "llvm/Support/MathExtras.h"'): sub(CK, a)
    cut(CK, "Error Checker::addOther", "Error Checker::runOnce"); sub(CK, "Status.Repeatable && … : Error::success()", "Error::success()")
    sub(DOC, "It reports: … refine *file*.", "It reports\neach value or use that uniformity analysis calls uniform, and on which two\nactive lanes disagree.")
    cut(DOC, ".. option:: -against", ".. option:: -function"); cut(DOC, "COMPARISON", "LIMITS")
    sub(DOC, "finished or could be compared.", "finished.")
    sub("llvm/docs/ReleaseNotes.md", "uniformity and wrong transforms", "uniformity")
def no_memory():
    sub(IC, '#include "MemoryOps.h"'); sub(IC, "!executeMemory(Op, Mem) &&"); sub(IH, "void copyByValue(…);")
    cut(IC, "void Interpreter::copyByValue", "void Interpreter::call"); sub(IC, "copyByValue(Value, A, Lanes);", 'Status.unsupported("byval argument");')
    sub(IC, '#include "llvm/Support/AMDGPUAddrSpace.h"')
def no_tool():
    tree[T + "CMakeLists.txt"] = "add_subdirectory(lib)\n"
    for c in "IRReader MC Target".split(): tree[TC] = tree[TC].replace(f"  {c}\n", "")
def no_interpreter(): sub(LW, "/// Operations that only select … &Op);")
def nothing(): pass
def no_inputs(): tree[TC] = tree[TC].replace("  TargetParser\n", "")
def no_order():
    tree[TC] = tree[TC].replace("  Analysis\n", "")
    for c in "Analysis AsmParser TargetParser".split(): tree[UC] = tree[UC].replace(f"  {c}\n", "")

PATCHES = [
("Add the values of a wave", """FileCheck shows that a fold on cross-lane operations fires, not that it
is right, and testing one on hardware needs an AMD GPU. This starts a
tool that interprets AMDGPU IR for all lanes of a wave instead.

A value is a flat list of scalars for each lane. Besides its bits, a
scalar records how far they can be relied on. That lets later checks
tell a real difference from one that the compiler is free to make, or
that the interpreter made up for undef.""",
 [T + "CMakeLists.txt", TC, UC, "llvm/unittests/tools/CMakeLists.txt"] + lib("WaveValue.h WaveValue.cpp") + ut("WaveValueTest.cpp"), nothing),
("Add the reconvergence model", """An interpreter has to decide which lanes run a block together. Order the
blocks so that loops are contiguous and only back edges go backwards,
and make a back edge wait at the end of its loop. Always running the
first position at which a lane waits then gives the maximal convergence
that uniformity analysis assumes.

The order comes from LoopInfo, so it shares nothing with the cycle
analysis that uniformity is built on. Irreducible cycles, and tokens
that extend a loop, have no single answer in this model and are refused.""",
 lib("BlockOrder.h BlockOrder.cpp") + ut("BlockOrderTest.cpp ParsedModule.h"), no_order),
("Add seeded inputs", """Wide random numbers send every lane the same way at each comparison and
never end a loop. Draw arguments and memory from families of small
numbers, of the constants that the function compares with, and of values
that nearly all lanes share.

A value is a hash of the seed and its place, so a seed repeats a run,
and two versions of a function see the same memory in whatever order
they read it. The work-group and the active lanes stay within what the
function's attributes and calling convention allow.""",
 lib("Inputs.h Inputs.cpp AddressMap.h WaveTarget.h") + ut("InputsTest.cpp"), no_inputs),
("Add global, local and private memory", """A private address names a different cell in each lane, even through a
flat pointer, and uniformity rules for loads depend on that.

Lanes run in lock step here, but to the compiler they are threads whose
accesses it may reorder. Track the reader and writer of each byte since
the last barrier, so that the outcome of a race is never taken for a
fixed result.""",
 lib("Memory.h Memory.cpp RunStatus.h") + ut("MemoryTest.cpp"), nothing),
("Add integer arithmetic", """Execute integer instructions, intrinsics and getelementptr for the active
lanes, with the poison that their flags call for.

This uses APInt directly. The constant folder ignores those flags, and
would leave every result in the LLVMContext, so that memory grew with the
number of runs. The unit test compares the two on all three-bit values.""",
 lib("Integer.cpp LaneWise.h Operation.h") + ut("IntegerTest.cpp"), nothing),
("Add the lock-step interpreter", """Run a function's blocks in the order of the reconvergence model. An
instruction writes only the active lanes, so a lane that leaves a loop
keeps the values of its last iteration, which is temporal divergence.

An observer sees each definition and use with its lanes. Every run ends:
it finishes, has undefined behaviour, reaches a limit on steps, calls or
memory, or names what is not supported.""",
 lib("Interpreter.h Interpreter.cpp Constants.cpp DataMovement.cpp") + ut("InterpreterTest.cpp WaveFixture.h"), no_interpreter),
("Add the tool, which checks uniformity analysis", """A value that is wrongly called uniform ends up in a scalar register, and
no test of the analysis notices unless its author thought of the case.
Run each function on seeded inputs, and report each value, use or branch
that the analysis calls uniform and on which two active lanes differ.

Poison, made-up bits and runs with undefined behaviour are no evidence,
so a report is a real execution that contradicts the analysis. A function
that could not be checked gives exit status 2, never 0.""",
 [MAIN, DOC, "llvm/docs/CommandGuide/index.rst", "llvm/docs/ReleaseNotes.md", "llvm/test/CMakeLists.txt", "llvm/test/lit.cfg.py"]
 + lib("Program.h Program.cpp Checker.h Checker.cpp Fault.h UniformityMonitor.h UniformityMonitor.cpp")
 + lit("lit.local.cfg Inputs/exits-with.py clean.ll wrong-uniformity.ll options.ll cannot-check.test"), no_tool),
("Interpret memory accesses", """Add allocas, loads, stores, atomics, masked and raw buffer accesses,
memory intrinsics, barriers and casts between address spaces.

Lanes take their turns in ascending order. That is one of many orders
that the hardware allows, so what an atomic returns is not a fixed
result, and nor is an address that the compiler chooses.""",
 lib("MemoryOps.h MemoryOps.cpp") + ut("MemoryOpsTest.cpp") + lit("memory.ll"), no_memory),
("Add -against, to check that a module refines another", """A transform can be wrong although the analysis is right. Run both
versions of a function on the same inputs, and compare what they return
and leave in memory.

Only bits that every correct compiler must keep are compared, and runs in
which the original is undefined are counted apart. If that leaves nothing
to compare, the function is reported as not checked.""",
 lib("Refinement.h Refinement.cpp") + ut("RefinementTest.cpp") + lit("against.test"), no_against),
("Honour attributes, metadata and assumptions", """A pass that attaches a wrong range or alignment changes no value until a
later pass relies on it. Make a value that breaks such a claim poison,
and a broken noundef or assumption undefined, as the LangRef does. The
wrong claim then shows at once, and inputs that the program rules out
are not held against the compiler.""",
 lib("Annotations.h Annotations.cpp") + ut("AnnotationsTest.cpp") + lit("annotations.ll"), no_annotations),
("Interpret floating-point arithmetic", """Compute with APFloat. Where LLVM allows more than one result, for NaNs,
denormals, fast-math flags and approximate functions, the bits still
show whether lanes agree, but another module need not reproduce them.""",
 lib("FloatingPoint.cpp") + ut("FloatingPointTest.cpp") + lit("floating-point.test"), no_float),
("Interpret cross-lane operations", """Add lane reads and writes, shuffles, permutes, DPP, ballots, reductions,
lane counts, and the control-flow intrinsics of SIAnnotateControlFlow.
They follow the instruction set and AMDGPUUsage, and share no code with
the target, whose rules are what the tool tests. That includes the rule
that GFX10 and GFX11 permute each half of a wave64 on its own.

ds.bpermute reads 0 from an inactive lane, which counts against a claim
of uniformity. A transform may still change it, as HIP allows and as
InstCombine's fold to readlane does.""",
 lib("CrossLane.h CrossLane.cpp") + ut("CrossLaneTest.cpp") + lit("cross-lane.test pipeline.ll"), no_cross),
("Check the promise of llvm.amdgcn.readanylane", """The intrinsic gives poison if its operand differs between the lanes that
execute it, and on hardware a false promise may go unnoticed for long.
Report the call with two lanes that differ, even if a noundef result
makes the run undefined.

The intrinsic is recognized by name, so this does not depend on the patch
that adds it.""",
 lit("readanylane.ll"), no_promises),
]

def git(*a, **k): return subprocess.run(["git", *a], check=True, capture_output=True, text=True, **k).stdout.strip()
for p in PATCHES:
    for f in p[2]: tree[f] = Path(f).read_text()
extra = {str(f) for d in (T, U, L) for f in Path(d).rglob("*") if f.is_file()} - set(tree)
assert not extra, extra
states = []
for subject, body, files, undo in reversed(PATCHES):
    states.append(dict(tree)); before = dict(tree)
    undo()
    for f in files:
        del tree[f]
        for c in (TC, UC):
            if c in tree: tree[c] = tree[c].replace(f"  {Path(f).name}\n", "")
    for f in tree:
        if f.endswith((".cpp", ".h")) and tree[f] != before[f]:
            tree[f] = subprocess.run(["clang-format-22", f"--assume-filename={f}"], input=tree[f], capture_output=True, text=True, check=True).stdout
env = os.environ | {"GIT_INDEX_FILE": "/root/s6b/index", "GIT_AUTHOR_DATE": "2026-12-26T07:00:00Z", "GIT_COMMITTER_DATE": "2026-12-26T07:00:00Z"}
git("read-tree", "base", env=env)
head, old = git("rev-parse", "base^{commit}"), {}
for (subject, body, _, _), state in zip(PATCHES, reversed(states)):
    info = "".join(f"100644 {git('hash-object', '-w', '--stdin', input=t)}\t{f}\n" for f, t in state.items() if old.get(f) != t)
    git("update-index", "--index-info", input=info, env=env); old = state
    head = git("commit-tree", git("write-tree", env=env), "-p", head, input=f"[llvm-wave-check] {subject}\n\n{body}\n", env=env)
git("reset", "-q", head)
out = "/work/main/wip/stage6/patches"
git("format-patch", "-k", "base", "-o", "/root/s6b/export")
for f in glob.glob(out + "/*"): os.remove(f)
for f in glob.glob("/root/s6b/export/*"): shutil.move(f, out)
print(git("log", "--reverse", "--format=%s", "--shortstat", "base.."), git("status", "--short"))

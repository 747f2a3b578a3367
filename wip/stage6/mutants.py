"""Links opt, llc and llvm-wave-check with wrong rules that $WRONG switches on."""
import json, os, re, shlex, subprocess, sys
OBJ, SRC, OUT = "/root/.cache/llvm-uniformity/obj", "/root/.cache/llvm-uniformity/src/llvm/lib/", "/root/s6b/mut"
A = "Target/AMDGPU/AMDGPU"
EDITS = {
A + "UniformityRules.cpp": [("if (ST.isKnownWaveWideBPermute())\n      return 0;", "if (W(1) || ST.isKnownWaveWideBPermute())\n      return W(2) ? 1 : 0;")],
"Analysis/UniformityAnalysis.cpp": [("if (DefCycle.contains(UserInstr->getParent()))", "if (DefCycle.contains(UserInstr->getParent()) || (W(3) && CustomRules.contains(UserInstr)))")],
A + "LaneCombiner.cpp": [("if (IsClear(5))", "if (W(4) || IsClear(5))")],
A + "WaveIndex.cpp": [("computeKnownBits(Base, I.getDataLayout()).countMinTrailingZeros() <", "computeKnownBits(Base, I.getDataLayout()).countMinTrailingZeros() + 64 * W(5) <")],
A + "InstCombineIntrinsic.cpp": [("if (ST.isWave32() || II.getIntrinsicID() == Intrinsic::amdgcn_mbcnt_hi)", "if (W(6) || ST.isWave32() || II.getIntrinsicID() == Intrinsic::amdgcn_mbcnt_hi)"),
  ("    // None of readfirstlane's other folds is valid", """    if (auto *Op = dyn_cast<BinaryOperator>(II.getArgOperand(0)); W(7) && Op && Op->isShift() && isa<Constant>(Op->getOperand(1)))
      return IC.replaceInstUsesWith(II, IC.Builder.CreateBinOp(Op->getOpcode(), IC.Builder.CreateCall(II.getCalledFunction(), Op->getOperand(0)), Op->getOperand(1)));
    // None of readfirstlane's other folds is valid""")],
A + "ReuseReadAnyLane.cpp": [("cast<CallInst>(I).hasRetAttr(Attribute::NoUndef)", "(W(8) || cast<CallInst>(I).hasRetAttr(Attribute::NoUndef))"),
  ("C->getHeader() != Header", "(!W(9) && C->getHeader() != Header)")],
A + "BallotFacts.cpp": [("unsigned WaveSize = ST->isWaveSizeKnown()", "unsigned WaveSize = W(10) ? 32 : ST->isWaveSizeKnown()"),
  ("if (C->getValue().countr_one() >= WaveSize)", "if (W(11) || C->getValue().countr_one() >= WaveSize)")],
"Transforms/Utils/VoteFacts.cpp": [("if (IsTrue ? match(A, m_LogicalAnd", "if (IsTrue || (W(12) && FromVote) ? match(A, m_LogicalAnd")],
}
os.makedirs(OUT, exist_ok=True)
commands = {c["file"]: c["command"] for c in json.load(open(OBJ + "/compile_commands.json"))}
for name, edits in EDITS.items():
    text = open(SRC + name).read()
    for a, b in edits:
        assert text.count(a) == 1, (name, a)
        text = text.replace(a, b)
    copy = OUT + "/" + os.path.basename(name)
    text = '#include <cstdlib>\nstatic bool wrong(int N) { static const char *S = getenv("WRONG"); return S && atoi(S) == N; }\n' + re.sub(r"\bW\((\d+)\)", r"wrong(\1)", text)
    if os.path.exists(copy + ".o") and open(copy).read() == text:
        continue
    open(copy, "w").write(text)
    words = shlex.split(commands[SRC + name])
    subprocess.run(words[: words.index("-o")] + ["-c", copy, "-o", copy + ".o"], cwd=OUT, check=True)

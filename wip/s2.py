from h import *
git('reset','-q','--hard',find('Step over dominated regions')); git('clean','-fdq')
stage('2-operand-uniformity')
G=GT+'.cpp'; SIL=A+'SIISelLowering.cpp'; SII=A+'SIInstrInfo.cpp'; UC=A+'AMDGPUUniformIntrinsicCombine.cpp'; TM=A+'AMDGPUTargetMachine.cpp'
UA='llvm/lib/Analysis/UniformityAnalysis.cpp'; MUA='llvm/lib/CodeGen/MachineUniformityAnalysis.cpp'; CM=A+'CMakeLists.txt'
h_operand()
before('llvm/lib/Analysis/TargetTransformInfo.cpp','bool llvm::TargetTransformInfo::isValidAddrSpaceCast(','''bool TargetTransformInfo::isUniform(const Instruction *I, const SmallBitVector &UniformArgs) const {
  return TTIImpl->isUniform(I, UniformArgs);
}

''')
after(UI,'#include "llvm/ADT/STLExtras.h"\n','#include "llvm/ADT/SmallBitVector.h"\n')
after(UI,'  void addUniformOverride(const InstructionT &Instr);\n','''
  /// \\brief Let the target decide from the operands whether \\p Instr is uniform.
  void addCustomRule(const InstructionT &Instr) { CustomRules.insert(&Instr); }
''')
after(UI,'  SmallPtrSet<const InstructionT *, 32> UniformOverrides;\n','''
  // Instructions with InstructionUniformity::Custom.
  SmallPtrSet<const InstructionT *, 8> CustomRules;

  /// \\brief Called whenever an operand of \\p I, or only its use by \\p I, has
  /// become divergent.
  void propagateToUser(const InstructionT &I);

  /// \\brief The operands of \\p I that a custom rule is told about.
  static iterator_range<const UseT *> getRuleOperands(const InstructionT &I);

  /// \\brief Ask the target for its rule's verdict.
  bool isUniformByRule(const InstructionT &I, const SmallBitVector &UniformArgs) const;
''')
before(UI,'''template <typename ContextT>
void GenericUniformityAnalysisImpl<ContextT>::addUniformOverride(''','''// A rule that answers "uniform" is not final: it is asked again for each use
// that turns divergent. Uses only ever turn divergent and rules are monotone,
// so the fixed point does not depend on the order of the worklist.
template <typename ContextT>
void GenericUniformityAnalysisImpl<ContextT>::propagateToUser(const InstructionT &I) {
  if (CustomRules.contains(&I)) {
    SmallBitVector UniformArgs;
    for (const UseT &U : getRuleOperands(I))
      UniformArgs.push_back(!isDivergentUse(U));
    if (isUniformByRule(I, UniformArgs))
      return;
  }
  markDivergent(I);
}

''')
sub(UA,'''      markDivergent(I);
      continue;
''','''      markDivergent(I);
      continue;
    case InstructionUniformity::Custom:
      addCustomRule(I);
      continue;
''')
sub(UA,'markDivergent(*UserInstr);','propagateToUser(*UserInstr);',2)
def hoist(P,start):
    s=rd(P); i=s.index(start); j=s.index('\n}\n\n',i)+4; return s[i:j]
DU='template <>\nbool llvm::GenericUniformityAnalysisImpl<SSAContext>::isDivergentUse('
before(UA,'template <> void llvm::GenericUniformityAnalysisImpl<SSAContext>::initialize() {','''template <>
bool llvm::GenericUniformityAnalysisImpl<SSAContext>::isDivergentUse(const Use &U) const;

template <>
iterator_range<const Use *> llvm::GenericUniformityAnalysisImpl<SSAContext>::getRuleOperands(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return Call->args();
  return I.operands();
}

template <>
bool llvm::GenericUniformityAnalysisImpl<SSAContext>::isUniformByRule(const Instruction &I, const SmallBitVector &UniformArgs) const {
  return TTI->isUniform(&I, UniformArgs);
}

''')
sub(MUA,'''        markDivergent(instr);
        break;
''','''        markDivergent(instr);
        break;
      case InstructionUniformity::Custom:
        addCustomRule(instr);
        break;
''')
sub(MUA,'markDivergent(UserInstr);','propagateToUser(UserInstr);',2)
before(MUA,'template <>\nvoid llvm::GenericUniformityAnalysisImpl<MachineSSAContext>::initialize() {','''template <>
bool llvm::GenericUniformityAnalysisImpl<MachineSSAContext>::isDivergentUse(const MachineOperand &U) const;

template <>
iterator_range<const MachineOperand *> llvm::GenericUniformityAnalysisImpl<MachineSSAContext>::getRuleOperands(const MachineInstr &I) {
  auto Uses = I.explicit_uses();
  return drop_begin(Uses, !Uses.empty() && Uses.begin()->isIntrinsicID());
}

template <>
bool llvm::GenericUniformityAnalysisImpl<MachineSSAContext>::isUniformByRule(const MachineInstr &I, const SmallBitVector &UniformArgs) const {
  return F.getSubtarget().getInstrInfo()->isUniform(I, UniformArgs);
}

''')
after('llvm/docs/ConvergenceAndUniformity.rst','become divergent. The analysis propagates this divergence until a\nfixed point is reached.\n','''
Some operations have a uniform output as long as certain operands are uniform.
A target reports ``InstructionUniformity::Custom`` for these. Each time a use in
such an operation becomes divergent, the analysis tells the target which uses
are still uniform, and asks whether the output is. The answer must be monotone:
more divergent uses never make the output uniform.
''')
cmake('llvm/unittests/Analysis/CMakeLists.txt','UniformityAnalysisTest.cpp')
src('llvm/unittests/Analysis/UniformityAnalysisTest.cpp','',r'''
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/Support/SourceMgr.h"
#include "gtest/gtest.h"

using namespace llvm;

namespace {

/// A target on which arguments are divergent, and a call of two arguments is
/// uniform if either of them is.
struct EitherArgumentTTI : TargetTransformInfoImplBase {
  explicit EitherArgumentTTI(const DataLayout &DL) : TargetTransformInfoImplBase(DL) {}

  InstructionUniformity getInstructionUniformity(const Value *V) const override {
    if (isa<Argument>(V))
      return InstructionUniformity::NeverUniform;
    return isa<CallInst>(V) ? InstructionUniformity::Custom : InstructionUniformity::Default;
  }

  bool isUniform(const Instruction *, const SmallBitVector &UniformArgs) const override {
    EXPECT_EQ(UniformArgs.size(), 2u);
    return UniformArgs.any();
  }
};

/// Whether %r is uniform in a function of %d with this body.
bool isResultUniform(StringRef Body) {
  LLVMContext Context;
  SMDiagnostic Error;
  std::string Source = ("declare i32 @either(i32, i32)\n" "define void @f(i32 %d) {\n" + Body + "\nret void\n}").str();
  std::unique_ptr<Module> M = parseAssemblyString(Source, Error, Context);
  if (!M)
    reportFatalInternalError(Error.getMessage());

  Function &F = *M->getFunction("f");
  DominatorTree DT(F);
  CycleInfo CI;
  CI.compute(F);
  TargetTransformInfo TTI(std::make_unique<const EitherArgumentTTI>(M->getDataLayout()));
  UniformityInfo UI(DT, CI, &TTI);
  UI.compute();
  return UI.isUniform(F.getValueSymbolTable()->lookup("r"));
}

TEST(UniformityAnalysisTest, RuleDecides) {
  EXPECT_TRUE(isResultUniform("%r = call i32 @either(i32 %d, i32 0)"));
  EXPECT_TRUE(isResultUniform("%r = call i32 @either(i32 0, i32 %d)"));
  EXPECT_FALSE(isResultUniform("%r = call i32 @either(i32 %d, i32 %d)"));
}

TEST(UniformityAnalysisTest, BundlesAreNotArguments) {
  EXPECT_FALSE(isResultUniform(R"(%r = call i32 @either(i32 %d, i32 %d) [ "tag"(i32 0) ])"));
}

TEST(UniformityAnalysisTest, OperandTurnsDivergentLate) {
  // The rule is first asked, and says "uniform", before the branch is analyzed.
  EXPECT_FALSE(isResultUniform(R"(
    entry:
      %c = icmp eq i32 %d, 0
      br i1 %c, label %then, label %join
    then:
      br label %join
    join:
      %late = phi i32 [ 0, %entry ], [ 1, %then ]
      %r = call i32 @either(i32 %d, i32 %late))"));
}

TEST(UniformityAnalysisTest, TemporalDivergence) {
  auto AfterLoop = [](StringRef Bound, StringRef Args) {
    return isResultUniform((R"(
      entry:
        br label %loop
      loop:
        %i = phi i32 [ 0, %entry ], [ %next, %loop ]
        %next = add i32 %i, 1
        %again = icmp ult i32 %i, )" + Bound + R"(
        br i1 %again, label %loop, label %exit
      exit:
        %r = call i32 @either)" + Args).str());
  };
  EXPECT_FALSE(AfterLoop("%d", "(i32 %d, i32 %i)"));
  EXPECT_FALSE(AfterLoop("%d", "(i32 %next, i32 %i)"));
  EXPECT_TRUE(AfterLoop("%d", "(i32 0, i32 %i)"));
  EXPECT_TRUE(AfterLoop("9", "(i32 %d, i32 %i)"));
}

} // namespace
''')
ci('''[Uniformity] Let the target decide from each operand's uniformity

A target could only say that an instruction is always uniform, never, or exactly when all operands are. A shuffle is uniform when its index is, whatever it shuffles.

Add InstructionUniformity::Custom, and a query with one bit for each operand in TTI and TargetInstrInfo. The generic solver owns the mechanism. A bit describes a use, so temporal divergence counts, and the query is repeated whenever a use turns divergent.

Continues https://github.com/llvm/llvm-project/pull/137639.''')

h_rules()
hdr(A+'AMDGPUUniformityRules.h','''The intrinsics whose uniformity depends on one argument alone. IR, SelectionDAG
and MIR all ask here, so that they agree.''','''
#include <optional>

namespace llvm {
class GCNSubtarget;

namespace AMDGPU {

/// Return the argument of the intrinsic \\p IID that is uniform exactly when the
/// result is, if there is one. This overrides isIntrinsicSourceOfDivergence.
std::optional<unsigned> getUniformityDecidingArg(unsigned IID, const GCNSubtarget &ST);

} // namespace AMDGPU
} // namespace llvm
''')
src(A+'AMDGPUUniformityRules.cpp','','''
#include "AMDGPUUniformityRules.h"
#include "GCNSubtarget.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;

// A uniform value proves nothing in any of these, since some lanes may read it
// from an active lane while others read an inactive one.
std::optional<unsigned> AMDGPU::getUniformityDecidingArg(unsigned IID, const GCNSubtarget &ST) {
  switch (IID) {
  case Intrinsic::amdgcn_wave_shuffle:
    return 1;
  case Intrinsic::amdgcn_ds_bpermute:
  case Intrinsic::amdgcn_ds_bpermute_fi_b32:
    // Otherwise each half of the wave may read a lane of its own.
    if (ST.isKnownWaveWideBPermute())
      return 0;
    return std::nullopt;
  default:
    return std::nullopt;
  }
}
''')
cmake(CM,'AMDGPUUniformityRules.cpp')
for p in(G,SIL,SII): inc(p,'AMDGPUUniformityRules.h')
inc(G,'llvm/ADT/SmallBitVector.h'); inc(SII,'llvm/ADT/SmallBitVector.h')
sub(G,'''    return InstructionUniformity::AlwaysUniform;

''','''    return InstructionUniformity::AlwaysUniform;

  if (getUniformityDecidingOperand(V, *ST))
    return InstructionUniformity::Custom;

''')
before(G,'InstructionUniformity\nGCNTTIImpl::getInstructionUniformity(','''/// \\returns the operand of \\p V that is uniform exactly when \\p V is, if any.
static std::optional<unsigned> getUniformityDecidingOperand(const Value *V, const GCNSubtarget &ST) {
  if (const auto *II = dyn_cast<IntrinsicInst>(V))
    return AMDGPU::getUniformityDecidingArg(II->getIntrinsicID(), ST);
  return std::nullopt;
}

bool GCNTTIImpl::isUniform(const Instruction *I, const SmallBitVector &UniformArgs) const {
  return UniformArgs[*getUniformityDecidingOperand(I, *ST)];
}

''')
sub(SII,'''    auto IID = GI->getIntrinsicID();
    if (AMDGPU::isIntrinsicSourceOfDivergence(IID))''','''    auto IID = GI->getIntrinsicID();
    if (AMDGPU::getUniformityDecidingArg(IID, ST))
      return InstructionUniformity::Custom;
    if (AMDGPU::isIntrinsicSourceOfDivergence(IID))''')
before(SII,'unsigned SIInstrInfo::getDSShaderTypeValue(','''bool SIInstrInfo::isUniform(const MachineInstr &MI, const SmallBitVector &UniformArgs) const {
  Intrinsic::ID IID = cast<GIntrinsic>(MI).getIntrinsicID();
  return UniformArgs[*AMDGPU::getUniformityDecidingArg(IID, ST)];
}

''')
before(SIL,'bool SITargetLowering::isSDNodeSourceOfDivergence(','''/// \\returns the operand of \\p N that is uniform exactly when \\p N is, if any.
static SDValue getUniformityDecidingOperand(const SDNode *N, const GCNSubtarget &ST) {
  if (N->getOpcode() != ISD::INTRINSIC_WO_CHAIN)
    return SDValue();
  std::optional<unsigned> Arg = AMDGPU::getUniformityDecidingArg(N->getConstantOperandVal(0), ST);
  return Arg ? N->getOperand(*Arg + 1) : SDValue();
}

// The DAG asks again whenever the divergence of an operand changes.
bool SITargetLowering::isSDNodeAlwaysUniform(const SDNode *N) const {
  if (SDValue Op = getUniformityDecidingOperand(N, *Subtarget))
    return !Op->isDivergent();
  return AMDGPUTargetLowering::isSDNodeAlwaysUniform(N);
}

''')
sub(SIL,'''  case ISD::INTRINSIC_WO_CHAIN:
    return AMDGPU::isIntrinsicSourceOfDivergence(''','''  case ISD::INTRINSIC_WO_CHAIN:
    if (SDValue Op = getUniformityDecidingOperand(N, *Subtarget))
      return Op->isDivergent();
    return AMDGPU::isIntrinsicSourceOfDivergence(''')
before(SIL,'  // If we can bpermute across the whole wave, then just do that\n','''  // The result counts as uniform, so it must be even if the lane is inactive.
  if (!Index->isDivergent())
    return DAG.getBitcast(VT, MakeIntrinsic(Intrinsic::amdgcn_readlane, MVT::i32, {ValueI32, Index}));

''')
RB=A+'AMDGPURegisterBankInfo.cpp'
sub(RB,'''    case Intrinsic::amdgcn_wave_shuffle: {
      unsigned OpSize = MRI.getType(MI.getOperand(0).getReg()).getSizeInBits();
      OpdsMapping[0] = AMDGPU::getValueMapping(AMDGPU::VGPRRegBankID, OpSize);
      OpdsMapping[2] = AMDGPU::getValueMapping(AMDGPU::VGPRRegBankID, OpSize);
      OpdsMapping[3] = AMDGPU::getValueMapping(AMDGPU::VGPRRegBankID, OpSize);
''','''    case Intrinsic::amdgcn_wave_shuffle: {
      unsigned OpSize = MRI.getType(MI.getOperand(0).getReg()).getSizeInBits();
      // With a scalar index this is a readlane.
      unsigned Bank = getRegBankID(MI.getOperand(3).getReg(), MRI);
      OpdsMapping[0] = AMDGPU::getValueMapping(Bank, OpSize);
      OpdsMapping[2] = AMDGPU::getValueMapping(AMDGPU::VGPRRegBankID, OpSize);
      OpdsMapping[3] = AMDGPU::getValueMapping(Bank, OpSize);
''')
before(A+'AMDGPUInstructionSelector.cpp','''  if (!Subtarget->supportsBPermute())
    return false;
''','''  if (DstRB->getID() == AMDGPU::SGPRRegBankID) {
    auto ReadLane = BuildMI(*MBB, MI, DL, TII.get(AMDGPU::V_READLANE_B32), DstReg).addReg(ValReg).addReg(IdxReg);
    MI.eraseFromParent();
    return constrainSelectedInstRegOperands(*ReadLane, TII, TRI, RBI);
  }

''')
def runs(p,rows,body): wr(UT+p,''.join(f"; RUN: opt -mtriple=amdgcn {o}-passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck --check-prefixes=CHECK,{x} %s\n" for o,x in rows)+marks(body))
runs('AMDGPU/shuffle.ll',[('-mcpu=gfx900 ','WHOLE'),('-mcpu=gfx1100 ','WHOLE'),('-mcpu=gfx1200 -mattr=+wavefrontsize64 ','WHOLE'),('-mcpu=gfx1100 -mattr=+wavefrontsize64 ','NOWHOLE'),('','NOWHOLE')],'''
define void @shuffle(i32 inreg %u, i32 %d) {
  %uniform.index = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %d, i32 %u) ;U
  %uniform.value = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %u, i32 %d) ;D
  ret void
}

define void @bpermute(i32 inreg %u, i32 %d) {
  %uniform.index = call i32 @llvm.amdgcn.ds.bpermute(i32 %u, i32 %d) ;UWHOLE
  %uniform.value = call i32 @llvm.amdgcn.ds.bpermute(i32 %d, i32 %u) ;D
  %fi.index = call i32 @llvm.amdgcn.ds.bpermute.fi.b32(i32 %u, i32 %d) ;UWHOLE
  %fi.value = call i32 @llvm.amdgcn.ds.bpermute.fi.b32(i32 %d, i32 %u) ;D
  ret void
}

define void @after_divergent_loop(i32 inreg %u, i32 %d) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %inside = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %d, i32 %i) ;U
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %d
  br i1 %again, label %loop, label %exit
exit:
  %as.index = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %d, i32 %i) ;D
  %as.value = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %i, i32 %u) ;U
  ret void
}
''')
wr(UT+'AMDGPU/MIR/shuffle.mir','''# RUN: llc -mtriple=amdgcn -mcpu=gfx1100 -run-pass=print-machine-uniformity -o - %s 2>&1 | FileCheck --check-prefixes=CHECK,WHOLE %s
# RUN: llc -mtriple=amdgcn -mcpu=gfx1100 -mattr=+wavefrontsize64 -run-pass=print-machine-uniformity -o - %s 2>&1 | FileCheck --check-prefixes=CHECK,HALF %s

# CHECK-LABEL: MachineUniformityInfo for function:  @shuffles
# CHECK-LABEL: BLOCK bb.0
# CHECK: {{^ }}%2: {{.*}}wave.shuffle
# CHECK: DIVERGENT: %3: {{.*}}wave.shuffle
# WHOLE: {{^ }}%4: {{.*}}ds.bpermute
# HALF: DIVERGENT: %4: {{.*}}ds.bpermute
# CHECK: DIVERGENT: %5: {{.*}}ds.bpermute
# CHECK-LABEL: BLOCK bb.2
# CHECK: DIVERGENT: %9: {{.*}}wave.shuffle
# CHECK: {{^ }}%10: {{.*}}wave.shuffle
---
name: shuffles
tracksRegLiveness: true
body: |
  bb.0:
    %0:_(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.workitem.id.x)
    %1:_(s32) = G_CONSTANT i32 4
    %2:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.wave.shuffle), %0, %1
    %3:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.wave.shuffle), %1, %0
    %4:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.ds.bpermute), %1, %0
    %5:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.ds.bpermute), %0, %1
    G_BR %bb.1
  bb.1:
    %6:_(s32) = G_PHI %1, %bb.0, %7, %bb.1
    %7:_(s32) = G_ADD %6, %1
    %8:_(s1) = G_ICMP intpred(ult), %6, %0
    G_BRCOND %8, %bb.1
    G_BR %bb.2
  bb.2:
    %9:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.wave.shuffle), %0, %6
    %10:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.wave.shuffle), %6, %1
    S_ENDPGM 0
...
''')
wr(CG+'shuffle-uniform-index.ll',''.join(f'; RUN: llc -mtriple=amdgcn {o} -global-isel={g} -amdgpu-enable-uniform-intrinsic-combine=0 -verify-machineinstrs < %s | FileCheck --check-prefixes=CHECK{x if g==0 else ""} %s\n' for o,x in[('-mcpu=gfx900',',WHOLE'),('-mcpu=gfx1100',',WHOLE'),('-mcpu=gfx1100 -mattr=+wavefrontsize64',',HALF'),('-mcpu=gfx1200 -mattr=+wavefrontsize64',',WHOLE')] for g in(0,1))+'''
; CHECK-LABEL: {{^}}shuffle_uniform_index:
; CHECK-NOT: ds_bpermute
; CHECK: v_readlane_b32 [[LANE:s[0-9]+]], v0, s0
; CHECK: s_mul_i32 s{{[0-9]+}}, [[LANE]], s1
define amdgpu_ps float @shuffle_uniform_index(i32 %x, i32 inreg %lane, i32 inreg %k) {
  %s = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %x, i32 %lane)
  %m = mul i32 %s, %k
  %r = bitcast i32 %m to float
  ret float %r
}

; CHECK-LABEL: {{^}}shuffle_uniform_value:
; CHECK: ds_bpermute_b32
; CHECK: v_mul_lo_u32
define amdgpu_ps float @shuffle_uniform_value(i32 inreg %x, i32 %lane, i32 inreg %k) {
  %s = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %x, i32 %lane)
  %m = mul i32 %s, %k
  %r = bitcast i32 %m to float
  ret float %r
}

; CHECK-LABEL: {{^}}bpermute_branch:
; CHECK: ds_bpermute_b32
; WHOLE-NOT: exec
; WHOLE: s_cbranch_{{scc|vcc}}
; HALF: {{s_and_saveexec|v_cmpx}}
define amdgpu_cs void @bpermute_branch(ptr addrspace(1) %out, i32 %x, i32 inreg %address) {
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x)
  %c = icmp eq i32 %s, 7
  br i1 %c, label %then, label %end
then:
  store i32 1, ptr addrspace(1) %out
  br label %end
end:
  ret void
}
'''.replace('WHOLE-NOT: exec','WHOLE-NOT: {{saveexec|v_cmpx}}'))
ci('''[AMDGPU] A shuffle with a uniform index is uniform

All lanes then read the same lane. For ds.bpermute this needs a subtarget that is known to permute the whole wave. One function states the rule for IR, SelectionDAG and generic MIR.

The expansion of wave.shuffle for half-wave subtargets gives the two halves different values when the source lane is inactive. So both selectors now use v_readlane_b32 for a scalar index.''')

between(G,'  // The bits that the mask keeps are only uniform','  const ExtractValueInst *ExtValue','')
sub(G,'''    return AMDGPU::getUniformityDecidingArg(II->getIntrinsicID(), ST);
''','''    return AMDGPU::getUniformityDecidingArg(II->getIntrinsicID(), ST);

  // A mask that clears the lane leaves the part of the id that a wave shares.
  // See isAlwaysUniform for the shapes of work-group in which it does.
  using namespace llvm::PatternMatch;
  Value *Mask;
  if (match(V, m_c_And(m_Intrinsic<Intrinsic::amdgcn_workitem_id_x>(), m_Value(Mask)))) {
    const auto *And = cast<Instruction>(V);
    if (ST.hasWavefrontsEvenlySplittingXDim(*And->getFunction()) &&
        computeKnownBits(Mask, And->getDataLayout()).countMinTrailingZeros() >= ST.getWavefrontSizeLog2())
      return And->getOperand(1) == Mask;
  }
''')
before(UT+'AMDGPU/workitem-id-mask.ll','; The low bits of the masks are zero',marks('''define void @uniform_mask(i32 inreg %x) !reqd_work_group_size !0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mask = shl i32 %x, 6
  %right = and i32 %id, %mask ;U
  %left = and i32 %mask, %id ;U
  ret void
}

'''))
ci('''[AMDGPU] A work-item id under a uniform mask of the wave is uniform

With an operand rule, the mask no longer has to be a constant: it only has to be uniform at this use.''')

h_reduce()
uat('AMDGPU/wave-reduce.ll','\ndefine void @reductions(i32 %x, float %f) {\n'+''.join(f'  %{o} = call {t} @llvm.amdgcn.wave.reduce.{o}.{s}({t} {v}, i32 0) ;U\n' for o,t,s,v in[(o,'i32','i32','%x') for o in'add sub min max umin umax and or xor'.split()]+[(o,'float','f32','%f') for o in'fadd fsub fmin fmax'.split()])+'''  ret void
}

; Each iteration reduces over fewer lanes.
define void @after_divergent_loop(i32 %x) {
entry:
  br label %loop
loop:
  %max = call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %x, i32 0) ;U
  %again = icmp ne i32 %max, %x
  br i1 %again, label %loop, label %exit
exit:
  %use = add i32 %max, 1 ;D
  ret void
}
''')
ci('''[AMDGPU] Wave reductions are always uniform

They give all active lanes one result, and already produce it in an SGPR. In the changed checks, what is computed from a reduction, as for a dynamic alloca of divergent size, moves to scalar instructions.''')

h_nv()
hdr(NV+'NVPTXUniformityRules.h','''Which intrinsics give the same result to all threads of a warp that execute
them together. An intrinsic that is not listed is divergent.''','''
#include "llvm/ADT/Uniformity.h"

namespace llvm {
class IntrinsicInst;
class SmallBitVector;

namespace NVPTX {

InstructionUniformity getIntrinsicUniformity(const IntrinsicInst &II);

/// The rule of an intrinsic with InstructionUniformity::Custom.
bool isIntrinsicUniform(const IntrinsicInst &II, const SmallBitVector &UniformArgs);

} // namespace NVPTX
} // namespace llvm
''')
def cases(names): return ''.join(f'  case Intrinsic::nvvm_{n}:\n' for n in names)
regs=[f'read_ptx_sreg_{r}_{d}' for r in'ctaid nctaid ntid clusterid nclusterid cluster_ctaid cluster_nctaid'.split() for d in'xyz']+['read_ptx_sreg_'+r for r in'cluster_ctarank cluster_nctarank gridid warpsize nsmid nwarpid'.split()]+['is_explicit_cluster']
pure='bmsk_clamp bmsk_wrap cos_approx_f cos_approx_ftz_f div_approx_f div_approx_ftz_f div_full div_full_ftz ex2_approx ex2_approx_ftz fabs fabs_ftz flo_s flo_u fns lg2_approx_f lg2_approx_ftz_f mul24_i mul24_ui mulhi_i mulhi_ll mulhi_ui mulhi_ull prmt rcp_approx_ftz_d rcp_approx_ftz_f rsqrt_approx_d rsqrt_approx_f rsqrt_approx_ftz_f sad_i sad_ui saturate_f saturate_ftz_f sin_approx_f sin_approx_ftz_f sqrt_approx_f sqrt_approx_ftz_f sqrt_f'.split()
redux=['redux_sync_'+r for r in'add and or xor min max umin umax fmin fmin_NaN fmin_abs fmin_abs_NaN fmax fmax_NaN fmax_abs fmax_abs_NaN'.split()]
src(NV+'NVPTXUniformityRules.cpp','','''
#include "NVPTXUniformityRules.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;

/// Registers that describe the block, the cluster, the grid or the device.
/// %warpid and %smid are volatile, and so are left out.
static bool isSharedByBlock(Intrinsic::ID IID) {
  switch (IID) {
'''+cases(regs)+'''    return true;
  default:
    return false;
  }
}

/// Functions of their operands alone. Attributes cannot tell: the lane masks
/// and mma access no memory either.
static bool isLaneIndependent(Intrinsic::ID IID) {
  switch (IID) {
  case Intrinsic::sadd_with_overflow:
  case Intrinsic::uadd_with_overflow:
  case Intrinsic::ssub_with_overflow:
  case Intrinsic::usub_with_overflow:
  case Intrinsic::smul_with_overflow:
  case Intrinsic::umul_with_overflow:
  case Intrinsic::ptrmask:
'''+cases(pure)+'''    return true;
  default:
    return isTriviallyVectorizable(IID);
  }
}

/// The arguments that must be uniform for the result of a warp-level operation
/// to be, or none if there is no such rule. They include the member mask, as
/// threads that execute together may name different groups.
static SmallVector<unsigned, 2> getDecidingArgs(const IntrinsicInst &II) {
  switch (II.getIntrinsicID()) {
'''+cases(f'vote_{v}_sync' for v in('all','any','uni','ballot'))+'''    return {0};
'''+cases(redux)+'''    return {1};
'''+cases('shfl_sync_idx_'+t for t in('i32','i32p','f32','f32p'))+'''  {
    // With segments each has its own source. With a lower clamp, a thread whose
    // source is past it reads itself.
    const auto *C = dyn_cast<ConstantInt>(II.getArgOperand(3));
    if (C && (C->getZExtValue() & 0x1f1f) == 0x1f)
      return {0, 2};
    return {};
  }
  default:
    return {};
  }
}

InstructionUniformity NVPTX::getIntrinsicUniformity(const IntrinsicInst &II) {
  if (isSharedByBlock(II.getIntrinsicID()))
    return InstructionUniformity::AlwaysUniform;
  if (isLaneIndependent(II.getIntrinsicID()))
    return InstructionUniformity::Default;
  if (!getDecidingArgs(II).empty())
    return InstructionUniformity::Custom;
  return InstructionUniformity::NeverUniform;
}

bool NVPTX::isIntrinsicUniform(const IntrinsicInst &II, const SmallBitVector &UniformArgs) {
  return all_of(getDecidingArgs(II), [&](unsigned Arg) { return UniformArgs[Arg]; });
}
''')
NT=NV+'NVPTXTargetTransformInfo.cpp'
cmake(NV+'CMakeLists.txt','NVPTXUniformityRules.cpp'); inc(NT,'NVPTXUniformityRules.h')
between(NT,'// Whether the given intrinsic reads threadIdx.x/y/z.','bool NVPTXTTIImpl::isSourceOfDivergence(','')
between(NT,'    if (const IntrinsicInst *II = dyn_cast<IntrinsicInst>(I)) {\n      // Instructions that read threadIdx','    // Conservatively consider the return value','')
sub(NT,'''NVPTXTTIImpl::getInstructionUniformity(const Value *V) const {
''','''NVPTXTTIImpl::getInstructionUniformity(const Value *V) const {
  if (const auto *II = dyn_cast<IntrinsicInst>(V))
    return NVPTX::getIntrinsicUniformity(*II);

''')
app(NT,'''
bool NVPTXTTIImpl::isUniform(const Instruction *I, const SmallBitVector &UniformArgs) const {
  return NVPTX::isIntrinsicUniform(*cast<IntrinsicInst>(I), UniformArgs);
}
''')
TID='  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()\n'
uat('NVPTX/intrinsics.ll','\ndefine ptx_kernel void @registers() {\n'+''.join(f'  %{r} = call i32 @llvm.nvvm.read.ptx.sreg.{r}() ;{m}\n' for m,rs in[('U','ctaid.x nctaid.y ntid.z clusterid.x cluster.ctarank warpsize'),('D','tid.x laneid lanemask.lt warpid clock')] for r in rs.split())+'''  ret void
}

define ptx_kernel void @lane_independent(i32 %u) {
'''+TID+'''  %min.u = call i32 @llvm.umin.i32(i32 %u, i32 7) ;U
  %min.d = call i32 @llvm.umin.i32(i32 %u, i32 %tid) ;D
  %mul.u = call i32 @llvm.nvvm.mul24.i(i32 %u, i32 7) ;U
  %mul.d = call i32 @llvm.nvvm.mul24.i(i32 %u, i32 %tid) ;D
  %mma = call { double, double } @llvm.nvvm.mma.m8n8k4.row.col.f64(double 1.0, double 1.0, double 1.0, double 1.0) ;D
  ret void
}

define ptx_kernel void @member_mask(i32 %u) {
'''+TID+'''  %c = trunc i32 %tid to i1
'''+''.join(f'  %{v}.{m.lower()} = call {t} @llvm.nvvm.vote.{v}.sync(i32 {a}, i1 %c) ;{m}\n' for v,t in[('all','i1'),('any','i1'),('uni','i1'),('ballot','i32')] for a,m in[('%u','U'),('%tid','D')])+'''  %redux.u = call i32 @llvm.nvvm.redux.sync.add(i32 %tid, i32 %u) ;U
  %redux.d = call i32 @llvm.nvvm.redux.sync.add(i32 %u, i32 %tid) ;D
  ret void
}

define ptx_kernel void @shuffle(i32 %u) {
'''+TID+''.join(f'  %{n} = call i32 @llvm.nvvm.shfl.sync.{k}.i32(i32 {a}, i32 {v}, i32 {i}, i32 {c}) ;{m}\n' for n,k,a,v,i,c,m in[('broadcast','idx','-1','%tid','%u',31,'U'),('index','idx','-1','%u','%tid',31,'D'),('mask','idx','%tid','%tid','%u',31,'D'),('segments','idx','-1','%tid','%u',4127,'D'),('clamp','idx','-1','%tid','%u',15,'D'),('unknown','idx','-1','%tid','%u','%u','D'),('down','down','-1','%tid','%u',31,'D')])+'  ret void\n}\n','nvptx64-nvidia-cuda')
ci('''[NVPTX] Say which intrinsics are uniform

Every call was divergent, even a read of the block index or a umin. List the registers that a block shares, the operations that depend on their operands alone, and the warp-level operations that are uniform when their member mask and index are. Anything else stays divergent, which makes the old lists of thread ids and atomics redundant.

The NVPTX back end does not read uniformity, so no generated code changes.''')

before(IC,'''Instruction *
GCNTTIImpl::hoistLaneIntrinsicThroughOperand(''','''/// Record that the result of \\p II is in \\p Range, if that is news.
static Instruction *narrowResultRange(IntrinsicInst &II, ConstantRange Range) {
  ConstantRange Old = II.getRange().value_or(ConstantRange::getFull(Range.getBitWidth()));
  Range = Range.intersectWith(Old);
  if (Range.isEmptySet() || !Range.isSizeStrictlySmallerThan(Old))
    return nullptr;
  II.addRangeRetAttr(Range);
  return &II;
}

/// The values of mbcnt.lo or mbcnt.hi, which add to their second operand the
/// number of bits of one half of a lane mask that are below the current lane.
static ConstantRange getMbcntRange(const IntrinsicInst &II, const GCNSubtarget &ST) {
  // No context is used, as the attribute stays when the call moves.
  APInt Counted = computeKnownBits(II.getArgOperand(0), II.getDataLayout()).getMaxValue();
  // No lane is above the last one.
  if (ST.isWave32() || II.getIntrinsicID() == Intrinsic::amdgcn_mbcnt_hi)
    Counted.clearSignBit();
  ConstantRange Count(APInt::getZero(32), APInt(32, Counted.popcount() + 1));
  return computeConstantRange(II.getArgOperand(1), /*ForSigned=*/false).add(Count);
}

''')
inc(IC,'llvm/Analysis/ValueTracking.h')
sub(IC,'''      return IC.replaceInstUsesWith(II, II.getArgOperand(1));
    break;
  }
  case Intrinsic::amdgcn_ballot''','''      return IC.replaceInstUsesWith(II, II.getArgOperand(1));
    [[fallthrough]];
  }
  case Intrinsic::amdgcn_mbcnt_lo:
    if (Instruction *Changed = narrowResultRange(II, getMbcntRange(II, *ST)))
      return Changed;
    break;
  case Intrinsic::amdgcn_ballot''')
LANE='''  %lo = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %lo)
'''
wr(TR+'InstCombine/AMDGPU/mbcnt-range.ll',GEN+''.join(f'; RUN: opt -mtriple=amdgcn {o}-passes=instcombine -S < %s | FileCheck --check-prefixes=CHECK,{p} %s\n' for o,p in[('-mcpu=gfx1100 ','WAVE32'),('-mcpu=gfx900 ','WAVE64'),('','WAVE64')])+''.join(f'''
; {d}
define i32 @{n}() {{
{LANE}  %r = and i32 %lane, {m}
  ret i32 %r
}}
''' for n,m,d in[('first_lane_of_64',-64,'What __shfl adds to its index.'),('first_lane_of_32',-32,'Zero in wave32 only.')])+'''
define i32 @sparse_mask(i32 %m) {
  %mask = and i32 %m, 7
  %r = call i32 @llvm.amdgcn.mbcnt.lo(i32 %mask, i32 10)
  ret i32 %r
}

define i32 @unknown_base(i32 %base) {
  %r = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 %base)
  ret i32 %r
}

define i32 @wraps() {
  %r = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 -2)
  ret i32 %r
}
''')
ci('''[AMDGPU] Give mbcnt a range in InstCombine

HIP's __shfl adds `lane & ~(width - 1)` to its index. For a full-width shuffle that is zero, but IR knew no bound on the lane id, so no index was ever uniform.

Known bits cannot say that 32 + 31 is below 64, and the bound depends on the wave size, so add a range attribute. An unknown wave size gets the bounds of wave64, which include those of wave32. Existing checks only gain the attribute.''')

h_incodegen()
hdr(A+'AMDGPULaneUtils.h','Helpers for IR transforms that reason about the lanes of a wave.','''
namespace llvm {
class Function;

namespace AMDGPU {

/// Return true if some code in \\p F may run with lanes enabled that are not
/// active in IR, for whole-wave or whole-quad mode. Which instructions do is
/// only decided after selection, from their users.
bool mayEnableInactiveLanes(const Function &F);

} // namespace AMDGPU
} // namespace llvm
''')
src(A+'AMDGPULaneUtils.cpp','','''
#include "AMDGPULaneUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;

bool AMDGPU::mayEnableInactiveLanes(const Function &F) {
  // A pixel shader has helper lanes for derivatives.
  if (F.getCallingConv() == CallingConv::AMDGPU_PS ||
      F.getCallingConv() == CallingConv::AMDGPU_Gfx_WholeWave)
    return true;

  return any_of(instructions(F), [](const Instruction &I) {
    const auto *II = dyn_cast<IntrinsicInst>(&I);
    switch (II ? II->getIntrinsicID() : Intrinsic::not_intrinsic) {
    case Intrinsic::amdgcn_init_whole_wave:
    case Intrinsic::amdgcn_set_inactive:
    case Intrinsic::amdgcn_set_inactive_chain_arg:
    case Intrinsic::amdgcn_softwqm:
    case Intrinsic::amdgcn_strict_wqm:
    case Intrinsic::amdgcn_strict_wwm:
    case Intrinsic::amdgcn_wqm:
    case Intrinsic::amdgcn_wwm:
      return true;
    default:
      return false;
    }
  });
}
''')
LC=A+'AMDGPULaneCombiner'
hdr(LC+'.h','Replaces cross-lane operations on uniform operands with cheaper ones.','''
#include "llvm/ADT/SmallVector.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include <optional>

namespace llvm {
class GCNSubtarget;
class IntrinsicInst;

/// Uniformity analysis knows nothing of new values, so every instruction is
/// examined before any is rewritten.
class AMDGPULaneCombiner {
public:
  AMDGPULaneCombiner(const GCNSubtarget &ST, const UniformityInfo &UI) : ST(ST), UI(UI) {}

  void examine(IntrinsicInst &II);

  /// Return true if anything changed.
  bool rewrite();

private:
  bool mayEnableInactiveLanes();

  const GCNSubtarget &ST;
  const UniformityInfo &UI;
  std::optional<bool> MayEnableInactiveLanes;

  /// Shuffles in which all lanes read the same lane.
  SmallVector<IntrinsicInst *> Broadcasts;
};

} // namespace llvm
''')
src(LC+'.cpp','','''
#include "AMDGPULaneCombiner.h"
#include "AMDGPULaneUtils.h"
#include "GCNSubtarget.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;

#define DEBUG_TYPE "amdgpu-uniform-intrinsic-combine"

STATISTIC(NumWaveBroadcasts, "Number of shuffles replaced by readlane");

bool AMDGPULaneCombiner::mayEnableInactiveLanes() {
  if (!MayEnableInactiveLanes)
    MayEnableInactiveLanes = AMDGPU::mayEnableInactiveLanes(UI.getFunction());
  return *MayEnableInactiveLanes;
}

void AMDGPULaneCombiner::examine(IntrinsicInst &II) {
  auto IsUniform = [&](unsigned Arg) {
    return !UI.isDivergentUse(II.getArgOperandUse(Arg));
  };

  switch (II.getIntrinsicID()) {
  case Intrinsic::amdgcn_wave_shuffle:
    if (IsUniform(1) && II.getType()->getPrimitiveSizeInBits() == 32)
      Broadcasts.push_back(&II);
    break;
  case Intrinsic::amdgcn_ds_bpermute:
    // The rewrite takes the enabled lanes from a ballot.
    if (IsUniform(0) && ST.isKnownWaveWideBPermute() && !mayEnableInactiveLanes())
      Broadcasts.push_back(&II);
    break;
  case Intrinsic::amdgcn_ds_bpermute_fi_b32:
    if (IsUniform(0) && ST.isKnownWaveWideBPermute())
      Broadcasts.push_back(&II);
    break;
  default:
    break;
  }
}

static Value *createReadLane(IntrinsicInst &II, const GCNSubtarget &ST) {
  SmallVector<OperandBundleDef, 1> Bundles;
  II.getOperandBundlesAsDefs(Bundles);
  IRBuilder<> B(&II, /*FPMathTag=*/nullptr, Bundles);

  // The index wraps around. That of ds.bpermute is in bytes.
  bool IsShuffle = II.getIntrinsicID() == Intrinsic::amdgcn_wave_shuffle;
  Value *Data = II.getArgOperand(IsShuffle ? 0 : 1);
  Value *Index = IsShuffle ? II.getArgOperand(1) : B.CreateLShr(II.getArgOperand(0), 2);
  Value *Lane = ST.isWaveSizeKnown() ? B.CreateAnd(Index, ST.getWavefrontSize() - 1) : Index;
  Value *Read = B.CreateIntrinsic(II.getType(), Intrinsic::amdgcn_readlane, {Data, Lane});
  if (II.getIntrinsicID() != Intrinsic::amdgcn_ds_bpermute)
    return Read;

  // ds.bpermute reads 0 from an inactive lane.
  Type *MaskTy = B.getIntNTy(ST.getWavefrontSize());
  Value *Active = B.CreateIntrinsic(MaskTy, Intrinsic::amdgcn_ballot, B.getTrue());
  Value *Bit = B.CreateLShr(Active, B.CreateZExt(Lane, MaskTy));
  return B.CreateSelect(B.CreateTrunc(Bit, B.getInt1Ty()), Read, B.getInt32(0));
}

static void replace(IntrinsicInst &II, Value *With) {
  II.replaceAllUsesWith(With);
  II.eraseFromParent();
}

bool AMDGPULaneCombiner::rewrite() {
  for (IntrinsicInst *II : Broadcasts) {
    Value *Read = createReadLane(*II, ST);
    Read->takeName(II);
    replace(*II, Read);
  }
  NumWaveBroadcasts += Broadcasts.size();
  return !Broadcasts.empty();
}
''')
cmake(CM,'AMDGPULaneCombiner.cpp'); cmake(CM,'AMDGPULaneUtils.cpp'); inc(UC,'AMDGPULaneCombiner.h')
between(UC,'  // The analysis knows nothing of new values','  for (IntrinsicInst *II : Worklist)','''  if (!TM.getTargetTriple().isAMDGCN())
    return false;
  const auto &ST = TM.getSubtarget<GCNSubtarget>(F);

  // The analysis knows nothing of new values, so ask every question before the
  // first change. The answers stay true, as no change alters a lane's values.
  AMDGPULaneCombiner Combiner(ST, UI);
  SmallVector<IntrinsicInst *> Worklist;
  for (Instruction &I : instructions(F)) {
    auto *II = dyn_cast<IntrinsicInst>(&I);
    if (II && hasUniformSource(*II, UI, TM))
      Worklist.push_back(II);
    else if (II)
      Combiner.examine(*II);
  }

  bool IsChanged = Combiner.rewrite();
''')
# the flag belongs to the next patch
s=rd(A+'AMDGPU.h'); git('checkout','--',A+'AMDGPU.h')
def comb(rows): return GEN+''.join(f'; RUN: opt -mtriple=amdgcn {o}-passes=amdgpu-uniform-intrinsic-combine -S < %s | FileCheck --check-prefix{"es=CHECK," if p else "=CHECK"}{p} %s\n' for o,p in rows)
wr(CG+'uniform-intrinsic-combine-shuffle.ll',comb([('-mcpu=gfx1200 ','WAVE32'),('-mcpu=gfx900 ','WAVE64'),('-mcpu=gfx1100 -mattr=+wavefrontsize64 ','HALF')])+'''
define float @shuffle(float %x, i32 inreg %lane) {
  %r = call float @llvm.amdgcn.wave.shuffle.f32(float %x, i32 %lane)
  ret float %r
}

define i32 @bpermute(i32 %x, i32 inreg %address) convergent {
  %token = call token @llvm.experimental.convergence.entry()
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x) [ "convergencectrl"(token %token) ]
  ret i32 %r
}

define i32 @bpermute_fetch_inactive(i32 %x, i32 inreg %address) {
  %r = call i32 @llvm.amdgcn.ds.bpermute.fi.b32(i32 %address, i32 %x)
  ret i32 %r
}

; Near misses.

define i32 @divergent_index(i32 inreg %x, i32 %address) {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x)
  ret i32 %r
}

define i32 @temporally_divergent_index(i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %x
  br i1 %again, label %loop, label %exit
exit:
  %r = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %x, i32 %i)
  ret i32 %r
}

define i32 @whole_wave(i32 %x, i32 inreg %address) {
  %all = call i32 @llvm.amdgcn.set.inactive.i32(i32 %x, i32 1)
  %p = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %all)
  %r = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %p)
  ret i32 %r
}
''')
ci('''[AMDGPU] Rewrite a shuffle with a uniform index to readlane

This saves the trip through LDS, and puts the result in an SGPR where it can feed scalar loads.

wave.shuffle gives poison for an inactive lane and ds.bpermute.fi reads it, so both are a plain readlane. ds.bpermute gives 0, which a scalar select on the lane's bit in ballot(true) keeps; the select also hides any poison that is read. That is skipped where whole-wave or whole-quad mode may enable other lanes.''')

wr(A+'AMDGPU.h',s)
sub(LC+'.h','const UniformityInfo &UI)\n      : ST(ST), UI(UI) {}','const UniformityInfo &UI, bool InCodeGen) : ST(ST), UI(UI), InCodeGen(InCodeGen) {}')
after(LC+'.h','  const UniformityInfo &UI;\n','  bool InCodeGen;\n')
after(LC+'.h','  SmallVector<IntrinsicInst *> Broadcasts;\n','  /// Calls that return one of their arguments, with its index.\n  SmallVector<std::pair<IntrinsicInst *, unsigned>> Copies;\n')
L=LC+'.cpp'
after(L,'"Number of shuffles replaced by readlane");\n','STATISTIC(NumWaveCopies, "Number of lane operations replaced by their source");\n')
after(L,'''    return !UI.isDivergentUse(II.getArgOperandUse(Arg));
  };
''','''  auto IsClear = [&](unsigned Arg) {
    return match(II.getArgOperand(Arg), m_Zero());
  };
  // Without fi and bound_ctrl, a lane gets either the source from an active
  // lane or its own old value. Code generation selects what it is given.
  auto ExaminePermute = [&](unsigned Old, unsigned Src) {
    Value *OldValue = II.getArgOperand(Old);
    if (!InCodeGen && IsUniform(Src) && (OldValue == II.getArgOperand(Src) || isa<PoisonValue>(OldValue)))
      Copies.emplace_back(&II, Src);
  };
''')
sub(L,'''    if (IsUniform(1) && II.getType()''','''    // An inactive lane reads as poison, which the value refines.
    if (IsUniform(0))
      Copies.emplace_back(&II, 0);
    else if (IsUniform(1) && II.getType()''')
sub(L,'  default:\n    break;\n','''  case Intrinsic::amdgcn_permlane16:
  case Intrinsic::amdgcn_permlanex16:
  case Intrinsic::amdgcn_permlane16_var:
  case Intrinsic::amdgcn_permlanex16_var:
    if (IsClear(II.arg_size() - 2) && IsClear(II.arg_size() - 1))
      ExaminePermute(0, 1);
    break;
  case Intrinsic::amdgcn_update_dpp:
    if (IsClear(5))
      ExaminePermute(0, 1);
    break;
  case Intrinsic::amdgcn_mov_dpp:
    if (IsClear(4))
      ExaminePermute(0, 0);
    break;
  default:
    break;
''')
sub(L,'''  NumWaveBroadcasts += Broadcasts.size();
  return !Broadcasts.empty();''','''  for (auto [II, Arg] : Copies)
    replace(*II, II->getArgOperand(Arg));
  NumWaveBroadcasts += Broadcasts.size();
  NumWaveCopies += Copies.size();
  return !Broadcasts.empty() || !Copies.empty();''')
inc(L,'llvm/IR/PatternMatch.h'); after(L,'using namespace llvm;\n','using namespace llvm::PatternMatch;\n')
wr(UC,re.sub(r'(runUniformIntrinsicCombine\(Function &F,\s+const UniformityInfo &UI,\s+const TargetMachine &TM)',r'\1, bool InCodeGen',rd(UC)))
sub(UC,'Combiner(ST, UI)','Combiner(ST, UI, InCodeGen)')
sub(UC,'(!runUniformIntrinsicCombine(F, UI, TM))','(!runUniformIntrinsicCombine(F, UI, TM, InCodeGen))')
sub(UC,'return runUniformIntrinsicCombine(F, UI, TM);','return runUniformIntrinsicCombine(F, UI, TM, /*InCodeGen=*/true);')
sub(TM,'AMDGPUUniformIntrinsicCombinePass(TM), PMW','AMDGPUUniformIntrinsicCombinePass(TM, /*InCodeGen=*/true), PMW')
def one(n,call,doc=''): return f'\n{"; "+doc+chr(10) if doc else ""}define i32 @{n}(i32 inreg %u, i32 %d) {{\n  %r = call i32 @llvm.amdgcn.{call}\n  ret i32 %r\n}}\n'
wr(CG+'uniform-intrinsic-combine-permute.ll',comb([('-mcpu=gfx1200 ','')])+''.join(one(*x) for x in[
('shuffle','wave.shuffle.i32(i32 %u, i32 %d)'),
('permlane16','permlane16.i32(i32 %u, i32 %u, i32 1, i32 2, i1 false, i1 false)'),
('permlanex16_poison','permlanex16.i32(i32 poison, i32 %u, i32 1, i32 2, i1 false, i1 false)'),
('permlane16_var','permlane16.var(i32 %u, i32 %u, i32 %d, i1 false, i1 false)'),
('update_dpp','update.dpp.i32(i32 %u, i32 %u, i32 273, i32 3, i32 15, i1 false)'),
('mov_dpp','mov.dpp.i32(i32 %u, i32 273, i32 15, i32 15, i1 false)'),
('divergent_source','permlane16.i32(i32 %d, i32 %d, i32 1, i32 2, i1 false, i1 false)','Near misses from here on.'),
('other_old','update.dpp.i32(i32 0, i32 %u, i32 273, i32 15, i32 15, i1 false)'),
('fetch_inactive','permlane16.i32(i32 %u, i32 %u, i32 1, i32 2, i1 true, i1 false)'),
('bound_ctrl','permlanex16.var(i32 %u, i32 %u, i32 %d, i1 false, i1 true)'),
('dpp_bound_ctrl','update.dpp.i32(i32 %u, i32 %u, i32 273, i32 15, i32 15, i1 true)'),
('mov_dpp_bound_ctrl','mov.dpp.i32(i32 %u, i32 273, i32 15, i32 15, i1 true)')]))
ci('''[AMDGPU] Fold a permutation of a uniform value to that value

Marking these calls uniform would be wrong, since in hardware a lane that reads an inactive one gets something else. Replacing them is right where that something is poison or the value itself: for wave.shuffle, and for permlane16, permlanex16 and DPP without fi and bound_ctrl whose old value is the source or poison.

The permlane and DPP folds run in the optimizer only, so that llc still selects the instruction that it is given.''')

WI=A+'AMDGPUWaveIndex'
hdr(WI+'.h','''Makes it visible that the index of a wave in the grid is uniform.

In (Base + Id) / WaveSize, where Base is a multiple of the wave size, the low
bits of the work-item id carry into nothing and are then dropped. No rule about
operands can say that, as the sum itself is divergent. But the value equals
Base / WaveSize + Id / WaveSize, whose terms are both known to be uniform.''','''
#include "llvm/Analysis/UniformityAnalysis.h"
#include <optional>

namespace llvm {
class GCNSubtarget;

namespace AMDGPU {

/// A shift or mask that discards the lane from the sum of a uniform base and
/// the work-item id. Uses are kept, since other rewrites may replace values.
struct WaveIndex {
  Use *Sum;
  Use *Base;
  Value *Id;
};

std::optional<WaveIndex> matchWaveIndex(Instruction &I, const GCNSubtarget &ST, const UniformityInfo &UI, const CycleInfo &CI);

/// Compute the value from uniform terms. This deletes no instruction.
void rewriteWaveIndex(const WaveIndex &Index, const GCNSubtarget &ST);

} // namespace AMDGPU
} // namespace llvm
''')
src(WI+'.cpp','','''
#include "AMDGPUWaveIndex.h"
#include "GCNSubtarget.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace llvm::PatternMatch;

#define DEBUG_TYPE "amdgpu-uniform-intrinsic-combine"

STATISTIC(NumWaveIndices, "Number of wave indices computed from uniform terms");

/// The number of low bits of its first operand that \\p I ignores.
static unsigned getDiscardedBits(Instruction &I) {
  const APInt *C;
  if (match(&I, m_Shr(m_Value(), m_APInt(C))) && C->ult(C->getBitWidth()))
    return C->getZExtValue();
  if (match(&I, m_UDiv(m_Value(), m_APInt(C))) || match(&I, m_And(m_Value(), m_APInt(C))))
    return C->countr_zero();
  return 0;
}

std::optional<AMDGPU::WaveIndex> AMDGPU::matchWaveIndex(Instruction &I, const GCNSubtarget &ST, const UniformityInfo &UI, const CycleInfo &CI) {
  unsigned LaneBits = ST.getWavefrontSizeLog2();
  if (getDiscardedBits(I) < LaneBits || I.use_empty())
    return std::nullopt;

  Value *Id, *Base;
  auto IsId = m_Value(Id, m_Intrinsic<Intrinsic::amdgcn_workitem_id_x>());
  auto IsTerm = m_ZExtOrSelf(IsId);
  auto *Sum = dyn_cast<Instruction>(I.getOperand(0));
  if (!Sum || !match(Sum, m_CombineOr(m_c_Add(IsTerm, m_Value(Base)), m_c_DisjointOr(IsTerm, m_Value(Base)))) ||
      !ST.hasWavefrontsEvenlySplittingXDim(*I.getFunction()))
    return std::nullopt;

  Use &BaseUse = Sum->getOperandUse(Sum->getOperand(1) == Base);
  if (UI.isDivergentUse(BaseUse) ||
      computeKnownBits(Base, I.getDataLayout()).countMinTrailingZeros() < LaneBits)
    return std::nullopt;

  // The base will be used at I, so it must not leave a cycle on the way there.
  if (auto *Def = dyn_cast<Instruction>(Base)) {
    const Cycle *C = CI.getCycle(Def->getParent());
    if (C && !C->contains(I.getParent()))
      return std::nullopt;
  }
  return WaveIndex{&I.getOperandUse(0), &BaseUse, Id};
}

void AMDGPU::rewriteWaveIndex(const WaveIndex &Index, const GCNSubtarget &ST) {
  auto *I = cast<Instruction>(Index.Sum->getUser());
  Type *Ty = I->getType();
  unsigned LaneBits = ST.getWavefrontSizeLog2();

  // Shifting the sum back wraps as the original one did, and adds no poison.
  IRBuilder<> B(I);
  Value *First = B.CreateLShr(Index.Base->get(), LaneBits);
  Value *InGroup = B.CreateZExt(B.CreateLShr(Index.Id, LaneBits), Ty);
  Value *Wave = B.CreateAdd(First, InGroup);
  ++NumWaveIndices;
  if (I->getOpcode() != Instruction::LShr) {
    Index.Sum->set(B.CreateShl(Wave, LaneBits));
    return;
  }

  // InstCombine would turn a shift there and back into the original sum.
  unsigned Width = Ty->getIntegerBitWidth();
  Index.Sum->set(B.CreateAnd(Wave, APInt::getLowBitsSet(Width, Width - LaneBits)));
  I->setOperand(1, ConstantInt::get(Ty, getDiscardedBits(*I) - LaneBits));
}
''')
cmake(CM,'AMDGPUWaveIndex.cpp'); inc(UC,'AMDGPUWaveIndex.h'); inc(UC,'llvm/Analysis/CycleAnalysis.h')
wr(UC,re.sub(r'(runUniformIntrinsicCombine\(Function &F,\s+const UniformityInfo &UI,)',r'\1 const CycleInfo &CI,',rd(UC)))
sub(UC,'(F, UI, TM,','(F, UI, CI, TM,',2)
after(UC,'  const auto &UI = AM.getResult<UniformityInfoAnalysis>(F);\n','  const auto &CI = AM.getResult<CycleAnalysis>(F);\n')
before(UC,'  const auto &TM = getAnalysis<TargetPassConfig>','  const auto &CI = getAnalysis<CycleInfoWrapperPass>().getResult();\n')
before(UC,'    AU.addRequired<UniformityInfoWrapperPass>();\n','    AU.addRequired<CycleInfoWrapperPass>();\n')
sub(UC,'    AU.addRequired<CycleInfoWrapperPass>();\n    AU.addRequired<UniformityInfoWrapperPass>();\n','    AU.addRequired<UniformityInfoWrapperPass>();\n    AU.addRequired<CycleInfoWrapperPass>();\n')
after(UC,'INITIALIZE_PASS_DEPENDENCY(UniformityInfoWrapperPass)\n','INITIALIZE_PASS_DEPENDENCY(CycleInfoWrapperPass)\n')
after(UC,'  SmallVector<IntrinsicInst *> Worklist;\n','  SmallVector<WaveIndex> WaveIndices;\n')
sub(UC,'''      Combiner.examine(*II);
  }

  bool IsChanged = Combiner.rewrite();
''','''      Combiner.examine(*II);
    else if (std::optional<WaveIndex> Index = matchWaveIndex(I, ST, UI, CI))
      WaveIndices.push_back(*Index);
  }

  for (const WaveIndex &Index : WaveIndices)
    rewriteWaveIndex(Index, ST);
  bool IsChanged = Combiner.rewrite() || !WaveIndices.empty();
''')
def wi(n,doc,base='  %base = shl i32 %u, 8\n',op='add',use='lshr i32 %global, 6',md='!0'): return f'''
{"; "+doc+chr(10) if doc else ""}define i32 @{n}(i32 inreg %u, i32 %d) !reqd_work_group_size {md} {{
  %id = call i32 @llvm.amdgcn.workitem.id.x()
{base}  %global = {op} i32 %base, %id
  %r = {use}
  ret i32 %r
}}
'''
wr(CG+'uniform-intrinsic-combine-wave-index.ll',comb([('-mcpu=gfx900 ','WAVE64'),('-mcpu=gfx1100 ','WAVE32')])+wi('add','')+wi('or_and_larger_shift','',op='or disjoint',use='lshr i32 %global, 7')+wi('signed','',use='ashr i32 %global, 6')+wi('mask','',use='and i32 %global, -64')+'''
define i64 @wide(i64 inreg %u) !reqd_work_group_size !0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %id64 = zext i32 %id to i64
  %base = shl i64 %u, 8
  %global = add i64 %id64, %base
  %r = lshr i64 %global, 6
  ret i64 %r
}
'''+wi('shift_by_5','Only a wave of 32 shares this.',use='lshr i32 %global, 5')+wi('multiple_of_32','In wave64 the lane may carry into the result.',base='  %base = shl i32 %u, 5\n')+wi('divergent_base','Near misses from here on.',base='  %base = shl i32 %d, 8\n')+wi('rows_share_a_wave','',md='!1')+'''
define i32 @temporally_divergent_base(i32 %d) !reqd_work_group_size !0 {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %base = shl i32 %i, 8
  %global = add i32 %base, %id
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %d
  br i1 %again, label %loop, label %exit
exit:
  %r = lshr i32 %global, 6
  ret i32 %r
}

!0 = !{i32 256, i32 1, i32 1}
!1 = !{i32 65, i32 2, i32 1}
''')
ci('''[AMDGPU] Compute a wave's index in the grid from uniform terms

`(group * 256 + id) / 64` is the same in all lanes of a wave, as `id / 64` is known to be, but the sum is divergent. Rewrite it to `group * 4 + id / 64`, so that loads at that index become scalar.

The base is a multiple of the wave size, so the lane bits carry into nothing and the two are equal for every input, wrapping included. Uniformity and the shape of the work-group only decide whether it pays.''')

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPUPrepareScalars.h"
#include "AMDGPUBroadcasts.h"
#include "AMDGPULaneUtils.h"
#include "AMDGPULowerReadAnyLane.h"
#include "AMDGPUPromisedLoads.h"
#include "AMDGPUScalarOperands.h"
#include "AMDGPUStrictUniformity.h"
#include "AMDGPUUniformityRemarks.h"
#include "GCNSubtarget.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/InitializePasses.h"
#include "llvm/Pass.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::AMDGPU;

#define DEBUG_TYPE "amdgpu-prepare-scalars"

static cl::opt<bool> DropUnneededHints(
    "amdgpu-drop-unneeded-readanylane", cl::Hidden, cl::init(true),
    cl::desc("Emit nothing for a readanylane that has no scalar user"));

STATISTIC(NumHintsDropped, "Number of readanylane calls with no scalar user");
STATISTIC(NumPHIsDefined, "Number of phis given a value in all lanes");

/// Return true if \p Phi is computed by scalar instructions alone. Its SGPR
/// then has the value in all lanes; see AMDGPURewriteUndefForPHI.
static bool staysInSGPR(const PHINode &Phi) {
  constexpr unsigned MaxValues = 32;
  SmallSetVector<const Value *, 8> Sources;
  Sources.insert(&Phi);
  for (unsigned Idx = 0; Idx != Sources.size(); ++Idx) {
    const Value *V = Sources[Idx];
    if (Idx == MaxValues ||
        (!V->getType()->isIntegerTy(32) && !V->getType()->isIntegerTy(64)))
      return false;
    const auto *I = dyn_cast<Instruction>(V);
    if (!I)
      continue;
    if (!isa<PHINode>(I) && !I->isShift() && !I->isBitwiseLogicOp() &&
        I->getOpcode() != Instruction::Add &&
        I->getOpcode() != Instruction::Sub)
      return false;
    Sources.insert_range(I->operand_values());
  }
  return true;
}

/// Replace the undefined inputs of \p Phi. It stays uniform if its one value is
/// available on every edge, and otherwise becomes as divergent as it really is.
static void defineInAllLanes(PHINode &Phi, const DominatorTree &DT) {
  Value *Fill = *find_if(Phi.operand_values(), [&](const Value *V) {
    return V != &Phi && !isa<UndefValue>(V);
  });
  if (!DT.dominates(Fill, &Phi))
    Fill = Constant::getNullValue(Phi.getType());
  for (Use &Input : Phi.incoming_values()) {
    if (isa<UndefValue>(Input))
      Input.set(Fill);
  }
  ++NumPHIsDefined;
}

static SmallVector<IntrinsicInst *>
findUnneededHints(Function &F, const GCNSubtarget &ST,
                  const UniformityInfo &UI) {
  SmallVector<IntrinsicInst *> Hints;
  for (Instruction &I : instructions(F)) {
    auto *II = dyn_cast<IntrinsicInst>(&I);
    if (II && II->getIntrinsicID() == Intrinsic::amdgcn_readanylane &&
        !hasScalarUser(I, ST, UI))
      Hints.push_back(II);
  }
  return Hints;
}

static bool prepareScalars(Function &F, const TargetMachine &TM,
                           const UniformityInfo &UI, const DominatorTree &DT) {
  const auto &ST = TM.getSubtarget<GCNSubtarget>(F);
  StrictUniformity SU(F, UI, DT);

  // The analysis knows nothing of changes, so ask it everything first.
  SmallVector<PHINode *> PHIs =
      filter_to_vector(SU.partialPHIs(), [&](const PHINode *Phi) {
        return !staysInSGPR(*Phi) && hasScalarUser(*Phi, ST, UI);
      });
  bool Optimize = TM.getOptLevel() != CodeGenOptLevel::None && !F.hasOptNone();
  SmallVector<IntrinsicInst *> Hints;
  if (Optimize && DropUnneededHints)
    Hints = findUnneededHints(F, ST, UI);
  // Those of entry points were rewritten while that could still help the
  // optimizer. Other functions had to wait until nothing inlines them.
  SmallVector<Broadcast> Broadcasts;
  if (Optimize && !isEntryFunctionCC(F.getCallingConv()))
    Broadcasts = findBroadcasts(F, ST, SU);
  // A new read of a lane would need a token.
  bool MayAddReads =
      Optimize && none_of(instructions(F), IsaPred<ConvergenceControlInst>);
  // GlobalISel reads these from a lane by itself.
  SmallVector<Use *> Scalars;
  if (MayAddReads && !TM.Options.EnableGlobalISel)
    Scalars = findUniformsInVGPRs(F, SU);
  emitUniformityRemarks(F, UI, Broadcasts);

  bool Changed = MayAddReads && scalarizePromisedLoads(F, SU, Hints);
  for (Use *U : Scalars)
    moveToSGPR(*U);
  for (PHINode *Phi : PHIs)
    defineInAllLanes(*Phi, DT);
  for (IntrinsicInst *Hint : Hints) {
    Hint->replaceAllUsesWith(Hint->getArgOperand(0));
    Hint->eraseFromParent();
    ++NumHintsDropped;
  }
  for (const Broadcast &Read : Broadcasts)
    rewriteBroadcast(Read, ST);
  Changed |= !PHIs.empty() || !Hints.empty() || !Broadcasts.empty() ||
             !Scalars.empty();
  return lowerReadAnyLane(F) || Changed;
}

PreservedAnalyses AMDGPUPrepareScalarsPass::run(Function &F,
                                                FunctionAnalysisManager &AM) {
  if (!TM.getTargetTriple().isAMDGCN() ||
      !prepareScalars(F, TM, AM.getResult<UniformityInfoAnalysis>(F),
                      AM.getResult<DominatorTreeAnalysis>(F)))
    return PreservedAnalyses::all();
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}

namespace {

class AMDGPUPrepareScalarsLegacy : public FunctionPass {
public:
  static char ID;
  AMDGPUPrepareScalarsLegacy() : FunctionPass(ID) {}

  bool runOnFunction(Function &F) override {
    return prepareScalars(
        F, getAnalysis<TargetPassConfig>().getTM<TargetMachine>(),
        getAnalysis<UniformityInfoWrapperPass>().getUniformityInfo(),
        getAnalysis<DominatorTreeWrapperPass>().getDomTree());
  }

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
    AU.addRequired<UniformityInfoWrapperPass>();
    AU.addRequired<DominatorTreeWrapperPass>();
    AU.setPreservesCFG();
  }
};

} // namespace

char AMDGPUPrepareScalarsLegacy::ID = 0;

INITIALIZE_PASS_BEGIN(AMDGPUPrepareScalarsLegacy, DEBUG_TYPE,
                      "AMDGPU Prepare Scalars", false, false)
INITIALIZE_PASS_DEPENDENCY(TargetPassConfig)
INITIALIZE_PASS_DEPENDENCY(UniformityInfoWrapperPass)
INITIALIZE_PASS_DEPENDENCY(DominatorTreeWrapperPass)
INITIALIZE_PASS_END(AMDGPUPrepareScalarsLegacy, DEBUG_TYPE,
                    "AMDGPU Prepare Scalars", false, false)

FunctionPass *llvm::createAMDGPUPrepareScalarsLegacyPass() {
  return new AMDGPUPrepareScalarsLegacy();
}

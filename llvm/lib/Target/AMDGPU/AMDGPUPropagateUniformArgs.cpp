//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Arguments are passed in VGPRs, and are divergent for all that the callee
/// knows. So it reads constant memory with vector loads, and puts a waterfall
/// loop around each use of an image whose descriptor it found there.
///
/// If every call of a function passes a uniform descriptor, or a uniform
/// pointer to constant memory, the function takes it from the first lane
/// instead. The lanes that enter it are those at one call, which agree. The
/// function and its calls become convergent, so that no later pass merges two
/// calls or sinks one out of a divergent loop.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUPropagateUniformArgs.h"
#include "AMDGPUInstrInfo.h"
#include "AMDGPULaneUtils.h"
#include "AMDGPUStrictUniformity.h"
#include "Utils/AMDGPUBaseInfo.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;

#define DEBUG_TYPE "amdgpu-propagate-uniform-args"

STATISTIC(NumWaveUniformArgs, "Number of arguments read from the first lane");

static bool isDescriptorUse(const Use &U) {
  const auto *II = dyn_cast<IntrinsicInst>(U.getUser());
  const AMDGPU::RsrcIntrinsic *Info =
      II ? AMDGPU::lookupRsrcIntrinsic(II->getIntrinsicID()) : nullptr;
  // An image's sampler follows its descriptor.
  return Info && (U.getOperandNo() == Info->RsrcArg ||
                  (Info->IsImage && U.getOperandNo() == Info->RsrcArg + 1u));
}

/// Return true if \p Arg is used as a descriptor, here or in a callee.
static bool isDescriptor(const Argument &Arg) {
  SmallSetVector<const Argument *, 4> Copies;
  Copies.insert(&Arg);
  for (unsigned Idx = 0; Idx != Copies.size(); ++Idx) {
    for (const Use &U : Copies[Idx]->uses()) {
      if (isDescriptorUse(U))
        return true;
      const auto *Call = dyn_cast<CallInst>(U.getUser());
      const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      if (Callee && Callee->hasLocalLinkage() &&
          U.getOperandNo() < Callee->arg_size())
        Copies.insert(Callee->getArg(U.getOperandNo()));
    }
  }
  return false;
}

static bool isFirstLaneRead(const User *U) {
  const auto *II = dyn_cast<IntrinsicInst>(U);
  return II && II->getIntrinsicID() == Intrinsic::amdgcn_readfirstlane;
}

static bool isCandidateArg(const Argument &Arg) {
  if (Arg.hasInRegAttr() || Arg.hasPointeeInMemoryValueAttr() ||
      all_of(Arg.users(), isFirstLaneRead))
    return false;
  Type *Ty = Arg.getType();
  if (Ty->isPointerTy())
    return Ty->getPointerAddressSpace() == AMDGPUAS::CONSTANT_ADDRESS;
  // Argument promotion passes a descriptor instead of its address.
  return Ty->isVectorTy() && isDescriptor(Arg);
}

/// Return true if all calls of \p F are known, and it has something to gain.
static bool isCandidate(const Function &F) {
  return F.hasLocalLinkage() && !F.hasOptNone() && !F.use_empty() &&
         any_of(F.args(), isCandidateArg) &&
         all_of(F.uses(), [&](const Use &U) {
           const auto *Call = dyn_cast<CallInst>(U.getUser());
           return Call && Call->isCallee(&U) && Call->getCalledFunction() == &F;
         });
}

/// Return true if \p F runs with the lanes that IR shows, and a convergent call
/// without a token may be added to it.
static bool hasPlainConvergence(const Function &F) {
  return !AMDGPU::mayEnableInactiveLanes(F) &&
         none_of(instructions(F), IsaPred<ConvergenceControlInst>);
}

static SmallVector<Argument *> findUniformArgs(Function &F,
                                               FunctionAnalysisManager &FAM) {
  if (!hasPlainConvergence(F))
    return {};

  SmallVector<Argument *> Args(
      make_pointer_range(make_filter_range(F.args(), isCandidateArg)));
  DenseMap<Function *, AMDGPU::StrictUniformity> Callers;
  for (User *U : F.users()) {
    auto *Call = cast<CallInst>(U);
    Function &Caller = *Call->getFunction();
    bool MayHoldConvergentCall =
        Caller.isConvergent() ||
        AMDGPU::isEntryFunctionCC(Caller.getCallingConv());
    if (Args.empty() || !MayHoldConvergentCall)
      return {};

    auto [Entry, IsNew] = Callers.try_emplace(
        &Caller, Caller, FAM.getResult<UniformityInfoAnalysis>(Caller),
        FAM.getResult<DominatorTreeAnalysis>(Caller));
    if (IsNew && !hasPlainConvergence(Caller))
      return {};
    const AMDGPU::StrictUniformity &SU = Entry->second;
    erase_if(Args, [&](const Argument *Arg) {
      return !SU.isUniform(Call->getArgOperandUse(Arg->getArgNo()));
    });
  }
  return Args;
}

static void readFromFirstLane(Function &F, ArrayRef<Argument *> Args) {
  BasicBlock &Entry = F.getEntryBlock();
  IRBuilder<> B(&Entry, Entry.getFirstNonPHIOrDbgOrAlloca());
  for (Argument *Arg : Args) {
    // Unlike readanylane, this is also right for an undef argument.
    Value *Read =
        B.CreateIntrinsic(Arg->getType(), Intrinsic::amdgcn_readfirstlane, Arg);
    Arg->replaceUsesWithIf(Read, [&](Use &U) { return U.getUser() != Read; });
  }

  F.setConvergent();
  F.removeFnAttr(Attribute::Speculatable);
  for (User *U : F.users()) {
    cast<CallInst>(U)->setConvergent();
    cast<CallInst>(U)->removeFnAttr(Attribute::Speculatable);
  }
  NumWaveUniformArgs += Args.size();
}

PreservedAnalyses
AMDGPUPropagateUniformArgsPass::run(Module &M, ModuleAnalysisManager &AM) {
  if (!M.getTargetTriple().isAMDGCN() || none_of(M, isCandidate))
    return PreservedAnalyses::all();

  SmallVector<Function *> BottomUp;
  CallGraph &CG = AM.getResult<CallGraphAnalysis>(M);
  for (auto SCC = scc_begin(&CG); !SCC.isAtEnd(); ++SCC) {
    for (CallGraphNode *Node : *SCC) {
      if (Function *F = Node->getFunction(); F && isCandidate(*F))
        BottomUp.push_back(F);
    }
  }

  // Callers go first, so that a value stays uniform down a chain of calls.
  auto &FAM = AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  bool Changed = false;
  for (Function *F : reverse(BottomUp)) {
    SmallVector<Argument *> Args = findUniformArgs(*F, FAM);
    if (Args.empty())
      continue;
    readFromFirstLane(*F, Args);
    FAM.invalidate(*F, PreservedAnalyses::none());
    Changed = true;
  }
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

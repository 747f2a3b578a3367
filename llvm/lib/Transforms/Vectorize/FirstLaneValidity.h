//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The loop vectorizer evaluates some values for the first lane alone, and lets
/// that lane stand for the others: the base of a consecutive or interleaved
/// access, a uniform address, the scalar argument of a vector call. SCEV proves
/// how the lanes relate, but it describes the iterations that execute the
/// value. When the first lane is masked off, that lane holds a quotient by the
/// safe divisor, an arbitrary input of a blend, or poison.
///
/// This analysis repairs such values, so that they are what SCEV describes even
/// in a lane that is masked off:
///  - A division runs in all lanes, with a guard that looks at its operands and
///    not at a mask. A lane that executes it has operands that the guard lets
///    pass.
///  - What computes a scalar argument loses its poison-generating flags, as
///    what computes a consecutive address does.
///  - So does the address of a conditional load that runs without its mask.
///
/// It also says which values are still not valid in the first lane.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TRANSFORMS_VECTORIZE_FIRSTLANEVALIDITY_H
#define LLVM_LIB_TRANSFORMS_VECTORIZE_FIRSTLANEVALIDITY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/TypeSize.h"
#include <optional>

namespace llvm {

class CallInst;
class Instruction;
class InterleavedAccessInfo;
class LoadInst;
class Loop;
class LoopVectorizationLegality;
class ScalarEvolution;
class TargetLibraryInfo;
class VPlan;
class Value;
struct VFInfo;

class FirstLaneValidity {
  const Loop &TheLoop;
  const LoopVectorizationLegality &Legal;
  ScalarEvolution &SE;
  const TargetLibraryInfo *TLI;

  /// The divisions that are guarded by their operands, and not by a mask.
  SmallPtrSet<const Instruction *, 4> Guarded;

  /// The instructions that lose their poison-generating flags.
  SmallPtrSet<const Instruction *, 4> Unflagged;

  /// The loads from dereferenceable memory whose address may be poison in a
  /// lane that is masked off.
  SmallPtrSet<const Instruction *, 4> MaskedLoads;

  /// Return the instructions of one iteration that \p V is computed from.
  SmallVector<Instruction *> getSlice(Value *V) const;

  /// Return the arguments of \p Call that its vector intrinsic, or one of
  /// \p Variants, takes as scalars.
  SmallVector<Value *> getScalarArguments(CallInst &Call,
                                          ArrayRef<VFInfo> Variants) const;

  /// Return true if the result of \p I in a lane depends on that lane's mask.
  /// That includes the mask of a folded tail if \p FoldTail is set.
  bool dependsOnMask(Instruction &I, bool FoldTail) const;

  /// Return true if \p I may be poison although its operands are not.
  bool mayCreatePoison(Instruction &I, bool KeepsFlags) const;

  /// Return true if \p V may be poison in only some of \p VF lanes, or of any
  /// number of lanes if there is no \p VF.
  bool mayBePoisonInSomeLanes(Value *V, bool KeepsFlags,
                              std::optional<ElementCount> VF = {}) const;

  /// Return true if \p Ptr is defined outside the loop, or if every iteration
  /// accesses it.
  bool isAlwaysValid(Value *Ptr) const;

  bool isMaskIndependent(Value *V, bool FoldTail = false) const;
  void guardDivisions(Value *V, bool FoldTail = false);
  void dropFlags(Value *V);
  void repairArgument(Value *Arg);
  void repairSpeculatedLoad(LoadInst &Load);

public:
  FirstLaneValidity(const Loop &TheLoop, const LoopVectorizationLegality &Legal,
                    ScalarEvolution &SE, const TargetLibraryInfo *TLI)
      : TheLoop(TheLoop), Legal(Legal), SE(SE), TLI(TLI) {}

  /// Choose the instructions to repair. This precedes every widening decision.
  /// \p IsWideIfValid says whether an access is consecutive and can be masked.
  void collectRepairs(const InterleavedAccessInfo &IAI,
                      function_ref<bool(Instruction &)> IsWideIfValid);

  /// Choose those that a folded tail needs as well.
  void collectTailRepairs();

  /// Choose those for the conditional loads that would run without a mask. No
  /// load does if the tail is folded.
  void collectSpeculationRepairs();

  /// Return true if \p I is a load that cannot run without its mask, although
  /// its memory is dereferenceable in every iteration.
  bool keepsMask(const Instruction *I) const { return MaskedLoads.contains(I); }

  /// Return true if \p I is a division that needs no mask once applyRepairs has
  /// run.
  bool isGuarded(const Instruction *I) const { return Guarded.contains(I); }

  /// Make the repairs in \p Plan, whose recipes are not widened yet.
  void applyRepairs(VPlan &Plan) const;

  /// Return true if the address of \p Access may be taken from the first lane,
  /// once the flags that could make it poison are dropped.
  bool hasValidAddress(Instruction &Access) const;

  /// Return true if the address of \p Access, which is the same in the active
  /// ones among \p VF lanes, may be taken from the first with its flags kept.
  bool hasValidUniformAddress(Instruction &Access,
                              std::optional<ElementCount> VF) const;

  /// Return true if the arguments of \p Call that its vector intrinsic, or one
  /// of \p Variants, takes as scalars may come from the first lane.
  bool hasValidArguments(CallInst &Call, ArrayRef<VFInfo> Variants) const;

  /// Return true if \p V is invariant, the lanes past the trip count included.
  bool isInvariantInTail(Value *V) const;
};

} // namespace llvm

#endif // LLVM_LIB_TRANSFORMS_VECTORIZE_FIRSTLANEVALIDITY_H

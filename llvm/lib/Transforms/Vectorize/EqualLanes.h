//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the instructions of a loop that give the same value in all lanes of a
/// vector, and chooses those that are cheaper computed once and broadcast. In
///
///   for (i = 0; i < n; i++) o[i] = x[i] * expf(s[i / 16]);
///
/// these are the load of s, its conversion and the call, for a VF up to 16.
///
/// Equal lanes start at a root, for which SCEV has the proof: a load whose
/// address changes only from one vector to the next. They pass through whatever
/// runs without a mask and has no side effect, because that maps equal operands
/// to equal results. Phis and masked operations end the chain.
///
/// A quotient such as i / 16 is a root too, if it is valid in every lane.
///
/// A load from equal addresses continues the chain: its lanes would all read
/// one address at the same moment.
///
/// So does one that needs a mask, which is done once if any lane is active.
/// Only active lanes use its result, or anything that is computed from that.
///
/// The lanes are equal within one vector. Unrolled parts may differ.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TRANSFORMS_VECTORIZE_EQUALLANES_H
#define LLVM_LIB_TRANSFORMS_VECTORIZE_EQUALLANES_H

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/TargetTransformInfo.h"

namespace llvm {

class FirstLaneValidity;
class LoopVectorizationLegality;

class EqualLanes {
public:
  using InstructionSet = SmallSetVector<Instruction *, 8>;

  /// Analyze \p TheLoop for \p VF. \p NeedsMask tells the instructions that
  /// cannot run in a lane that is masked off.
  EqualLanes(const Loop &TheLoop, const LoopVectorizationLegality &Legal,
             const FirstLaneValidity &FirstLane, const TargetTransformInfo &TTI,
             TTI::TargetCostKind CostKind, ElementCount VF,
             function_ref<bool(Instruction *)> NeedsMask);

  /// Return the instructions to compute once for each vector.
  const InstructionSet &getComputedOnce() const { return ComputedOnce; }

  /// Return true if some of those compute a value for a block of iterations,
  /// which a narrower vector would have to compute again.
  bool sharesWorkOfBlock() const { return SharesWorkOfBlock; }

private:
  /// Why the lanes of an instruction are equal.
  enum class Reason {
    Invariant, ///< It depends on no induction.
    Root,      ///< SCEV says so.
    Derived    ///< Its operands are equal, and not all invariant.
  };

  const Loop &TheLoop;
  const LoopVectorizationLegality &Legal;
  const FirstLaneValidity &FirstLane;
  const TargetTransformInfo &TTI;
  TTI::TargetCostKind CostKind;
  ElementCount VF;

  MapVector<Instruction *, Reason> Equal;
  SmallPtrSet<Instruction *, 4> MaskedLoads;
  InstructionSet ComputedOnce;
  bool SharesWorkOfBlock = false;

  bool isRoot(Instruction &I) const;
  std::optional<Reason> findReason(Instruction &I) const;
  void findEqual(function_ref<bool(Instruction *)> NeedsMask);

  /// Return true if \p I has a user that would want it as a vector.
  bool needsBroadcast(Instruction &I) const;
  bool isCheaperOnce(ArrayRef<Instruction *> Group) const;
  void computeOnce(ArrayRef<Instruction *> Group);
};

} // namespace llvm

#endif // LLVM_LIB_TRANSFORMS_VECTORIZE_EQUALLANES_H

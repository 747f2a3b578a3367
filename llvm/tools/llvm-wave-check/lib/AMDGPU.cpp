//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMDGPU.h"
#include "AddressMap.h"
#include "Buffers.h"
#include "CrossLane.h"
#include "Matrix.h"
#include "Memory.h"
#include "Operation.h"
#include "TargetArithmetic.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::wavecheck;

/// Intrinsics that describe the launch and the address spaces.
static bool executeQuery(const Operation &Op, const WaveState &State) {
  auto Give = [&](function_ref<uint64_t(unsigned)> Compute) {
    for (unsigned Lane : Op.Active)
      Op.Result[Lane][0] = APInt(64, Compute(Lane)).zextOrTrunc(Op.width());
    return true;
  };
  auto GiveAll = [&](uint64_t N) { return Give([&](unsigned) { return N; }); };
  auto GiveItemId = [&](unsigned Dimension) {
    return Give([&](unsigned Lane) {
      return State.Place.workItemId(Lane, State.Target.Size)[Dimension];
    });
  };
  auto IsIn = [&](Region Wanted) {
    Op.map([&](const APInt &Pointer, const APInt &, const APInt &) {
      return APInt(1, regionOf(Pointer.getZExtValue()) == Wanted);
    });
    return true;
  };

  switch (Op.intrinsic()) {
  case Intrinsic::amdgcn_workitem_id_x:
    return GiveItemId(0);
  case Intrinsic::amdgcn_workitem_id_y:
    return GiveItemId(1);
  case Intrinsic::amdgcn_workitem_id_z:
    return GiveItemId(2);
  case Intrinsic::amdgcn_workgroup_id_x:
    return GiveAll(State.Place.GroupId[0]);
  case Intrinsic::amdgcn_workgroup_id_y:
    return GiveAll(State.Place.GroupId[1]);
  case Intrinsic::amdgcn_workgroup_id_z:
    return GiveAll(State.Place.GroupId[2]);
  case Intrinsic::amdgcn_wave_id:
    return GiveAll(State.Place.Index);
  case Intrinsic::amdgcn_kernarg_segment_ptr:
    return GiveAll(regionStart(KernargRegion));
  case Intrinsic::amdgcn_dispatch_ptr:
    return GiveAll(regionStart(DispatchRegion));
  case Intrinsic::amdgcn_implicitarg_ptr:
    return GiveAll(ImplicitArgAddress);
  case Intrinsic::amdgcn_is_shared:
    return IsIn(LocalRegion);
  case Intrinsic::amdgcn_is_private:
    return IsIn(PrivateRegion);
  default:
    return false;
  }
}

/// Intrinsics that stop lanes, or decide when a wave runs.
static bool executeControl(const Operation &Op, WaveState &State, Memory &Mem) {
  switch (Intrinsic::ID ID = Op.intrinsic()) {
  case Intrinsic::amdgcn_s_barrier:
    State.Awaited = ++State.Signalled;
    State.Yields = true;
    return true;
  case Intrinsic::amdgcn_s_barrier_signal:
  case Intrinsic::amdgcn_s_barrier_wait:
    // The others are named barriers, and those of a cluster or a trap handler.
    if (!Op.in(0, Op.Active.front()).Bits.isAllOnes())
      return false;
    ++(ID == Intrinsic::amdgcn_s_barrier_wait ? State.Awaited
                                              : State.Signalled);
    if (State.Signalled - State.Awaited > 1)
      Op.Status.undefined("a wave does not signal and wait in turn");
    State.Yields = true;
    return true;
  case Intrinsic::amdgcn_wave_barrier:
    Mem.races().orderLanes();
    return true;
  case Intrinsic::amdgcn_s_sleep:
    State.Yields = true;
    return true;
  case Intrinsic::amdgcn_kill:
    for (unsigned Lane : Op.Active)
      if (Op.Status.relyOn(Op.in(0, Lane), "the condition of a kill") &&
          Op.in(0, Lane).Bits.isZero())
        State.Killed.insert(Lane);
    return true;
  case Intrinsic::amdgcn_unreachable:
    Op.Status.undefined("the function reaches unreachable");
    return true;
  case Intrinsic::amdgcn_iglp_opt:
  case Intrinsic::amdgcn_s_setprio:
  case Intrinsic::amdgcn_s_waitcnt:
  case Intrinsic::amdgcn_sched_barrier:
  case Intrinsic::amdgcn_sched_group_barrier:
    return true;
  default:
    return false;
  }
}

bool wavecheck::executeAMDGPU(const Operation &Op, WaveState &State,
                              Memory &Mem) {
  if (executeCrossLane(Op, State.Target))
    return true;
  if (executeTargetArithmetic(Op, State.Target))
    return true;
  if (executeBufferAccess(Op, Mem))
    return true;
  if (executeMatrix(Op, State.Target))
    return true;
  return executeQuery(Op, State) || executeControl(Op, State, Mem);
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXUniformityRules.h"
#include "NVPTXSubtarget.h"
#include "NVVMProperties.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;

/// Registers that describe the block, the cluster, the grid or the device.
/// %warpid and %smid are volatile, and so are left out.
static bool isSharedByBlock(Intrinsic::ID IID) {
  switch (IID) {
  case Intrinsic::nvvm_read_ptx_sreg_ctaid_x:
  case Intrinsic::nvvm_read_ptx_sreg_ctaid_y:
  case Intrinsic::nvvm_read_ptx_sreg_ctaid_z:
  case Intrinsic::nvvm_read_ptx_sreg_nctaid_x:
  case Intrinsic::nvvm_read_ptx_sreg_nctaid_y:
  case Intrinsic::nvvm_read_ptx_sreg_nctaid_z:
  case Intrinsic::nvvm_read_ptx_sreg_ntid_x:
  case Intrinsic::nvvm_read_ptx_sreg_ntid_y:
  case Intrinsic::nvvm_read_ptx_sreg_ntid_z:
  case Intrinsic::nvvm_read_ptx_sreg_clusterid_x:
  case Intrinsic::nvvm_read_ptx_sreg_clusterid_y:
  case Intrinsic::nvvm_read_ptx_sreg_clusterid_z:
  case Intrinsic::nvvm_read_ptx_sreg_nclusterid_x:
  case Intrinsic::nvvm_read_ptx_sreg_nclusterid_y:
  case Intrinsic::nvvm_read_ptx_sreg_nclusterid_z:
  case Intrinsic::nvvm_read_ptx_sreg_cluster_ctaid_x:
  case Intrinsic::nvvm_read_ptx_sreg_cluster_ctaid_y:
  case Intrinsic::nvvm_read_ptx_sreg_cluster_ctaid_z:
  case Intrinsic::nvvm_read_ptx_sreg_cluster_nctaid_x:
  case Intrinsic::nvvm_read_ptx_sreg_cluster_nctaid_y:
  case Intrinsic::nvvm_read_ptx_sreg_cluster_nctaid_z:
  case Intrinsic::nvvm_read_ptx_sreg_cluster_ctarank:
  case Intrinsic::nvvm_read_ptx_sreg_cluster_nctarank:
  case Intrinsic::nvvm_read_ptx_sreg_gridid:
  case Intrinsic::nvvm_read_ptx_sreg_warpsize:
  case Intrinsic::nvvm_read_ptx_sreg_nsmid:
  case Intrinsic::nvvm_read_ptx_sreg_nwarpid:
  case Intrinsic::nvvm_is_explicit_cluster:
    return true;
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
  case Intrinsic::nvvm_bmsk_clamp:
  case Intrinsic::nvvm_bmsk_wrap:
  case Intrinsic::nvvm_cos_approx_f:
  case Intrinsic::nvvm_cos_approx_ftz_f:
  case Intrinsic::nvvm_div_approx_f:
  case Intrinsic::nvvm_div_approx_ftz_f:
  case Intrinsic::nvvm_div_full:
  case Intrinsic::nvvm_div_full_ftz:
  case Intrinsic::nvvm_ex2_approx:
  case Intrinsic::nvvm_ex2_approx_ftz:
  case Intrinsic::nvvm_fabs:
  case Intrinsic::nvvm_fabs_ftz:
  case Intrinsic::nvvm_flo_s:
  case Intrinsic::nvvm_flo_u:
  case Intrinsic::nvvm_fns:
  case Intrinsic::nvvm_lg2_approx_f:
  case Intrinsic::nvvm_lg2_approx_ftz_f:
  case Intrinsic::nvvm_mul24_i:
  case Intrinsic::nvvm_mul24_ui:
  case Intrinsic::nvvm_mulhi_i:
  case Intrinsic::nvvm_mulhi_ll:
  case Intrinsic::nvvm_mulhi_ui:
  case Intrinsic::nvvm_mulhi_ull:
  case Intrinsic::nvvm_prmt:
  case Intrinsic::nvvm_rcp_approx_ftz_d:
  case Intrinsic::nvvm_rcp_approx_ftz_f:
  case Intrinsic::nvvm_rsqrt_approx_d:
  case Intrinsic::nvvm_rsqrt_approx_f:
  case Intrinsic::nvvm_rsqrt_approx_ftz_f:
  case Intrinsic::nvvm_sad_i:
  case Intrinsic::nvvm_sad_ui:
  case Intrinsic::nvvm_saturate_f:
  case Intrinsic::nvvm_saturate_ftz_f:
  case Intrinsic::nvvm_sin_approx_f:
  case Intrinsic::nvvm_sin_approx_ftz_f:
  case Intrinsic::nvvm_sqrt_approx_f:
  case Intrinsic::nvvm_sqrt_approx_ftz_f:
  case Intrinsic::nvvm_sqrt_f:
    return true;
  default:
    return isTriviallyVectorizable(IID);
  }
}

/// The arguments that must be uniform for the result of a warp-level operation
/// to be, or none if there is no such rule. The first is the member mask, as
/// threads that execute together may name different groups.
static SmallVector<unsigned, 2> getDecidingArgs(const IntrinsicInst &II) {
  switch (II.getIntrinsicID()) {
  case Intrinsic::nvvm_vote_all_sync:
  case Intrinsic::nvvm_vote_any_sync:
  case Intrinsic::nvvm_vote_uni_sync:
  case Intrinsic::nvvm_vote_ballot_sync:
    return {0};
  case Intrinsic::nvvm_redux_sync_add:
  case Intrinsic::nvvm_redux_sync_and:
  case Intrinsic::nvvm_redux_sync_or:
  case Intrinsic::nvvm_redux_sync_xor:
  case Intrinsic::nvvm_redux_sync_min:
  case Intrinsic::nvvm_redux_sync_max:
  case Intrinsic::nvvm_redux_sync_umin:
  case Intrinsic::nvvm_redux_sync_umax:
  case Intrinsic::nvvm_redux_sync_fmin:
  case Intrinsic::nvvm_redux_sync_fmin_NaN:
  case Intrinsic::nvvm_redux_sync_fmin_abs:
  case Intrinsic::nvvm_redux_sync_fmin_abs_NaN:
  case Intrinsic::nvvm_redux_sync_fmax:
  case Intrinsic::nvvm_redux_sync_fmax_NaN:
  case Intrinsic::nvvm_redux_sync_fmax_abs:
  case Intrinsic::nvvm_redux_sync_fmax_abs_NaN:
    return {1};
  case Intrinsic::nvvm_shfl_sync_idx_i32:
  case Intrinsic::nvvm_shfl_sync_idx_i32p:
  case Intrinsic::nvvm_shfl_sync_idx_f32:
  case Intrinsic::nvvm_shfl_sync_idx_f32p: {
    // With segments each has its own source. With a lower clamp, a thread whose
    // source is past it reads itself. A source that is no member is undefined.
    const auto *Mask = dyn_cast<ConstantInt>(II.getArgOperand(0));
    const auto *Source = dyn_cast<ConstantInt>(II.getArgOperand(2));
    bool IsMember =
        Mask && (Mask->isMinusOne() ||
                 (Source && Mask->getValue()[Source->getZExtValue() % 32]));
    const auto *C = dyn_cast<ConstantInt>(II.getArgOperand(3));
    if (IsMember && C && (C->getZExtValue() & 0x1f1f) == 0x1f)
      return {0, 2};
    return {};
  }
  default:
    return {};
  }
}

/// From sm_70 on, a thread meets the others of its mask in whichever operation
/// of the same kind they have reached. Return true if that can only be \p II,
/// as all threads have been through the same ones, with the same mask.
static bool meetsAtSameCall(const IntrinsicInst &II, const Value *Mask) {
  const BasicBlock &BB = *II.getParent();
  if (!BB.isEntryBlock() || !isKernelFunction(*BB.getParent()))
    return false;

  constexpr unsigned MaxInstructions = 256;
  for (auto [Idx, I] : enumerate(make_range(BB.begin(), II.getIterator()))) {
    if (Idx == MaxInstructions)
      return false;
    const auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || !Call->isConvergent())
      continue;
    const auto *Earlier = dyn_cast<IntrinsicInst>(Call);
    if (!Earlier)
      return false;
    SmallVector<unsigned, 2> Args = getDecidingArgs(*Earlier);
    if (Args.empty() ? Earlier->getIntrinsicID() == II.getIntrinsicID()
                     : Earlier->getArgOperand(Args.front()) != Mask)
      return false;
  }
  return true;
}

ValueUniformity NVPTX::getIntrinsicUniformity(const IntrinsicInst &II,
                                              const NVPTXSubtarget &ST) {
  if (isSharedByBlock(II.getIntrinsicID()))
    return ValueUniformity::AlwaysUniform;
  if (isLaneIndependent(II.getIntrinsicID()))
    return ValueUniformity::Default;
  SmallVector<unsigned, 2> Args = getDecidingArgs(II);
  if (!Args.empty() && (ST.getSmVersion() < 70 ||
                        meetsAtSameCall(II, II.getArgOperand(Args.front()))))
    return ValueUniformity::Custom;
  return ValueUniformity::NeverUniform;
}

bool NVPTX::isIntrinsicUniform(const IntrinsicInst &II,
                               const SmallBitVector &UniformArgs) {
  return all_of(getDecidingArgs(II),
                [&](unsigned Arg) { return UniformArgs[Arg]; });
}

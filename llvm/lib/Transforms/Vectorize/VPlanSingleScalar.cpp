//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The one place where a recipe becomes a single-scalar VPInstruction, and the
/// cost and code of those that copy an instruction of the original loop. Only
/// the copies that replicateByVF makes for each lane get the bit elsewhere.
///
/// The cost model and the narrowing transforms record that one lane is enough
/// with a single-scalar VPReplicateRecipe. It is converted once the plan has
/// its replicate regions, because only replicate recipes can sink into those.
/// A VPInstruction that a transform has made gets the bit when only its first
/// lane is used, so the conversion is repeated as the chosen plan is lowered.
///
/// These remain VPReplicateRecipes:
///  - Recipes in a replicate region, which run once for each active lane.
///  - Loads, stores, allocas and calls with side effects. Their alignment,
///    ordering and effects are read from the instruction, and the transforms
///    that move them look for replicate recipes. A load that is done once
///    under a mask has an opcode of its own, which they leave in place.
///  - Calls other than to intrinsics, or with bundles, and operations on
///    aggregates, whose meaning is not all in an opcode and its operands.
///
//===----------------------------------------------------------------------===//

#include "VPlan.h"
#include "VPlanCFG.h"
#include "VPlanHelpers.h"
#include "VPlanTransforms.h"
#include "VPlanUtils.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

/// Returns true if a VPInstruction can do all that \p I does.
static bool hasVPInstructionForm(const Instruction &I) {
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return !Call->mayReadOrWriteMemory() && !Call->mayHaveSideEffects() &&
           !Call->hasOperandBundles() && !Call->getType()->isVoidTy() &&
           !Call->getType()->isStructTy();
  return isa<BinaryOperator, CastInst, CmpInst, FreezeInst, GetElementPtrInst,
             SelectInst, UnaryOperator>(I);
}

static void convertReplicate(VPReplicateRecipe &Rep) {
  // A replicate recipe emits a copy of its instruction, so it has the location
  // and all the metadata of that unless it has its own.
  Instruction &I = *Rep.getUnderlyingInstr();
  DebugLoc DL = Rep.getDebugLoc() ? Rep.getDebugLoc() : I.getDebugLoc();
  VPIRMetadata Metadata = Rep;
  SmallVector<std::pair<unsigned, MDNode *>> Attached;
  I.getAllMetadataOtherThanDebugLoc(Attached);
  for (auto [Kind, Node] : Attached)
    if (!Metadata.getMetadata(Kind))
      Metadata.setMetadata(Kind, Node);

  VPInstruction *New =
      I.isCast()
          ? new VPInstructionWithType(I.getOpcode(), Rep.operands(),
                                      I.getType(), Rep, Metadata, DL)
          : new VPInstruction(I.getOpcode(), Rep.operands(), Rep, Metadata, DL);
  New->setSingleScalar(true);
  New->setUnderlyingValue(&I);
  New->insertBefore(&Rep);
  Rep.replaceAllUsesWith(New);
  Rep.eraseFromParent();
}

/// Set the bit of \p VPI if no user reads another lane than the first.
static void narrowToFirstLane(VPInstruction &VPI) {
  if (!VPI.isSingleScalar() && VPInstruction::isLanewise(VPI.getOpcode()) &&
      vputils::onlyFirstLaneUsed(&VPI))
    VPI.setSingleScalar(true);
}

void VPlanTransforms::convertToSingleScalars(VPlan &Plan) {
  for (VPBasicBlock *VPBB : VPBlockUtils::blocksOnly<VPBasicBlock>(
           vp_depth_first_deep(Plan.getEntry()))) {
    // A replicate region runs once for each lane.
    if (VPBB->getParent() && VPBB->getParent()->isReplicator())
      continue;

    for (VPRecipeBase &R : make_early_inc_range(*VPBB)) {
      auto *Rep = dyn_cast<VPReplicateRecipe>(&R);
      if (Rep && Rep->isSingleScalar() && !Rep->isPredicated() &&
          hasVPInstructionForm(*Rep->getUnderlyingInstr()))
        convertReplicate(*Rep);
      else if (auto *VPI = dyn_cast<VPInstruction>(&R))
        narrowToFirstLane(*VPI);
    }
  }
}

/// Create the instruction for \p VPI from the scalar operands \p Ops.
static Instruction *createScalarCopy(const VPInstruction &VPI,
                                     ArrayRef<Value *> Ops) {
  unsigned Opcode = VPI.getOpcode();
  if (Instruction::isCast(Opcode))
    return CastInst::Create(Instruction::CastOps(Opcode), Ops[0],
                            cast<VPInstructionWithType>(VPI).getResultType());
  if (Instruction::isBinaryOp(Opcode))
    return BinaryOperator::Create(Instruction::BinaryOps(Opcode), Ops[0],
                                  Ops[1]);

  switch (Opcode) {
  case Instruction::FNeg:
    return UnaryOperator::CreateFNeg(Ops[0]);
  case Instruction::Freeze:
    return new FreezeInst(Ops[0]);
  case Instruction::FCmp:
  case Instruction::ICmp:
    return CmpInst::Create(Instruction::OtherOps(Opcode), VPI.getPredicate(),
                           Ops[0], Ops[1]);
  case Instruction::Select:
    return SelectInst::Create(Ops[0], Ops[1], Ops[2]);
  case Instruction::GetElementPtr:
    return GetElementPtrInst::Create(
        cast<GetElementPtrInst>(VPI.getUnderlyingInstr())
            ->getSourceElementType(),
        Ops[0], Ops.drop_front());
  case Instruction::Call: {
    auto *Original = cast<CallInst>(VPI.getUnderlyingInstr());
    CallInst *Call =
        CallInst::Create(cast<Function>(Ops.back()), Ops.drop_back());
    Call->setAttributes(Original->getAttributes());
    Call->setCallingConv(Original->getCallingConv());
    Call->setTailCallKind(Original->getTailCallKind());
    return Call;
  }
  default:
    llvm_unreachable("opcode has no scalar copy");
  }
}

void VPInstruction::executeScalarCopy(VPTransformState &State) {
  SmallVector<Value *, 4> Ops;
  for (VPValue *Op : operands())
    Ops.push_back(State.get(Op, VPLane(0)));
  Instruction *Copy = createScalarCopy(*this, Ops);
  applyFlags(*Copy);
  applyMetadata(*Copy);
  if (State.MayBeSkipped.contains(getUnderlyingInstr()))
    Copy->dropUBImplyingAttrsAndMetadata({LLVMContext::MD_fpmath});
  State.set(this, State.Builder.Insert(Copy, Name), VPLane(0));
}

void VPInstructionWithType::executeLoadOnce(VPTransformState &State) {
  IRBuilderBase &Builder = State.Builder;
  auto *Load = cast<LoadInst>(getUnderlyingValue());
  Value *Addr = State.get(getOperand(0), VPLane(0));
  Value *AnyActive = Builder.CreateOrReduce(State.get(getOperand(1)));

  // A masked load of one element is usually expanded to a branch and a scalar
  // load. Not all targets that call it legal can select it, so those get the
  // usual width with the other lanes masked off.
  auto *Ty = VectorType::get(ResultTy, ElementCount::getFixed(1));
  if (State.TTI->isLegalMaskedLoad(Ty, Load->getAlign(),
                                   Load->getPointerAddressSpace()))
    Ty = VectorType::get(ResultTy, State.VF);
  Value *Mask = Builder.CreateInsertElement(
      ConstantInt::getFalse(Ty->getWithNewType(Builder.getInt1Ty())), AnyActive,
      uint64_t(0));
  CallInst *Loaded = Builder.CreateMaskedLoad(Ty, Addr, Load->getAlign(), Mask);
  applyMetadata(*Loaded);
  State.set(this, Builder.CreateExtractElement(Loaded, uint64_t(0)), VPLane(0));
}

InstructionCost VPInstruction::computeScalarCopyCost(ElementCount VF,
                                                     VPCostContext &Ctx) const {
  // Sinking into a replicate region may leave two recipes for an instruction.
  auto *I = cast<Instruction>(getUnderlyingValue());
  Ctx.SkipCostComputation.insert(I);

  switch (Opcode) {
  case Instruction::GetElementPtr:
    // An address is costed with the access that uses it.
    return 0;
  case Instruction::Call:
    return getCostForSingleScalarCall(Ctx);
  case Instruction::BitCast:
  case Instruction::FNeg:
  case Instruction::Freeze:
  case Instruction::Select:
    return Ctx.getLegacyCost(I, VF);
  default:
    return getCostForRecipeWithOpcode(Opcode, ElementCount::getFixed(1), Ctx);
  }
}

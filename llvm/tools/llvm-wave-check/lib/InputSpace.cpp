//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "InputSpace.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include <climits>

using namespace llvm;
using namespace llvm::wavecheck;

bool wavecheck::isKernel(const Function &F) {
  return F.getCallingConv() == CallingConv::AMDGPU_KERNEL ||
         F.getCallingConv() == CallingConv::SPIR_KERNEL;
}

/// Leaves \p Values alone if the attribute is absent.
static Error parsePositiveList(const Function &F, StringRef Name,
                               ArrayRef<unsigned *> Values) {
  if (!F.hasFnAttribute(Name))
    return Error::success();
  StringRef Rest = F.getFnAttribute(Name).getValueAsString();
  for (unsigned *Value : Values) {
    auto [First, Others] = Rest.split(',');
    if (First.trim().getAsInteger(0, *Value) || !*Value)
      return createStringError("invalid \"" + Name + "\"");
    Rest = Others;
  }
  return Error::success();
}

static SmallVector<const Function *> findFunctions(const Function &Root) {
  SetVector<const Function *, SmallVector<const Function *>> Functions;
  Functions.insert(&Root);
  for (unsigned Next = 0; Next != Functions.size(); ++Next)
    for (const Instruction &I : instructions(Functions[Next]))
      for (const Value *Operand : I.operand_values())
        if (const auto *Callee = dyn_cast<Function>(Operand))
          Functions.insert(Callee);
  return Functions.takeVector();
}

static SmallVector<uint64_t>
findThresholds(ArrayRef<const Function *> Functions) {
  SetVector<uint64_t, SmallVector<uint64_t>> Found;
  auto Add = [&](const Value *V) {
    if (const auto *C = dyn_cast<ConstantInt>(V))
      Found.insert(C->getValue().sextOrTrunc(64).getZExtValue());
  };
  Found.insert(0);
  for (const Function *F : Functions) {
    for (const Instruction &I : instructions(F)) {
      if (isa<ICmpInst>(I))
        for_each(I.operand_values(), Add);
      if (const auto *Switch = dyn_cast<SwitchInst>(&I))
        for (const auto &Case : Switch->cases())
          Add(Case.getCaseValue());
    }
  }
  return Found.takeVector();
}

/// Return a shape with the lengths that the optimizer found assumed in \p F.
/// The first of the others is as large as it can be.
static std::optional<Dim3> findAssumedGroupSize(const Function &F,
                                                unsigned MaxItems) {
  StringRef Rest =
      F.getFnAttribute("amdgpu-assumed-work-group-size").getValueAsString();
  Dim3 Size;
  for (unsigned &Length : Size) {
    if (Rest.consumeInteger(10, Length))
      return std::nullopt;
    Rest.consume_front(",");
    MaxItems /= std::max(Length, 1u);
  }
  for (unsigned &Length : Size)
    if (!Length)
      Length = std::exchange(MaxItems, 1);
  return Size;
}

Expected<InputSpace> InputSpace::create(const Function &F, WaveTarget Target,
                                        std::optional<Dim3> GroupSize) {
  uint64_t Bytes = 0;
  for (const Argument &A : F.args()) {
    std::optional<FieldList> Fields = flatten(A.getType(), F.getDataLayout());
    if (!Fields)
      return createStringError("unsupported type of argument " +
                               Twine(A.getArgNo()));
    Bytes += WaveValue(*Fields).bytesPerLane() * Target.Size;
    if (Bytes > MaxValueBytes)
      return createStringError("unsupported arguments of more than " +
                               Twine(MaxValueBytes >> 20) + " MiB");
  }

  InputSpace Space;
  Space.F = &F;
  Space.Target = Target;
  Space.AllowsPartialGroups =
      isKernel(F) && !F.hasFnAttribute("uniform-work-group-size");
  Space.Functions = findFunctions(F);
  Space.Thresholds = findThresholds(Space.Functions);
  Dim3 &Groups = Space.MaxGroups = {UINT_MAX, UINT_MAX, UINT_MAX};
  if (Error E = parsePositiveList(F, "amdgpu-max-num-workgroups",
                                  {&Groups[0], &Groups[1], &Groups[2]}))
    return std::move(E);
  if (is_contained({CallingConv::AMDGPU_VS, CallingConv::AMDGPU_LS,
                    CallingConv::AMDGPU_HS, CallingConv::AMDGPU_ES,
                    CallingConv::AMDGPU_GS, CallingConv::AMDGPU_PS},
                   F.getCallingConv()))
    Space.MaxItems = Target.Size;
  if (Error E = parsePositiveList(F, "amdgpu-flat-work-group-size",
                                  {&Space.MinItems, &Space.MaxItems}))
    return std::move(E);
  if (Space.MinItems > Space.MaxItems || Space.MaxItems > MaxGroupSize)
    return createStringError("invalid \"amdgpu-flat-work-group-size\"");

  if (!GroupSize)
    GroupSize = findAssumedGroupSize(F, Space.MaxItems);
  if (const MDNode *Required = F.getMetadata("reqd_work_group_size")) {
    GroupSize = Dim3{};
    for (unsigned D = 0; D != 3 && Required->getNumOperands() == 3; ++D)
      if (auto *C = mdconst::dyn_extract_or_null<ConstantInt>(
              Required->getOperand(D)))
        (*GroupSize)[D] = C->getLimitedValue(UINT_MAX);
  }
  if (GroupSize) {
    auto [X, Y, Z] = *GroupSize;
    unsigned Items = volumeOf(*GroupSize);
    if (Items < Space.MinItems || Items > Space.MaxItems)
      return createStringError(
          "a work-group of %ux%ux%u does not have %u to %u work-items", X, Y, Z,
          Space.MinItems, Space.MaxItems);
  }
  Space.FixedGroupSize = GroupSize;
  return Space;
}

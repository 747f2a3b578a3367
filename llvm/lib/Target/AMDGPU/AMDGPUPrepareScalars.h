//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Instruction selection may take a uniform value from any one lane, and branch
/// on it for the whole wave. This pass makes sure that it is right to, and
/// lowers the reads of such values that cannot be selected as they are. It
/// always runs, after the last IR optimization and before the CFG is
/// structurized.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUPREPARESCALARS_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUPREPARESCALARS_H

#include "llvm/IR/PassManager.h"

namespace llvm {
class FunctionPass;
class PassRegistry;
class TargetMachine;

class AMDGPUPrepareScalarsPass
    : public RequiredPassInfoMixin<AMDGPUPrepareScalarsPass> {
public:
  explicit AMDGPUPrepareScalarsPass(const TargetMachine &TM) : TM(TM) {}
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM);

private:
  const TargetMachine &TM;
};

FunctionPass *createAMDGPUPrepareScalarsLegacyPass();
void initializeAMDGPUPrepareScalarsLegacyPass(PassRegistry &);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUPREPARESCALARS_H

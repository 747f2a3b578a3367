//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A module under test, with its target and LLVM's analysis of it.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_PROGRAM_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_PROGRAM_H

#include "Routine.h"
#include "WaveTarget.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Support/Error.h"
#include "llvm/Target/TargetMachine.h"
#include <memory>

namespace llvm::wavecheck {

class Program {
public:
  /// Reads and verifies a module. As in llc, \p CPU applies to functions that
  /// name no processor, and \p Features to all.
  static Expected<std::unique_ptr<Program>> load(StringRef Path, StringRef CPU,
                                                 StringRef Features);

  StringRef path() const { return M->getModuleIdentifier(); }
  const Module &module() const { return *M; }
  RoutineCache &routines() { return Routines; }
  /// Whether a run has entered \p F, which is when its routine is made.
  bool wasEntered(const Function &F) const { return Routines.count(&F); }

  WaveTarget targetOf(const Function &F) const;
  UniformityInfo &uniformityOf(const Function &F);

private:
  LLVMContext Context;
  std::unique_ptr<Module> M;
  std::unique_ptr<TargetMachine> TM;
  FunctionAnalysisManager Analyses;
  RoutineCache Routines;

  Error setUpTarget(StringRef CPU, StringRef Features);
};

} // namespace llvm::wavecheck

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_PROGRAM_H

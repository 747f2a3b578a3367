//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_UNITTESTS_TOOLS_LLVM_WAVE_CHECK_PARSEDMODULE_H
#define LLVM_UNITTESTS_TOOLS_LLVM_WAVE_CHECK_PARSEDMODULE_H

#include "llvm/ADT/Twine.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/TargetParser/Triple.h"
#include <memory>

namespace llvm::wavecheck {

/// A valid AMDGPU module that defines @f.
class ParsedModule {
  LLVMContext Context;
  std::unique_ptr<Module> M;

public:
  explicit ParsedModule(const Twine &IR) {
    Triple TT("amdgcn-amd-amdhsa");
    SMDiagnostic Problem;
    M = parseAssemblyString(("target datalayout = \"" + TT.computeDataLayout() +
                             "\"\ntarget triple = \"" + TT.str() + "\"\n" + IR)
                                .str(),
                            Problem, Context);
    if (!M)
      Problem.print("test", errs());
    if (!M || verifyModule(*M, &errs()))
      reportFatalUsageError("invalid IR in a test");
  }

  Function &function() const { return *M->getFunction("f"); }
};

} // namespace llvm::wavecheck

#endif // LLVM_UNITTESTS_TOOLS_LLVM_WAVE_CHECK_PARSEDMODULE_H

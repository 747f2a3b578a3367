//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Program.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Target/TargetOptions.h"
#include "llvm/TargetParser/AMDGPUTargetParser.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace llvm::wavecheck;

static Triple tripleOrDefault(StringRef Name) {
  return Triple(Name.empty() ? "amdgcn-amd-amdhsa" : Name);
}

Expected<std::unique_ptr<Program>> Program::load(StringRef Path, StringRef CPU,
                                                 StringRef Features) {
  auto P = std::make_unique<Program>();
  auto Layout = [](StringRef Name, StringRef) -> std::optional<std::string> {
    Triple TT = tripleOrDefault(Name);
    return TT.isAMDGCN() ? std::optional(TT.computeDataLayout()) : std::nullopt;
  };
  std::string Problems;
  raw_string_ostream OS(Problems);
  SMDiagnostic Diagnostic;
  P->M = parseIRFile(Path, Diagnostic, P->Context, ParserCallbacks(Layout));
  if (!P->M) {
    Diagnostic.print(nullptr, OS, /*ShowColors=*/false,
                     /*ShowKindLabel=*/false);
    return createStringError(StringRef(Problems).rtrim());
  }
  // The verifier has rules that depend on the target.
  P->M->setTargetTriple(tripleOrDefault(P->M->getTargetTriple().str()));
  if (verifyModule(*P->M, &OS))
    return createStringError(Path +
                             ": invalid IR: " + StringRef(Problems).rtrim());
  if (Error E = P->setUpTarget(CPU, Features))
    return createStringError(Path + ": " + toString(std::move(E)));

  TargetMachine &TM = *P->TM;
  P->Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  P->Analyses.registerPass([] { return DominatorTreeAnalysis(); });
  P->Analyses.registerPass([] { return CycleAnalysis(); });
  P->Analyses.registerPass([&] { return TM.getTargetIRAnalysis(); });
  P->Analyses.registerPass([] { return UniformityInfoAnalysis(); });
  return std::move(P);
}

/// Whether \p TT names no processor, \p CPU, or its family.
static bool allows(const Triple &TT, StringRef CPU) {
  AMDGPU::GPUKind Kind = AMDGPU::parseArchAMDGCN(CPU);
  if (Kind == AMDGPU::GK_NONE)
    return true;
  Triple::SubArchType Own = AMDGPU::getSubArch(Kind);
  return is_contained({Triple::NoSubArch, Own, AMDGPU::getMajorSubArch(Own)},
                      TT.getSubArch());
}

/// The target would go on with another processor, or exit with the status that
/// means a fault.
static Error checkProcessor(const MCSubtargetInfo &Info, StringRef CPU,
                            StringRef Features) {
  if (!CPU.empty() && !Info.isCPUStringValid(CPU))
    return createStringError("unknown processor '" + CPU + "'");
  if (!allows(Info.getTargetTriple(), CPU))
    return createStringError("'" + CPU + "' is not a processor of '" +
                             Info.getTargetTriple().str() + "'");
  for (StringRef Feature : split(Features, ',')) {
    auto Matches = [&](const SubtargetFeatureKV &Known) {
      return Feature.drop_front() == Known.key();
    };
    if (!Feature.empty() && (!is_contained("+-", Feature.front()) ||
                             none_of(Info.getAllProcessorFeatures(), Matches)))
      return createStringError("unknown feature '" + Feature + "'");
  }
  return Error::success();
}

Error Program::setUpTarget(StringRef CPU, StringRef Features) {
  const Triple &TT = M->getTargetTriple();
  if (!TT.isAMDGCN())
    return createStringError("the target is '" + TT.str() + "', not amdgcn");
  std::string Problem;
  const Target *T = TargetRegistry::lookupTarget(TT, Problem);
  if (!T)
    return createStringError(Problem);
  TM.reset(T->createTargetMachine(TT, "", "", TargetOptions(), std::nullopt));

  const MCSubtargetInfo &Info = TM->getMCSubtargetInfo();
  if (Error E = checkProcessor(Info, CPU, Features))
    return E;
  for (Function &F : *M) {
    if (F.isDeclaration())
      continue;
    StringRef OwnCPU = F.getFnAttribute("target-cpu").getValueAsString();
    StringRef Own = F.getFnAttribute("target-features").getValueAsString();
    if (Error E = checkProcessor(Info, OwnCPU, Own))
      return E;
    if (OwnCPU.empty() && !CPU.empty())
      F.addFnAttr("target-cpu", CPU);
    if (!Features.empty())
      F.addFnAttr("target-features",
                  (Own + (Own.empty() ? "" : ",") + Features).str());
    if (TM->getSubtargetImpl(F)->checkFeatures(
            "+wavefrontsize32,+wavefrontsize64"))
      return createStringError("@" + F.getName() + " has two wave sizes");
  }
  return Error::success();
}

WaveTarget Program::targetOf(const Function &F) const {
  WaveTarget Result;
  const MCSubtargetInfo &Info = *TM->getSubtargetImpl(F);
  if (Info.checkFeatures("+wavefrontsize32"))
    Result.Size = 32;
  Result.HasGFX90AInsts = Info.checkFeatures("+gfx90a-insts");
  Result.HasGFX950Insts = Info.checkFeatures("+gfx950-insts");
  StringRef CPU = Info.getCPU();
  if (!CPU.empty() && !CPU.starts_with("generic"))
    Result.Generation = AMDGPU::getIsaVersion(CPU).Major;
  else if (Result.Size == 32)
    Result.Generation = 10;
  return Result;
}

UniformityInfo &Program::uniformityOf(const Function &F) {
  return Analyses.getResult<UniformityInfoAnalysis>(const_cast<Function &>(F));
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Keeps GVN from using an alias scope beyond the instance that an access is
/// in. Each execution of the scope's declaration starts a new one.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TRANSFORMS_SCALAR_GVNALIASSCOPES_H
#define LLVM_LIB_TRANSFORMS_SCALAR_GVNALIASSCOPES_H

#include "llvm/Analysis/MemoryDependenceAnalysis.h"
#include "llvm/Analysis/ScopedNoAliasAA.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvm {

/// Return true if the walk from \p C to \p Deps entered an earlier instance of
/// one of its alias scopes, about whose accesses the scope says nothing.
inline bool entersEarlierScopeInstance(const CallInst *C,
                                       ArrayRef<NonLocalDepEntry> Deps,
                                       const DominatorTree &DT) {
  auto Decls = ScopedNoAliasAAResult::findScopeDecls(C->getAAMetadata(),
                                                     *C->getFunction());
  return any_of(Decls, [&](const Instruction *Decl) {
    auto EntersFrom = [&](const BasicBlock *BB) {
      return !DT.properlyDominates(Decl->getParent(), BB) &&
             any_of(predecessors(BB), [&](const BasicBlock *Pred) {
               return DT.dominates(Decl->getParent(), Pred);
             });
    };
    return EntersFrom(C->getParent()) ||
           any_of(Deps, [&](const NonLocalDepEntry &Dep) {
             return Dep.getResult().isNonLocal() && EntersFrom(Dep.getBB());
           });
  });
}

/// Return the AA tags of \p Load that hold for a copy at the end of \p BB. If
/// that moves it above the declaration of a scope and into an earlier instance,
/// the scope does not.
inline AAMDNodes getTagsForCopyIn(const BasicBlock *BB, const LoadInst *Load,
                                  const DominatorTree &DT) {
  AAMDNodes Tags = Load->getAAMetadata();
  auto Decls = ScopedNoAliasAAResult::findScopeDecls(Tags, *BB->getParent());
  erase_if(Decls, [&](const Instruction *Decl) {
    const BasicBlock *Passed = Load->getParent();
    while (Passed && Passed != Decl->getParent())
      Passed = Passed->getSinglePredecessor();
    return !Passed || !DT.dominates(Passed, BB);
  });
  return ScopedNoAliasAAResult::dropDeclaredScopes(Tags, Decls);
}

} // namespace llvm

#endif // LLVM_LIB_TRANSFORMS_SCALAR_GVNALIASSCOPES_H

//===- AMDGPUAcquiredWrites.h - Writes of other threads ---------*- C++ -*-===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Finds the loads of an entry function that may have to see what another
/// thread wrote while the dispatch was running. These cannot be scalar loads,
/// since an acquire invalidates only the vector caches.
///
/// Without a data race, such a write is followed by a release in the thread
/// that made it, and the load is preceded by an acquire. The writer is one of:
///
///  - A thread of the same dispatch. It runs the same function, so the write is
///    one of the function's own, though not necessarily on a path to the load.
///  - Any other thread. Then an acquire whose scope is wider than the dispatch
///    is needed. It either precedes the load, or is executed by another thread
///    of the dispatch, which passes the write on with a release.
///
/// So a workgroup barrier alone does not affect memory that the function does
/// not write, or writes only after its last release.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUACQUIREDWRITES_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUACQUIREDWRITES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {

class AAResults;
class Function;
class Instruction;
class LoadInst;
class MemoryLocation;
class MemorySSA;
class NoAliasScopeDeclInst;

namespace AMDGPU {

class AcquiredWrites {
public:
  AcquiredWrites(const Function &F, MemorySSA &MSSA, AAResults &AA);

  /// Return true if \p Load may read a write of another thread.
  bool mayBeReadBy(const LoadInst &Load) const;

private:
  bool mayWrite(const Instruction &I, const MemoryLocation &Loc) const;

  MemorySSA &MSSA;
  AAResults &AA;

  /// The loads that an acquire may precede, mapped to whether that may be one
  /// of WideAcquires.
  DenseMap<const LoadInst *, bool> LoadsAfterAcquire;

  /// The acquires that may synchronize with a thread outside the dispatch.
  SmallVector<const Instruction *> WideAcquires;

  /// Whether a release may follow one of WideAcquires.
  bool ReleasesWideAcquire = false;

  /// The writes that a release may follow.
  SmallVector<const Instruction *> ReleasedWrites;

  /// The alias scopes that hold for only one thread's run of an inlined call.
  SmallVector<const NoAliasScopeDeclInst *> LocalScopes;
};

} // end namespace AMDGPU
} // end namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUACQUIREDWRITES_H

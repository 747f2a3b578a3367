//===--- CGLoopBody.h - Emit loop bodies for GPU targets --------*- C++ -*-===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_CLANG_LIB_CODEGEN_CGLOOPBODY_H
#define LLVM_CLANG_LIB_CODEGEN_CGLOOPBODY_H

namespace clang {
class Stmt;

namespace CodeGen {
class CodeGenFunction;

/// Emits \p Body, the body of \p Loop. On targets whose threads meet according
/// to the loops of the IR, statements that lead to a `break`, `return` or
/// `goto` are kept inside the loop if other threads could tell.
void emitLoopBody(CodeGenFunction &CGF, const Stmt &Loop, const Stmt &Body);

} // namespace CodeGen
} // namespace clang

#endif // LLVM_CLANG_LIB_CODEGEN_CGLOOPBODY_H

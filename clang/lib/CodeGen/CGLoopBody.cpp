//===--- CGLoopBody.cpp - Emit loop bodies for GPU targets ----------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// On AMDGPU and NVPTX, threads execute a block together if they reach it in the
// same iteration of every loop around it. A block that ends in a jump out of a
// loop is not in that loop, as it has no path to the header:
//
//   for (;;)
//     if (key == readfirstlane(key)) {
//       work();
//       break;
//     }
//
// All threads would call work() together after the loop, though the source runs
// it once for each key. So all ways out of such a body go through one block,
// which then branches to the header or out of the loop. That is how a cleanup
// is emitted, and an empty cleanup is used for it. The optimizer removes the
// block again if the loop turns out to have no convergent call.
//
//===----------------------------------------------------------------------===//

#include "CGLoopBody.h"
#include "CodeGenFunction.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/AST/StmtOpenMP.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace CodeGen;

/// Returns true if \p S itself may be emitted as a convergent call.
static bool mayCall(const Stmt &S) {
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&S))
    if (!Construct->getConstructor()->isTrivial())
      return true;
  if (const auto *Decls = dyn_cast<DeclStmt>(&S))
    return llvm::any_of(Decls->decls(), [](const Decl *D) {
      const auto *Var = dyn_cast<VarDecl>(D);
      return Var &&
             (Var->getType().isDestructedType() || Var->hasAttr<CleanupAttr>());
    });
  return isa<CallExpr, AsmStmt, CXXBindTemporaryExpr, CXXDefaultInitExpr,
             CXXNewExpr, CXXDeleteExpr, OMPExecutableDirective>(S);
}

static bool containsCall(const Stmt *S) {
  return S && (mayCall(*S) || llvm::any_of(S->children(), containsCall));
}

/// Returns true if \p S itself is a write, or an atomic or volatile access, to
/// memory that another thread may see.
static bool mayCommunicate(const Stmt &S) {
  const Expr *Object = nullptr;
  if (const auto *Binary = dyn_cast<BinaryOperator>(&S)) {
    if (Binary->isAssignmentOp())
      Object = Binary->getLHS();
  } else if (const auto *Unary = dyn_cast<UnaryOperator>(&S)) {
    if (Unary->isIncrementDecrementOp())
      Object = Unary->getSubExpr();
  } else if (const auto *Cast = dyn_cast<CastExpr>(&S)) {
    QualType Ty = Cast->getSubExpr()->getType();
    if (Cast->getCastKind() == CK_LValueToRValue &&
        (Ty.isVolatileQualified() || Ty->isAtomicType()))
      Object = Cast->getSubExpr();
  }
  if (!Object)
    return isa<AtomicExpr>(S);

  const auto *Ref = dyn_cast<DeclRefExpr>(Object->IgnoreParens());
  const auto *Var = Ref ? dyn_cast<VarDecl>(Ref->getDecl()) : nullptr;
  return !Var || !Var->hasLocalStorage() || Var->getType()->isReferenceType() ||
         Var->getType().getAddressSpace() == LangAS::opencl_local;
}

namespace {
/// Walks a loop body in the order of execution, and looks for a jump out of the
/// loop that follows a call or write which some threads of the iteration skip.
class ExitAfterEffectFinder {
public:
  bool find(const Stmt &Body) {
    visit(&Body);
    return Found;
  }

private:
  void visit(const Stmt *S);
  void visitChildren(const Stmt &S);
  void visitExit();

  /// Whether the current statement is in an arm of a branch or an inner loop.
  bool InBranch = false;
  /// Whether a `break` or a `continue` here belongs to an inner statement.
  bool InnerBreak = false;
  bool InnerContinue = false;
  /// Whether a jump has let some threads skip the rest of the body.
  bool RestIsConditional = false;
  /// Whether there was a conditional effect since all threads last met.
  bool AfterEffect = false;
  unsigned NumExits = 0;
  bool Found = false;
};

struct JoinLoopExits final : EHScopeStack::Cleanup {
  void Emit(CodeGenFunction &, Flags) override {}
  bool isRedundantBeforeReturn() override { return true; }
};
} // namespace

void ExitAfterEffectFinder::visitExit() {
  ++NumExits;
  Found |= AfterEffect;
}

void ExitAfterEffectFinder::visitChildren(const Stmt &S) {
  // Find the children that run whenever S does. Those come first.
  const Stmt *LastUnconditional = nullptr;
  if (const auto *If = dyn_cast<IfStmt>(&S))
    LastUnconditional = If->getCond();
  else if (const auto *Switch = dyn_cast<SwitchStmt>(&S))
    LastUnconditional = Switch->getCond();
  else if (const auto *Select = dyn_cast<AbstractConditionalOperator>(&S))
    LastUnconditional = Select->getCond();
  else if (const auto *Op = dyn_cast<BinaryOperator>(&S);
           Op && Op->isLogicalOp())
    LastUnconditional = Op->getLHS();

  bool IsLoop = isa<WhileStmt, DoStmt, ForStmt, CXXForRangeStmt>(S);
  llvm::SaveAndRestore Branch(InBranch, InBranch || IsLoop);
  llvm::SaveAndRestore Break(InnerBreak,
                             InnerBreak || IsLoop || isa<SwitchStmt>(S));
  llvm::SaveAndRestore Continue(InnerContinue, InnerContinue || IsLoop);
  unsigned ExitsBefore = NumExits;

  for (const Stmt *Child : S.children()) {
    visit(Child);
    if (Child && Child == LastUnconditional)
      InBranch = true;
    // All threads that stay in the loop meet before the next statement.
    if (isa<CompoundStmt>(S) && !InBranch && !RestIsConditional)
      AfterEffect = false;
  }

  // In an inner loop, an exit also follows the effects that stand below it.
  if (IsLoop && NumExits != ExitsBefore)
    Found |= AfterEffect;
}

void ExitAfterEffectFinder::visit(const Stmt *S) {
  if (!S || Found)
    return;

  if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
    for (const Expr *Init : Lambda->capture_inits())
      visit(Init);
    return;
  }
  visitChildren(*S);

  if (mayCall(*S) || mayCommunicate(*S)) {
    AfterEffect |= InBranch || RestIsConditional;
    return;
  }

  // A jump to a label or to a named loop may stay in this loop or leave it.
  const auto *Control = dyn_cast<LoopControlStmt>(S);
  if (isa<GotoStmt, IndirectGotoStmt>(S) ||
      (Control && Control->hasLabelTarget())) {
    visitExit();
    RestIsConditional = true;
  } else if (isa<ReturnStmt>(S) || (isa<BreakStmt>(S) && !InnerBreak)) {
    visitExit();
  } else if (isa<ContinueStmt>(S) && !InnerContinue) {
    RestIsConditional = true;
  }
}

static bool needsJoinedExits(CodeGenFunction &CGF, const Stmt &Loop,
                             const Stmt &Body) {
  const llvm::Triple &Triple = CGF.getTarget().getTriple();
  if (!Triple.isAMDGPU() && !Triple.isNVPTX())
    return false;

  // `do { ... } while (0)` is no loop.
  bool Repeats;
  if (const auto *Do = dyn_cast<DoStmt>(&Loop))
    if (CGF.ConstantFoldsToSimpleInteger(Do->getCond(), Repeats) && !Repeats)
      return false;

  return ExitAfterEffectFinder().find(Body) && containsCall(&Loop);
}

void CodeGen::emitLoopBody(CodeGenFunction &CGF, const Stmt &Loop,
                           const Stmt &Body) {
  if (!needsJoinedExits(CGF, Loop, Body)) {
    CGF.EmitStmt(&Body);
    return;
  }

  // A LexicalScope also lets later jumps reach the labels in the body.
  CodeGenFunction::LexicalScope Scope(CGF, Body.getSourceRange());
  CGF.EHStack.pushCleanup<JoinLoopExits>(NormalCleanup);
  CGF.EmitStmt(&Body);
}

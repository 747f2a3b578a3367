; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s

declare i32 @pure(i32) nodivergencesource

; CHECK-LABEL: for function 'arguments'
define void @arguments(i32 inreg %u, i32 %d) {
; CHECK: {{^ }}%uniform =
  %uniform = call i32 @pure(i32 %u)
; CHECK: DIVERGENT: %divergent =
  %divergent = call i32 @pure(i32 %d)
  ret void
}

; CHECK-LABEL: for function 'callee'
define void @callee(ptr inreg %u, ptr %d) {
; CHECK: {{^ }}%uniform =
  %uniform = call i32 %u(i32 0) nodivergencesource
; CHECK: DIVERGENT: %divergent =
  %divergent = call i32 %d(i32 0) nodivergencesource
  ret void
}

; The attribute takes nothing away from what the target knows.
; CHECK-LABEL: for function 'always_uniform'
define void @always_uniform(i32 %d) {
; CHECK: {{^ }}%r =
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %d) nodivergencesource
  ret void
}

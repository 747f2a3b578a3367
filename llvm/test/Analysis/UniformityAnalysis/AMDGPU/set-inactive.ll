; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s

; Whole-wave code sees %u in active lanes and 0 in the others.
; CHECK-LABEL: for function 'set_inactive'
define i32 @set_inactive(i32 inreg %u) {
; CHECK: DIVERGENT: %s =
  %s = call i32 @llvm.amdgcn.set.inactive.i32(i32 %u, i32 0)
; CHECK: DIVERGENT: %m =
  %m = mul i32 %s, %u
; CHECK: {{^ }}%l =
  %l = call i32 @llvm.amdgcn.readlane.i32(i32 %m, i32 5)
; CHECK: {{^ }}%w =
  %w = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %l)
  ret i32 %w
}

; CHECK-LABEL: for function 'chain_arg'
define amdgpu_cs_chain void @chain_arg(i32 inreg %u, i32 %v) {
; CHECK: DIVERGENT: %s =
  %s = call i32 @llvm.amdgcn.set.inactive.chain.arg.i32(i32 %u, i32 %v)
  ret void
}

; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s

; CHECK-LABEL: for function 'arguments'
define void @arguments(i32 %value, i32 %index, i32 inreg %uniform) {
; CHECK: DIVERGENT: %both =
  %both = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %value, i32 %index)
; CHECK: {{^ *}}%one =
  %one = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %value, i32 %uniform)
  ret void
}

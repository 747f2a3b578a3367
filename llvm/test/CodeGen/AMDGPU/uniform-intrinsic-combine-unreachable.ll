; RUN: opt -mtriple=amdgcn -mcpu=gfx1100 -passes=amdgpu-uniform-intrinsic-combine -S < %s | FileCheck %s

; CHECK-LABEL: @own_operand(
; CHECK: ret i32 %v
; CHECK: %self = call i32 @llvm.amdgcn.readlane.i32(i32 %self, i32 0)
; CHECK: ret i32 %self
define i32 @own_operand(i32 inreg %v) {
entry:
  %r = call i32 @llvm.amdgcn.readlane(i32 %v, i32 0)
  ret i32 %r
dead:
  %self = call i32 @llvm.amdgcn.readlane(i32 %self, i32 0)
  ret i32 %self
}

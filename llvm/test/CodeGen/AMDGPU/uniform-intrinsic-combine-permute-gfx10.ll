; RUN: opt -mtriple=amdgcn -mcpu=gfx1030 -passes=amdgpu-uniform-intrinsic-combine -S < %s | FileCheck %s

; Before gfx11, a lane that reads an inactive one may get 0.
; CHECK-LABEL: @update_dpp(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.update.dpp
define i32 @update_dpp(i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %u, i32 %u, i32 273, i32 15, i32 15, i1 false)
  ret i32 %r
}

; RUN: opt -mtriple=amdgcn -mcpu=gfx1030 -mattr=+wavefrontsize64 -passes=instcombine -S < %s | FileCheck %s
; RUN: opt -mtriple=amdgcn -mcpu=gfx1100 -mattr=+wavefrontsize64 -passes=instcombine -S < %s | FileCheck %s

; These permute each half of a wave on its own, so every lane reads itself.
; CHECK-LABEL: @other_half(
; CHECK: %r = call i32 @llvm.amdgcn.ds.bpermute(
define i32 @other_half(i32 %x) {
  %lo = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %id = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %lo)
  %other = xor i32 %id, 32
  %address = shl i32 %other, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x)
  ret i32 %r
}

; CHECK-LABEL: @same_half(
; CHECK: call i32 @llvm.amdgcn.update.dpp
define i32 @same_half(i32 %x) {
  %lo = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %id = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %lo)
  %other = xor i32 %id, 1
  %address = shl i32 %other, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x)
  ret i32 %r
}

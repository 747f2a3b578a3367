; RUN: opt -mtriple=amdgcn -mcpu=gfx1200 -mattr=+wavefrontsize64 -passes=instcombine -S < %s | FileCheck %s

; ds.bpermute reads 0 from an inactive lane, and so must what replaces it.

; CHECK-LABEL: @constant_lane(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.ds.bpermute(i32 12, i32 %x)
define i32 @constant_lane(i32 %x) {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 12, i32 %x)
  ret i32 %r
}

; CHECK-LABEL: @constant_data(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %x, i32 7)
define i32 @constant_data(i32 %x) {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %x, i32 7)
  ret i32 %r
}

; CHECK-LABEL: @zero_data(
; CHECK-NEXT: ret i32 0
define i32 @zero_data(i32 %x) {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %x, i32 0)
  ret i32 %r
}

; CHECK-LABEL: @poison_data(
; CHECK-NEXT: ret i32 0
define i32 @poison_data(i32 %x) {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %x, i32 poison)
  ret i32 %r
}

; CHECK-LABEL: @other_row(
; CHECK: call i32 @llvm.amdgcn.permlanex16.i32({{.*}}, i1 false, i1 true)
define i32 @other_row(i32 %x) {
  %lo = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %id = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %lo)
  %other = xor i32 %id, 16
  %address = shl i32 %other, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x)
  ret i32 %r
}

; permlane64 would read a stale register.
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

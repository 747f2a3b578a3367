; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -passes=instcombine -S < %s | FileCheck %s

; The lane that is read may be inactive, and hold an operand that would trap.

; CHECK-LABEL: @udiv_divisor(
; CHECK-NEXT: %d = udiv i32 100, %x
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.readlane.i32(i32 %d, i32 3)
define i32 @udiv_divisor(i32 %x) {
  %d = udiv i32 100, %x
  %r = call i32 @llvm.amdgcn.readlane(i32 %d, i32 3)
  ret i32 %r
}

; CHECK-LABEL: @sdiv_divisor(
; CHECK-NEXT: %d = sdiv i32 100, %x
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.readlane.i32(i32 %d, i32 3)
define i32 @sdiv_divisor(i32 %x) {
  %d = sdiv i32 100, %x
  %r = call i32 @llvm.amdgcn.readlane(i32 %d, i32 3)
  ret i32 %r
}

; CHECK-LABEL: @urem_divisor(
; CHECK-NEXT: %d = urem i32 100, %x
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.readlane.i32(i32 %d, i32 3)
define i32 @urem_divisor(i32 %x) {
  %d = urem i32 100, %x
  %r = call i32 @llvm.amdgcn.readlane(i32 %d, i32 3)
  ret i32 %r
}

; CHECK-LABEL: @srem_divisor(
; CHECK-NEXT: %d = srem i32 100, %x
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.readlane.i32(i32 %d, i32 3)
define i32 @srem_divisor(i32 %x) {
  %d = srem i32 100, %x
  %r = call i32 @llvm.amdgcn.readlane(i32 %d, i32 3)
  ret i32 %r
}

; No dividend makes this trap.
; CHECK-LABEL: @dividend(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.readlane.i32(i32 %x, i32 3)
; CHECK-NEXT: sdiv i32 %r, 7
define i32 @dividend(i32 %x) {
  %d = sdiv i32 %x, 7
  %r = call i32 @llvm.amdgcn.readlane(i32 %d, i32 3)
  ret i32 %r
}

; The first active lane has executed the division.
; CHECK-LABEL: @first_lane(
; CHECK-NEXT: %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %x)
; CHECK-NEXT: udiv i32 100, %r
define i32 @first_lane(i32 %x) {
  %d = udiv i32 100, %x
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %d)
  ret i32 %r
}

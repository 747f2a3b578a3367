; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -O3 -S < %s | FileCheck %s

; The promise holds only inside the loop, where the lanes have one key.
; CHECK-LABEL: @while_not_done(
; CHECK:       body:
; CHECK-NEXT:    call i32 @llvm.amdgcn.readfirstlane.i32(i32 %key)
; CHECK:       mine:
; CHECK-NEXT:    call noundef i32 @llvm.amdgcn.readanylane.i32(
; CHECK:       latch:
; CHECK-NEXT:    br i1 %is.mine, label %exit, label %body
define void @while_not_done(i32 %key, ptr addrspace(1) inreg %table, ptr addrspace(1) %p) convergent {
entry:
  br label %cond
cond:
  %done = phi i1 [ false, %entry ], [ %done.next, %latch ]
  br i1 %done, label %exit, label %body
body:
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %key)
  %is.mine = icmp eq i32 %first, %key
  br i1 %is.mine, label %mine, label %latch
mine:
  %index = call noundef i32 @llvm.amdgcn.readanylane.i32(i32 %key)
  %addr = getelementptr i32, ptr addrspace(1) %table, i32 %index
  %val = load i32, ptr addrspace(1) %addr
  store i32 %val, ptr addrspace(1) %p
  br label %latch
latch:
  %done.next = phi i1 [ true, %mine ], [ %done, %body ]
  br label %cond
exit:
  ret void
}

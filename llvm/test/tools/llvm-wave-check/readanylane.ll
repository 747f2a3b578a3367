; RUN: %exits-with 1 llvm-wave-check %s -mcpu=gfx900 -workgroup-size=128 \
; RUN:   | FileCheck %s --implicit-check-not='fault in'
; RUN: llvm-wave-check %s -mcpu=gfx1100 -workgroup-size=128 -function=half \
; RUN:   | FileCheck %s --check-prefix=CLEAN
; RUN: llvm-wave-check %s -function=after_loop -check-promises=false \
; RUN:   | FileCheck %s --check-prefix=CLEAN

; CLEAN: functions: 1 checked, 0 not checked; faults: 0

declare i32 @llvm.amdgcn.readanylane.i32(i32)

; True on wave32 only. The fault is reported although it makes the run undefined.
; CHECK:      fault in @half: the promise of a readanylane is broken
; CHECK-NEXT:   %r = call noundef i32 @llvm.amdgcn.readanylane.i32(i32 %half)
; CHECK-NEXT:   lane 0: [[#LOW:]]
; CHECK-NEXT:   lane 32: [[#LOW + 1]]
; CHECK:      @half: 60 runs (0 finished, 60 undefined
define amdgpu_kernel void @half() {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %half = lshr i32 %id, 5
  %r = call noundef i32 @llvm.amdgcn.readanylane.i32(i32 %half)
  ret void
}

; The promise is about the lanes at the call.
; CHECK: @guarded: 60 runs (60 finished
define i32 @guarded(i32 %x, i32 inreg %y) {
  %same = icmp eq i32 %x, %y
  br i1 %same, label %then, label %else
then:
  %r = call noundef i32 @llvm.amdgcn.readanylane.i32(i32 %x)
  ret i32 %r
else:
  ret i32 0
}

; CHECK:      fault in @after_loop: the promise of a readanylane is broken
; CHECK-NEXT:   %outside = call
; CHECK-NEXT:   lane 0: 0
; CHECK-NEXT:   lane 1: 1
define amdgpu_kernel void @after_loop() {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %count = and i32 %id, 1
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %inside = call i32 @llvm.amdgcn.readanylane.i32(i32 %i)
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %count
  br i1 %again, label %loop, label %exit
exit:
  %outside = call i32 @llvm.amdgcn.readanylane.i32(i32 %i)
  ret void
}

; CHECK:      fault in @partly_poison: the promise of a readanylane is broken
; CHECK:        lane 0: 0
; CHECK-NEXT:   lane 1: poison
define amdgpu_kernel void @partly_poison() {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %x = sub nuw i32 0, %lane
  %r = call i32 @llvm.amdgcn.readanylane.i32(i32 %x)
  ret void
}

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
define amdgpu_kernel void @half() "uniform-work-group-size" {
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

; Inputs that overflow make a run undefined, and break no promise.
; CHECK: @overflow: 60 runs ({{[1-9][0-9]*}} finished, {{[1-9][0-9]*}} undefined
define amdgpu_kernel void @overflow(i32 %rows, i32 %columns) {
  %x = mul nsw i32 %rows, %columns
  %r = call noundef i32 @llvm.amdgcn.readanylane.i32(i32 %x)
  ret void
}

; Nor do they if only some lanes overflow.
; CHECK: @some_overflow: 60 runs ({{[1-9][0-9]*}} finished, {{[1-9][0-9]*}} undefined
define amdgpu_kernel void @some_overflow(i32 %n) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %less = sub nuw i32 %n, %lane
  %x = add i32 %less, %lane
  %r = call noundef i32 @llvm.amdgcn.readanylane.i32(i32 %x)
  ret void
}

; Poison in one lane does not hide that two others differ.
; CHECK:      fault in @poison_and_false: the promise of a readanylane is broken
; CHECK:        lane 1: 0
; CHECK-NEXT:   lane 2: 1
define amdgpu_kernel void @poison_and_false() {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %x = sub nuw i32 %lane, 1
  %r = call i32 @llvm.amdgcn.readanylane.i32(i32 %x)
  ret void
}

; CHECK: functions: 6 checked, 0 not checked; faults: 3

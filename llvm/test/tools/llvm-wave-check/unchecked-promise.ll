; A promise that no run checked is named, and gives status 2.

; RUN: %exits-with 2 llvm-wave-check %s -workgroup-size=128 -max-steps=500 -one-wave \
; RUN:   | FileCheck %s --implicit-check-not=error:
; RUN: llvm-wave-check %s -workgroup-size=128 -max-steps=500 -check-promises=false \
; RUN:   | FileCheck %s --check-prefix=OFF

; With all waves of the work-group, the first promise is checked.
; RUN: %exits-with 1 llvm-wave-check %s -workgroup-size=128 -function=other_wave \
; RUN:   | FileCheck %s --check-prefix=GROUP

; GROUP: fault in @other_wave: the promise of a readanylane is broken
; OFF: functions: 4 checked, 0 not checked; faults: 0

declare i32 @llvm.amdgcn.readanylane.i32(i32)

@shared = internal addrspace(3) global [128 x i32] poison

; CHECK:      error: cannot check @other_wave: no run checked these promises:
; CHECK-NEXT:   %r = call i32 @llvm.amdgcn.readanylane.i32(i32 %x)
; CHECK-NEXT:   in @other_wave: its operand has made-up bits
define amdgpu_kernel void @other_wave() {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(3) @shared, i32 %id
  store i32 %id, ptr addrspace(3) %own
  call void @llvm.amdgcn.s.barrier()
  %other = xor i32 %id, 64
  %from = getelementptr i32, ptr addrspace(3) @shared, i32 %other
  %x = load i32, ptr addrspace(3) %from
  %r = call i32 @llvm.amdgcn.readanylane.i32(i32 %x)
  ret void
}

; The runs that would break the promise go over the limit.
; CHECK:      @late: 60 runs ({{[1-9][0-9]*}} finished, 0 undefined, {{[1-9][0-9]*}} over the limit)
; CHECK-NEXT: error: cannot check @late: no run checked these promises:
; CHECK-NEXT:   %r = call i32 @llvm.amdgcn.readanylane.i32(i32 %id)
; CHECK-NEXT:   in @helper: no run got that far
define amdgpu_kernel void @late(i32 %n) {
entry:
  %early = call i32 @llvm.amdgcn.readanylane.i32(i32 %n)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = icmp slt i32 %i, %n
  br i1 %again, label %loop, label %done
done:
  %large = icmp sgt i32 %n, 3000
  br i1 %large, label %then, label %exit
then:
  call void @helper()
  br label %exit
exit:
  ret void
}

define internal void @helper() convergent {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @llvm.amdgcn.readanylane.i32(i32 %id)
  ret void
}

; CHECK:      error: cannot check @always_poison: no run checked these promises:
; CHECK-NEXT:   %r = call i32 @llvm.amdgcn.readanylane.i32(i32 %x)
; CHECK-NEXT:   in @always_poison: its operand is undef or poison
define amdgpu_kernel void @always_poison() {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %x = sub nuw i32 0, %lane
  %r = call i32 @llvm.amdgcn.readanylane.i32(i32 %x)
  ret void
}

; One lane agrees with itself, whatever it holds.
; CHECK: @alone: 60 runs
define amdgpu_kernel void @alone() {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %first = icmp eq i32 %id, 0
  br i1 %first, label %then, label %exit
then:
  %x = load i32, ptr addrspace(3) @shared
  %r = call i32 @llvm.amdgcn.readanylane.i32(i32 %x)
  br label %exit
exit:
  ret void
}

; CHECK: functions: 1 checked, 3 not checked; faults: 0

; RUN: llvm-wave-check %s -runs=12 | FileCheck %s --match-full-lines
; RUN: opt %s -o - | llvm-wave-check - -runs=12 | FileCheck %s --match-full-lines

; Two arguments, their two uses, the sum and its use: six values in each run.
; CHECK: @uniform: 12 runs (12 finished, 0 undefined, 0 over the limit), 72 values checked
define i32 @uniform(i32 inreg %a, i32 inreg %b) "amdgpu-flat-work-group-size"="64,64" !reqd_work_group_size !0 {
  %sum = add i32 %a, %b
  ret i32 %sum
}

; The analysis knows that lanes leave the loop with different values of %i.
; CHECK-NEXT: @temporal: 12 runs (12 finished, 0 undefined, 0 over the limit), {{[1-9][0-9]*}} values checked
define amdgpu_kernel void @temporal() {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %count = and i32 %id, 3
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %count
  br i1 %again, label %loop, label %exit
exit:
  %last = call i32 @helper(i32 %i)
  ret void
}

; This runs only through its caller.
define internal i32 @helper(i32 %x) {
  ret i32 %x
}

; CHECK-NEXT: @sometimes_undefined: 12 runs ({{[1-9][0-9]*}} finished, {{[1-9][0-9]*}} undefined, 0 over the limit), {{.*}}
define amdgpu_kernel void @sometimes_undefined(i1 %c) {
  %q = udiv i1 true, %c
  ret void
}

; CHECK-NEXT: functions: 3 checked, 0 not checked; faults: 0

!0 = !{i32 64, i32 1, i32 1}

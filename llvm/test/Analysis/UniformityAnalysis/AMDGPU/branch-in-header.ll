; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s

; Only the threads that go through %side can leave in iteration %a.
; CHECK-LABEL: for function 'divergent_header'
define i32 @divergent_header(i1 %divergent, i1 inreg %uniform, i32 inreg %a, i32 inreg %b) {
entry:
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
; CHECK: {{^ }}%next =
  %next = add i32 %i, 1
  br i1 %divergent, label %side, label %latch
side:
  %stay = icmp ne i32 %i, %a
  br i1 %stay, label %latch, label %exit
latch:
  %again = icmp ult i32 %i, %b
  br i1 %again, label %header, label %exit
exit:
; CHECK: DIVERGENT: %after =
  %after = add i32 %i, 1
  ret i32 %after
}

; CHECK-LABEL: for function 'uniform_header'
define i32 @uniform_header(i1 %divergent, i1 inreg %uniform, i32 inreg %a, i32 inreg %b) {
entry:
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
; CHECK: {{^ }}%next =
  %next = add i32 %i, 1
  br i1 %uniform, label %side, label %latch
side:
  %stay = icmp ne i32 %i, %a
  br i1 %stay, label %latch, label %exit
latch:
  %again = icmp ult i32 %i, %b
  br i1 %again, label %header, label %exit
exit:
; CHECK: {{^ }}%after =
  %after = add i32 %i, 1
  ret i32 %after
}

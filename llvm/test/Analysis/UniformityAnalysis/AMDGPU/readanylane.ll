; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s

; CHECK-LABEL: for function 'after_divergent_loop'
define void @after_divergent_loop(i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
; CHECK: {{^ }}%any =
  %any = call i32 @llvm.amdgcn.readanylane(i32 %x)
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %x
  br i1 %again, label %loop, label %exit
exit:
; CHECK: DIVERGENT: %use =
  %use = add i32 %any, 1
  ret void
}

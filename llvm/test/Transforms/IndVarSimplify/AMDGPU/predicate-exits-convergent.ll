; RUN: opt -mtriple=amdgcn-- -passes=indvars -S %s | FileCheck --check-prefixes=CHECK,GPU %s
; RUN: opt -passes=indvars -S %s | FileCheck --check-prefixes=CHECK,CPU %s

declare i32 @convergent.op(i32) convergent nounwind willreturn memory(none)
declare i32 @plain.op(i32) nounwind willreturn memory(none)

; A thread that will take the first exit still takes part in the calls until then.
; CHECK-LABEL: @convergent(
; GPU: %early = icmp eq i32 %i, %n
; CPU-NOT: %early
; CHECK: label %leave
define i32 @convergent(i32 %n, i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %early = icmp eq i32 %i, %n
  br i1 %early, label %leave, label %latch
latch:
  %v = call i32 @convergent.op(i32 %i)
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %i, %m
  br i1 %done, label %exit, label %loop
leave:
  ret i32 0
exit:
  %result = phi i32 [ %v, %latch ]
  ret i32 %result
}

; CHECK-LABEL: @plain(
; CHECK-NOT: %early
; CHECK: label %leave
define i32 @plain(i32 %n, i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %early = icmp eq i32 %i, %n
  br i1 %early, label %leave, label %latch
latch:
  %v = call i32 @plain.op(i32 %i)
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %i, %m
  br i1 %done, label %exit, label %loop
leave:
  ret i32 0
exit:
  %result = phi i32 [ %v, %latch ]
  ret i32 %result
}

; RUN: opt -mtriple=amdgcn-- -passes=loop-unroll-full -S %s | FileCheck --check-prefixes=CHECK,GPU %s
; RUN: opt -passes=loop-unroll-full -S %s | FileCheck --check-prefixes=CHECK,CPU %s

declare void @convergent(i32) convergent
declare void @plain(i32)

; Threads are in their last iterations at different times.
; CHECK-LABEL: @variable_count(
; CHECK:       call void @convergent(
; GPU-NOT:     call
; CPU:         call void @convergent(
; CHECK:       {{^[}]}}
define void @variable_count(i32 %x) {
entry:
  %last = and i32 %x, 3
  %count = add nuw nsw i32 %last, 1
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %is.last = icmp eq i32 %last, %i
  %value = select i1 %is.last, i32 7, i32 3
  call void @convergent(i32 %value)
  %next = add nuw nsw i32 %i, 1
  %again = icmp ne i32 %next, %count
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @constant_count(
; CHECK-COUNT-2: call void @convergent(
define void @constant_count(i32 %x) {
entry:
  %last = add i32 0, 100000
  %count = add nuw nsw i32 %last, 1
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %is.last = icmp eq i32 %last, %i
  %value = select i1 %is.last, i32 7, i32 3
  call void @convergent(i32 %value)
  %next = add nuw nsw i32 %i, 1
  %again = icmp ne i32 %next, %count
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @not_convergent(
; CHECK-COUNT-2: call void @plain(
define void @not_convergent(i32 %x) {
entry:
  %last = and i32 %x, 3
  %count = add nuw nsw i32 %last, 1
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %is.last = icmp eq i32 %last, %i
  %value = select i1 %is.last, i32 7, i32 3
  call void @plain(i32 %value)
  %next = add nuw nsw i32 %i, 1
  %again = icmp ne i32 %next, %count
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; REQUIRES: amdgpu-registered-target
; RUN: opt -mtriple=amdgcn-- -passes='loop(loop-flatten)' -loop-flatten-widen-iv=false -S %s | FileCheck --check-prefixes=CHECK,GPU %s
; RUN: opt -passes='loop(loop-flatten)' -loop-flatten-widen-iv=false -S %s | FileCheck --check-prefixes=CHECK,CPU %s

declare void @convergent.op(i32) convergent
declare void @plain.op(i32)

; Threads with short rows wait for the others at the end of each row.
; CHECK-LABEL: @variable_rows(
; GPU-NOT: %flatten.tripcount
; CPU: %flatten.tripcount
define void @variable_rows(i8 %byte) {
entry:
  %small = zext i8 %byte to i32
  %n = add nuw nsw i32 %small, 1
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %row = mul nuw nsw i32 %i, %n
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %inner ]
  %index = add nuw nsw i32 %j, %row
  call void @convergent.op(i32 %index)
  %j.next = add nuw nsw i32 %j, 1
  %j.again = icmp ne i32 %j.next, %n
  br i1 %j.again, label %inner, label %latch
latch:
  %i.next = add nuw nsw i32 %i, 1
  %i.again = icmp ne i32 %i.next, 10
  br i1 %i.again, label %outer, label %exit
exit:
  ret void
}

; CHECK-LABEL: @constant_rows(
; CHECK: %flatten.tripcount
define void @constant_rows(i8 %byte) {
entry:
  %small = zext i8 %byte to i32
  %n = add nuw nsw i32 %small, 1
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %row = mul nuw nsw i32 %i, 20
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %inner ]
  %index = add nuw nsw i32 %j, %row
  call void @convergent.op(i32 %index)
  %j.next = add nuw nsw i32 %j, 1
  %j.again = icmp ne i32 %j.next, 20
  br i1 %j.again, label %inner, label %latch
latch:
  %i.next = add nuw nsw i32 %i, 1
  %i.again = icmp ne i32 %i.next, 10
  br i1 %i.again, label %outer, label %exit
exit:
  ret void
}

; CHECK-LABEL: @not_convergent(
; CHECK: %flatten.tripcount
define void @not_convergent(i8 %byte) {
entry:
  %small = zext i8 %byte to i32
  %n = add nuw nsw i32 %small, 1
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %row = mul nuw nsw i32 %i, %n
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %inner ]
  %index = add nuw nsw i32 %j, %row
  call void @plain.op(i32 %index)
  %j.next = add nuw nsw i32 %j, 1
  %j.again = icmp ne i32 %j.next, %n
  br i1 %j.again, label %inner, label %latch
latch:
  %i.next = add nuw nsw i32 %i, 1
  %i.again = icmp ne i32 %i.next, 10
  br i1 %i.again, label %outer, label %exit
exit:
  ret void
}

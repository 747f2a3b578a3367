; RUN: opt -passes=loop-vectorize -force-vector-width=2 -force-vector-interleave=1 -S %s | FileCheck %s

@a = global i32 1
@b = global i32 2

; %odd is poison in a lane whose shift is too large.
; CHECK-LABEL: @choice(
; CHECK: vector.body:
; CHECK-NOT: load i32
; CHECK: pred.load.if:
; CHECK: load i32
define void @choice(ptr noalias %out, ptr noalias %shifts, i64 %bits) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %shift.ptr = getelementptr inbounds i64, ptr %shifts, i64 %i
  %shift = load i64, ptr %shift.ptr
  %small = icmp ult i64 %shift, 64
  br i1 %small, label %then, label %latch
then:
  %shifted = lshr i64 %bits, %shift
  %odd = trunc i64 %shifted to i1
  %p = select i1 %odd, ptr @a, ptr @b
  %v = load i32, ptr %p
  br label %latch
latch:
  %r = phi i32 [ %v, %then ], [ 0, %loop ]
  %out.ptr = getelementptr inbounds i32, ptr %out, i64 %i
  store i32 %r, ptr %out.ptr
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 1024
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @invariant(
; CHECK: vector.ph:
; CHECK-NOT: pred.load
; CHECK: load i32, ptr @a
; CHECK-NOT: pred.load
; CHECK: middle.block:
define void @invariant(ptr noalias %out, ptr noalias %shifts) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %shift.ptr = getelementptr inbounds i64, ptr %shifts, i64 %i
  %shift = load i64, ptr %shift.ptr
  %small = icmp ult i64 %shift, 64
  br i1 %small, label %then, label %latch
then:
  %v = load i32, ptr @a
  br label %latch
latch:
  %r = phi i32 [ %v, %then ], [ 0, %loop ]
  %out.ptr = getelementptr inbounds i32, ptr %out, i64 %i
  store i32 %r, ptr %out.ptr
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 1024
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

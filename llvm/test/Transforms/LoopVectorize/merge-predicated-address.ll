; RUN: opt -passes=loop-vectorize -force-vector-width=2 -force-vector-interleave=1 -force-widen-divrem-via-masked-intrinsic=false -S %s | FileCheck %s

; The load of %else and the store of %then would be kept, and only they say
; inbounds.
; CHECK-LABEL: @kept_address_has_more_flags(
; CHECK: pred.load.if
; CHECK: pred.store.if
define void @kept_address_has_more_flags(ptr %out, ptr %in, ptr %conds) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %cond.ptr = getelementptr inbounds i32, ptr %conds, i64 %i
  %cond = load i32, ptr %cond.ptr
  %zero = icmp eq i32 %cond, 0
  br i1 %zero, label %then, label %else
then:
  %in.then = getelementptr i32, ptr %in, i64 %i
  %x = load i32, ptr %in.then
  %x.more = add i32 %x, 1
  %out.then = getelementptr inbounds i32, ptr %out, i64 %i
  store i32 %x.more, ptr %out.then
  br label %latch
else:
  %in.else = getelementptr inbounds i32, ptr %in, i64 %i
  %y = load i32, ptr %in.else
  %out.else = getelementptr i32, ptr %out, i64 %i
  store i32 %y, ptr %out.else
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 1024
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @kept_address_has_fewer_flags(
; CHECK: vector.body:
; CHECK-NOT: pred.
; CHECK: middle.block:
define void @kept_address_has_fewer_flags(ptr %out, ptr %in, ptr %conds) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %cond.ptr = getelementptr inbounds i32, ptr %conds, i64 %i
  %cond = load i32, ptr %cond.ptr
  %zero = icmp eq i32 %cond, 0
  br i1 %zero, label %then, label %else
then:
  %in.then = getelementptr inbounds i32, ptr %in, i64 %i
  %x = load i32, ptr %in.then
  %x.more = add i32 %x, 1
  %out.then = getelementptr i32, ptr %out, i64 %i
  store i32 %x.more, ptr %out.then
  br label %latch
else:
  %in.else = getelementptr i32, ptr %in, i64 %i
  %y = load i32, ptr %in.else
  %out.else = getelementptr inbounds i32, ptr %out, i64 %i
  store i32 %y, ptr %out.else
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 1024
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Each quotient is computed only in the lanes of its own side.
; CHECK-LABEL: @each_side_divides(
; CHECK: vector.body:
; CHECK: load i32, ptr {{%.*}}, align 4, !alias.scope [[SCOPE:![0-9]+]]
; CHECK-COUNT-3: load i32, ptr {{%.*}}, align 4, !alias.scope [[SCOPE]]
; CHECK: middle.block:
define void @each_side_divides(ptr %out, ptr %in, ptr %conds, i64 %m, i64 %d) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %cond.ptr = getelementptr inbounds i32, ptr %conds, i64 %i
  %cond = load i32, ptr %cond.ptr
  %zero = icmp eq i32 %cond, 0
  br i1 %zero, label %then, label %else
then:
  %q.then = udiv i64 %m, %d
  %idx.then = add i64 %i, %q.then
  %in.then = getelementptr i32, ptr %in, i64 %idx.then
  %x = load i32, ptr %in.then
  %x.more = add i32 %x, 1
  %out.then = getelementptr i32, ptr %out, i64 %i
  store i32 %x.more, ptr %out.then
  br label %latch
else:
  %q.else = udiv i64 %m, %d
  %idx.else = add i64 %i, %q.else
  %in.else = getelementptr i32, ptr %in, i64 %idx.else
  %y = load i32, ptr %in.else
  %out.else = getelementptr i32, ptr %out, i64 %i
  store i32 %y, ptr %out.else
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 1024
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

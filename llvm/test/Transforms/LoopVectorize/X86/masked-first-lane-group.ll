; RUN: opt -passes=loop-vectorize -mtriple=x86_64 -mattr=+avx512vl,+avx512bw -force-vector-width=4 -force-vector-interleave=1 -enable-masked-interleaved-mem-accesses -S %s | FileCheck %s

; The group is stored at its last member, with the address of its first. That
; is poison in a lane whose shift is too large, which is masked off.
; CHECK-LABEL: @first_member_may_be_poison(
; CHECK: vector.body:
; CHECK-NOT: @llvm.masked.store
; CHECK: middle.block:
define void @first_member_may_be_poison(ptr noalias %out, ptr noalias %shifts) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %shift.ptr = getelementptr inbounds i64, ptr %shifts, i64 %i
  %shift = load i64, ptr %shift.ptr
  %even = shl nuw nsw i64 %i, 1
  %small = icmp ult i64 %shift, 64
  br i1 %small, label %then, label %latch
then:
  %bit = shl i64 1, %shift
  %more = add i64 %even, %bit
  %index = sub i64 %more, %bit
  %first = getelementptr inbounds i8, ptr %out, i64 %index
  store i8 1, ptr %first
  %odd = add nuw nsw i64 %even, 1
  %second = getelementptr inbounds i8, ptr %out, i64 %odd
  store i8 2, ptr %second
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 1024
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @both_members_valid(
; CHECK: vector.body:
; CHECK: @llvm.masked.store.v8i8
; CHECK: middle.block:
define void @both_members_valid(ptr noalias %out, ptr noalias %shifts) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %shift.ptr = getelementptr inbounds i64, ptr %shifts, i64 %i
  %shift = load i64, ptr %shift.ptr
  %even = shl nuw nsw i64 %i, 1
  %small = icmp ult i64 %shift, 64
  br i1 %small, label %then, label %latch
then:
  %first = getelementptr inbounds i8, ptr %out, i64 %even
  store i8 1, ptr %first
  %odd = add nuw nsw i64 %even, 1
  %second = getelementptr inbounds i8, ptr %out, i64 %odd
  store i8 2, ptr %second
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 1024
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; RUN: opt -passes=loop-vectorize -force-vector-width=1 -force-vector-interleave=2 -S %s | FileCheck %s

; %a is poison for some %x for which %b is chosen.

; CHECK-LABEL: @attribute(
; CHECK: vector.body:
; CHECK-COUNT-2: call range(i32 0, 7) i32 @llvm.ctpop
; CHECK-COUNT-2: call i32 @llvm.ctpop
; CHECK: middle.block:
define void @attribute(ptr noalias %out, ptr noalias %in) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %in.ptr = getelementptr inbounds i32, ptr %in, i64 %i
  %x = load i32, ptr %in.ptr
  %small = icmp ult i32 %x, 64
  %a = call range(i32 0, 7) i32 @llvm.ctpop.i32(i32 %x)
  %b = call i32 @llvm.ctpop.i32(i32 %x)
  %a.wide = zext i32 %a to i64
  %b.wide = sext i32 %b to i64
  %r = select i1 %small, i64 %a.wide, i64 %b.wide
  %out.ptr = getelementptr inbounds i64, ptr %out, i64 %i
  store i64 %r, ptr %out.ptr
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 1024
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @metadata(
; CHECK: vector.body:
; CHECK-COUNT-2: @llvm.ctpop{{.*}}, !range
; CHECK-COUNT-2: @llvm.ctpop{{.*\)$}}
; CHECK: middle.block:
define void @metadata(ptr noalias %out, ptr noalias %in) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %in.ptr = getelementptr inbounds i32, ptr %in, i64 %i
  %x = load i32, ptr %in.ptr
  %small = icmp ult i32 %x, 64
  %a = call i32 @llvm.ctpop.i32(i32 %x), !range !0
  %b = call i32 @llvm.ctpop.i32(i32 %x)
  %a.wide = zext i32 %a to i64
  %b.wide = sext i32 %b to i64
  %r = select i1 %small, i64 %a.wide, i64 %b.wide
  %out.ptr = getelementptr inbounds i64, ptr %out, i64 %i
  store i64 %r, ptr %out.ptr
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 1024
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @samesign(
; CHECK: vector.body:
; CHECK-COUNT-2: icmp ugt
; CHECK: middle.block:
define void @samesign(ptr noalias %out, ptr noalias %in) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %in.ptr = getelementptr inbounds i32, ptr %in, i64 %i
  %x = load i32, ptr %in.ptr
  %small = icmp ult i32 %x, 64
  %a = icmp samesign ugt i32 %x, 5
  %b = icmp ugt i32 %x, 5
  %a.wide = zext i1 %a to i64
  %b.wide = sext i1 %b to i64
  %r = select i1 %small, i64 %a.wide, i64 %b.wide
  %out.ptr = getelementptr inbounds i64, ptr %out, i64 %i
  store i64 %r, ptr %out.ptr
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 1024
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @same_attribute(
; CHECK: vector.body:
; CHECK-COUNT-2: @llvm.ctpop
; CHECK-NOT: @llvm.ctpop
; CHECK: middle.block:
define void @same_attribute(ptr noalias %out, ptr noalias %in) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %in.ptr = getelementptr inbounds i32, ptr %in, i64 %i
  %x = load i32, ptr %in.ptr
  %small = icmp ult i32 %x, 64
  %a = call range(i32 0, 7) i32 @llvm.ctpop.i32(i32 %x)
  %b = call range(i32 0, 7) i32 @llvm.ctpop.i32(i32 %x)
  %a.wide = zext i32 %a to i64
  %b.wide = sext i32 %b to i64
  %r = select i1 %small, i64 %a.wide, i64 %b.wide
  %out.ptr = getelementptr inbounds i64, ptr %out, i64 %i
  store i64 %r, ptr %out.ptr
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 1024
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

!0 = !{i32 0, i32 7}

; RUN: opt -passes=loop-vectorize -force-vector-width=4 -S %s | FileCheck %s

@stop = global [64 x i32] zeroinitializer
@table = global [64 x i32] zeroinitializer

; The first iteration may leave before it subtracts, so nuw has to go. The
; address in the header keeps inbounds, which its result implies.
; CHECK-LABEL: @flags(
; CHECK:       vector.body:
; CHECK-NEXT:    [[IV:%.*]] = phi i64
; CHECK-NEXT:    getelementptr inbounds i32, ptr @stop, i64 [[IV]]
; CHECK:         [[PREV:%.*]] = sub i64 [[IV]], 1
; CHECK-NEXT:    [[ADDR:%.*]] = getelementptr i32, ptr {{.*}}, i64 [[PREV]]
; CHECK-NEXT:    load <4 x i32>, ptr [[ADDR]]
define i64 @flags() {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %latch ]
  %stop.addr = getelementptr inbounds i32, ptr @stop, i64 %iv
  %stop = load i32, ptr %stop.addr
  %first = icmp eq i32 %stop, 0
  br i1 %first, label %exit, label %between

between:
  %prev = sub nuw i64 %iv, 1
  %addr = getelementptr inbounds i32, ptr getelementptr (i8, ptr @table, i64 4), i64 %prev
  %val = load i32, ptr %addr
  %second = icmp eq i32 %val, 7
  br i1 %second, label %exit, label %latch

latch:
  %iv.next = add nuw nsw i64 %iv, 1
  %done = icmp eq i64 %iv.next, 16
  br i1 %done, label %exit, label %loop

exit:
  %r = phi i64 [ 0, %loop ], [ 1, %between ], [ 2, %latch ]
  ret i64 %r
}

; The loop may leave before it uses %k, which may then be poison.
; CHECK-LABEL: @poison_offset(
; CHECK-NOT:     <4 x i32>
define i64 @poison_offset(i64 %k) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %latch ]
  %stop.addr = getelementptr inbounds i32, ptr @stop, i64 %iv
  %stop = load i32, ptr %stop.addr
  %first = icmp eq i32 %stop, 0
  br i1 %first, label %exit, label %between

between:
  %sum = add i64 %iv, %k
  %index = sub i64 %sum, %k
  %addr = getelementptr i32, ptr @table, i64 %index
  %val = load i32, ptr %addr
  %second = icmp eq i32 %val, 7
  br i1 %second, label %exit, label %latch

latch:
  %iv.next = add nuw nsw i64 %iv, 1
  %done = icmp eq i64 %iv.next, 16
  br i1 %done, label %exit, label %loop

exit:
  %r = phi i64 [ 0, %loop ], [ 1, %between ], [ 2, %latch ]
  ret i64 %r
}

; CHECK-LABEL: @noundef_offset(
; CHECK-COUNT-2: load <4 x i32>
define i64 @noundef_offset(i64 noundef %k) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %latch ]
  %stop.addr = getelementptr inbounds i32, ptr @stop, i64 %iv
  %stop = load i32, ptr %stop.addr
  %first = icmp eq i32 %stop, 0
  br i1 %first, label %exit, label %between

between:
  %sum = add i64 %iv, %k
  %index = sub i64 %sum, %k
  %addr = getelementptr i32, ptr @table, i64 %index
  %val = load i32, ptr %addr
  %second = icmp eq i32 %val, 7
  br i1 %second, label %exit, label %latch

latch:
  %iv.next = add nuw nsw i64 %iv, 1
  %done = icmp eq i64 %iv.next, 16
  br i1 %done, label %exit, label %loop

exit:
  %r = phi i64 [ 0, %loop ], [ 1, %between ], [ 2, %latch ]
  ret i64 %r
}

; In the header too, the lanes past the exit compute their addresses. Those of
; a load that moves up its object keep their flags, but the index does not.
; CHECK-LABEL: @header(
; CHECK:       vector.body:
; CHECK:         add <4 x i64> {{%.*}}, splat (i64 9223372036854775805)
; CHECK:         [[ELEMENT:%.*]] = getelementptr inbounds nuw [2 x i32], ptr @table, i64
; CHECK:         getelementptr inbounds nuw i8, ptr [[ELEMENT]], i64 4
define i64 @header() {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %latch ]
  %high = add nsw i64 %iv, 9223372036854775805
  %index = sub i64 %high, 9223372036854775805
  %element = getelementptr inbounds nuw [2 x i32], ptr @table, i64 %index
  %addr = getelementptr inbounds nuw i8, ptr %element, i64 4
  %val = load i32, ptr %addr
  %found = icmp eq i32 %val, 0
  br i1 %found, label %exit, label %latch

latch:
  %iv.next = add nuw nsw i64 %iv, 1
  %done = icmp eq i64 %iv.next, 16
  br i1 %done, label %exit, label %loop

exit:
  %r = phi i64 [ 0, %loop ], [ 2, %latch ]
  ret i64 %r
}

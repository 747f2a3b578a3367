; RUN: opt -passes=loop-vectorize -mtriple=x86_64 -force-vector-width=8 -force-vector-interleave=1 -S %s | FileCheck %s

; %position has a wide user, and is narrowed to 16 bits. What is left of it may
; be less than 65536, so the scalar subtraction can wrap.
; CHECK-LABEL: @narrowed_dividend(
; CHECK: vector.body:
; CHECK: [[BLOCK:%.*]] = lshr i32 {{%.*}}, 4
; CHECK: sub i32 [[BLOCK]], 4096
; CHECK: middle.block:
define void @narrowed_dividend(ptr noalias %out, ptr noalias %in) {
entry:
  br label %loop
loop:
  %i = phi i24 [ 0, %entry ], [ %next, %loop ]
  %wide = zext i24 %i to i32
  %position = add i32 %wide, 65536
  %block = lshr i32 %position, 4
  %first = sub nuw i32 %block, 4096
  %square = mul i32 %first, %first
  %cube = mul i32 %square, %first
  %fourth = mul i32 %cube, %first
  %in.ptr = getelementptr inbounds i8, ptr %in, i24 %i
  %x = load i8, ptr %in.ptr
  %x.wide = zext i8 %x to i32
  %sum = add i32 %x.wide, %position
  %r = xor i32 %sum, %fourth
  %r.narrow = trunc i32 %r to i7
  %real = uitofp i7 %r.narrow to float
  %out.ptr = getelementptr inbounds float, ptr %out, i24 %i
  store float %real, ptr %out.ptr
  %next = add nuw nsw i24 %i, 1
  %done = icmp eq i24 %next, 1024
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

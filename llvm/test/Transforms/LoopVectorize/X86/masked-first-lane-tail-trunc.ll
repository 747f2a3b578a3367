; RUN: opt -passes=loop-vectorize -mtriple=x86_64 -mattr=+avx512vl,+avx512bw -force-vector-width=4 -force-vector-interleave=1 -tail-folding-policy=must-fold-tail -force-widen-divrem-via-masked-intrinsic -S %s | FileCheck %s

; The flag holds in every iteration, but not in the lane past the last one.
; CHECK-LABEL: @flag_ends_with_loop(
; CHECK: call <4 x i8> @llvm.masked.udiv
define void @flag_ends_with_loop(ptr noalias %out, ptr noalias %in, i8 %k) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %in.ptr = getelementptr inbounds i8, ptr %in, i64 %i
  %x = load i8, ptr %in.ptr
  %wide = add i64 %i, 1
  %narrow = trunc nsw i64 %wide to i8
  %more = add i8 %k, %narrow
  %divisor = sub i8 %more, %narrow
  %q = udiv i8 %x, %divisor
  %out.ptr = getelementptr inbounds i8, ptr %out, i64 %i
  store i8 %q, ptr %out.ptr
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 127
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @no_flag(
; CHECK-NOT: @llvm.masked.udiv
; CHECK: udiv <4 x i8>
define void @no_flag(ptr noalias %out, ptr noalias %in, i8 %k) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %in.ptr = getelementptr inbounds i8, ptr %in, i64 %i
  %x = load i8, ptr %in.ptr
  %wide = add i64 %i, 1
  %narrow = trunc i64 %wide to i8
  %more = add i8 %k, %narrow
  %divisor = sub i8 %more, %narrow
  %q = udiv i8 %x, %divisor
  %out.ptr = getelementptr inbounds i8, ptr %out, i64 %i
  store i8 %q, ptr %out.ptr
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 127
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

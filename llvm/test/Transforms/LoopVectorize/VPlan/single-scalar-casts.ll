; RUN: opt -p loop-vectorize -force-vector-width=4 -force-vector-interleave=1 \
; RUN:   -vplan-verify-each -vplan-print-after=printAfterInitialConstruction \
; RUN:   -vplan-print-after=printOptimizedVPlan -disable-output %s 2>&1 | FileCheck %s

; A cast is not a single scalar until it has been decided to be one.

; Only the first lane of the index is used, and all lanes of the value.
define void @index_and_value(ptr noalias %dst, ptr noalias %src) {
; CHECK-LABEL: VPlan for loop in 'index_and_value' after printAfterInitialConstruction
; CHECK:       EMIT ir<%idx> = zext nneg ir<%iv> to i64
; CHECK:       EMIT ir<%l> = load ir<%gep.src>
; CHECK-NEXT:  EMIT ir<%ext> = sext ir<%l> to i32
; CHECK-LABEL: VPlan for loop in 'index_and_value' after printOptimizedVPlan
; CHECK:       EMIT-SCALAR ir<%idx> = zext nneg vp<%{{[0-9]+}}> to i64
; CHECK:       WIDEN-CAST ir<%ext> = sext ir<%l> to i32
entry:
  br label %loop

loop:
  %iv = phi i32 [ 0, %entry ], [ %iv.next, %loop ]
  %idx = zext nneg i32 %iv to i64
  %gep.src = getelementptr inbounds i8, ptr %src, i64 %idx
  %l = load i8, ptr %gep.src
  %ext = sext i8 %l to i32
  %gep.dst = getelementptr inbounds i32, ptr %dst, i64 %idx
  store i32 %ext, ptr %gep.dst
  %iv.next = add nuw nsw i32 %iv, 1
  %done = icmp eq i32 %iv.next, 1024
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; That only the first lane is used shows once the call has been widened.
define void @scalar_argument(ptr %dst, i16 %e) {
; CHECK-LABEL: VPlan for loop in 'scalar_argument' after printAfterInitialConstruction
; CHECK:       EMIT ir<%ext> = sext ir<%e> to i32
; CHECK-LABEL: VPlan for loop in 'scalar_argument' after printOptimizedVPlan
; CHECK:       EMIT-SCALAR ir<%ext> = sext ir<%e> to i32
; CHECK:       WIDEN-INTRINSIC ir<%pow> = call llvm.powi(ir<%l>, ir<%ext>)
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %gep = getelementptr inbounds float, ptr %dst, i64 %iv
  %l = load float, ptr %gep
  %ext = sext i16 %e to i32
  %pow = call float @llvm.powi.f32.i32(float %l, i32 %ext)
  store float %pow, ptr %gep
  %iv.next = add nuw nsw i64 %iv, 1
  %done = icmp eq i64 %iv.next, 1024
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

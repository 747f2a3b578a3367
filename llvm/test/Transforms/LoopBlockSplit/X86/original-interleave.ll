; RUN: opt -mtriple=x86_64-unknown-linux-gnu -mcpu=x86-64-v3 \
; RUN:   -passes=loop-block-split,loop-vectorize -loop-block-split-force=1 \
; RUN:   -pass-remarks='loop-block-split|loop-vectorize' -disable-output %s 2>&1 | FileCheck %s

; In each function the inner loop is vectorized first, and then the original.

; The original loop gets fewer than 16 iterations.
; CHECK:      split loop into blocks of 16
; CHECK-NEXT: vectorized loop (vectorization width: 8, interleaved count: 2)
; CHECK-NEXT: vectorized loop (vectorization width: 8, interleaved count: 1)
define void @only_ends(ptr noalias %o, ptr %x, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = lshr i64 %i, 4
  %scale = uitofp i64 %q to float
  %v.addr = getelementptr inbounds float, ptr %x, i64 %i
  %v = load float, ptr %v.addr
  %product = fmul float %v, %scale
  %o.addr = getelementptr inbounds float, ptr %o, i64 %i
  store float %product, ptr %o.addr
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; It gets them all if the arrays overlap.
; CHECK-NEXT: split loop into blocks of 16
; CHECK-NEXT: vectorized loop (vectorization width: 8, interleaved count: 2)
; CHECK-NEXT: vectorized loop (vectorization width: 8, interleaved count: 4)
define void @may_overlap(ptr %o, ptr %x, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = lshr i64 %i, 4
  %scale = uitofp i64 %q to float
  %v.addr = getelementptr inbounds float, ptr %x, i64 %i
  %v = load float, ptr %v.addr
  %product = fmul float %v, %scale
  %o.addr = getelementptr inbounds float, ptr %o, i64 %i
  store float %product, ptr %o.addr
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; A hint is kept.
; CHECK-NEXT: split loop into blocks of 16
; CHECK-NEXT: vectorized loop (vectorization width: 8, interleaved count: 2)
; CHECK-NEXT: vectorized loop (vectorization width: 8, interleaved count: 2)
define void @hinted(ptr noalias %o, ptr %x, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = lshr i64 %i, 4
  %scale = uitofp i64 %q to float
  %v.addr = getelementptr inbounds float, ptr %x, i64 %i
  %v = load float, ptr %v.addr
  %product = fmul float %v, %scale
  %o.addr = getelementptr inbounds float, ptr %o, i64 %i
  store float %product, ptr %o.addr
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop, !llvm.loop !0

exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.interleave.count", i32 2}

; RUN: opt -passes=loop-block-split,loop-vectorize -loop-block-split-force=1 \
; RUN:   -pass-remarks=loop-vectorize -disable-output %s 2>&1 | FileCheck %s

; The inner loop gets the hints, and so does the original.
; CHECK-COUNT-2: vectorized loop (vectorization width: 4, interleaved count: 2)
; CHECK-NOT: remark
define void @width_and_interleave(ptr noalias %o, ptr %s, i64 %n, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = udiv i64 %i, %n
  %scale.addr = getelementptr inbounds i32, ptr %s, i64 %q
  %scale = load i32, ptr %scale.addr
  %o.addr = getelementptr inbounds i32, ptr %o, i64 %i
  store i32 %scale, ptr %o.addr
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop, !llvm.loop !0

exit:
  ret void
}

!0 = distinct !{!0, !1, !2}
!1 = !{!"llvm.loop.vectorize.width", i32 4}
!2 = !{!"llvm.loop.interleave.count", i32 2}

; RUN: opt -mtriple=aarch64-unknown-linux-gnu -mattr=+sve -passes=loop-block-split,loop-vectorize \
; RUN:   -loop-block-split-force=1 -scalable-vectorization=always -S %s | FileCheck %s

; The loop over a run gets scalable vectors and needs no check of its own. The
; scale is loaded and inverted once, as a scalar.
; CHECK-LABEL: @variable_size(
; CHECK:       split.outer:
; CHECK:       [[INVERSE:%.*]] = fdiv float
; CHECK-NOT:   memcheck
; CHECK:       insertelement <vscale x 4 x float> poison, float [[INVERSE]]
; CHECK:       vector.body:
; CHECK-NOT:   div
; CHECK:       fmul <vscale x 4 x float>
define void @variable_size(ptr %o, ptr %x, ptr %s, i64 %n, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = udiv i64 %i, %n
  %scale.addr = getelementptr inbounds float, ptr %s, i64 %q
  %scale = load float, ptr %scale.addr
  %v.addr = getelementptr inbounds float, ptr %x, i64 %i
  %v = load float, ptr %v.addr
  %inverse = fdiv float 1.0, %scale
  %product = fmul float %v, %inverse
  %o.addr = getelementptr inbounds float, ptr %o, i64 %i
  store float %product, ptr %o.addr
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; CHECK-LABEL: @variable_shift(
; CHECK:       split.outer:
; CHECK:       [[SCALE:%.*]] = load float
; CHECK:       insertelement <vscale x 4 x float> poison, float [[SCALE]]
; CHECK:       vector.body:
; CHECK-NOT:   gather
; CHECK:       fmul <vscale x 4 x float>
define void @variable_shift(ptr %o, ptr %x, ptr %s, i64 %n, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = lshr i64 %i, %n
  %scale.addr = getelementptr inbounds float, ptr %s, i64 %q
  %scale = load float, ptr %scale.addr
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

; RUN: opt -passes='loop-block-split,loop-unroll,instcombine<no-verify-fixpoint>,early-cse' \
; RUN:   -loop-block-split-force=1 -unroll-runtime -unroll-count=2 -S %s | FileCheck %s

; The original loop starts at an edge, so two copies have one quotient. The odd
; iteration comes after them.
; CHECK-LABEL: @power_of_two(
; CHECK-NOT:   .prol
; CHECK:       {{^}}loop:
; CHECK:       lshr i64
; CHECK-NOT:   lshr
; CHECK:       %product.1 = fmul
; CHECK:       %product.epil = fmul
define void @power_of_two(ptr %o, ptr %x, ptr %s, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = lshr i64 %i, 4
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

; Nothing finds that these copies would have one quotient.
; CHECK-LABEL: @odd_size(
; CHECK:       split.outer:
; CHECK-NOT:   %product.1
define void @odd_size(ptr %o, ptr %x, ptr %s, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = udiv i64 %i, 48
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

; These may not have one.
; CHECK-LABEL: @unknown_start(
; CHECK:       split.outer:
; CHECK-NOT:   %product.1
define void @unknown_start(ptr %o, ptr %x, ptr %s, i64 %begin, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ %begin, %entry ], [ %i.next, %loop ]
  %q = lshr i64 %i, 4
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

; Few iterations are left.
; CHECK-LABEL: @small_block(
; CHECK:       split.outer:
; CHECK-NOT:   %product.1
define void @small_block(ptr %o, ptr %x, ptr %s, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = lshr i64 %i, 3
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

; RUN: opt -mtriple=x86_64-unknown-linux-gnu -mcpu=x86-64-v3 -passes=loop-block-split \
; RUN:   -pass-remarks=loop-block-split -pass-remarks-missed=loop-block-split \
; RUN:   -S %s -o %t 2>&1 | FileCheck %s
; RUN: FileCheck %s --check-prefix=IR < %t

; A division for each element is dear. Very few iterations are left to the
; original loop.
; CHECK: remark: <unknown>:0:0: split loop into blocks of a run-time number of iterations
; IR-LABEL: @variable(
; IR: icmp uge i64 %{{.*}}, {{[1-9]}}
define void @variable(ptr %o, ptr %x, ptr %s, i64 %n, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = udiv i64 %i, %n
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

; A shift is cheap, so small blocks are left to it too.
; CHECK-NEXT: remark: <unknown>:0:0: split loop into blocks of a run-time number of iterations
; IR-LABEL: @shift(
; IR: [[AMOUNT:%.*]] = freeze i64 %n
; IR: icmp uge i64 [[AMOUNT]], {{[1-4]$}}
define void @shift(ptr %o, ptr %x, ptr %s, i64 %n, i64 %end) {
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

; The vectorizer already loads this scale once for a vector.
; CHECK-NEXT: remark: <unknown>:0:0: loop not split into blocks: it would save too little
define void @uniform_load(ptr noalias %o, ptr %x, ptr %s, i64 %n, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = lshr i64 %i, 5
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

; It cannot if the loop may start anywhere.
; CHECK-NEXT: remark: <unknown>:0:0: split loop into blocks of {{16|32}} iterations
define void @unknown_start(ptr noalias %o, ptr %x, ptr %s, i64 %n, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ %n, %entry ], [ %i.next, %loop ]
  %q = lshr i64 %i, 5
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

; Nor does it share a division.
; CHECK-NEXT: remark: <unknown>:0:0: split loop into blocks of {{16|32}} iterations
define void @shared_division(ptr noalias %o, ptr %x, ptr %s, i64 %n, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = lshr i64 %i, 5
  %scale.addr = getelementptr inbounds i32, ptr %s, i64 %q
  %scale = load i32, ptr %scale.addr
  %v.addr = getelementptr inbounds i32, ptr %x, i64 %i
  %v = load i32, ptr %v.addr
  %inverse = sdiv i32 1000, %scale
  %product = mul i32 %v, %inverse
  %o.addr = getelementptr inbounds i32, ptr %o, i64 %i
  store i32 %product, ptr %o.addr
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; There is no whole block.
; CHECK-NEXT: remark: <unknown>:0:0: loop not split into blocks: it would save too little
define void @short(ptr %o, ptr %x, ptr %s) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = lshr i64 %i, 5
  %scale.addr = getelementptr inbounds float, ptr %s, i64 %q
  %scale = load float, ptr %scale.addr
  %v.addr = getelementptr inbounds float, ptr %x, i64 %i
  %v = load float, ptr %v.addr
  %product = fmul float %v, %scale
  %o.addr = getelementptr inbounds float, ptr %o, i64 %i
  store float %product, ptr %o.addr
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, 3
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; The sum is what takes the time.
; CHECK-NEXT: remark: <unknown>:0:0: loop not split into blocks: it would save too little
define float @strict_sum(ptr %x, ptr %s, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %sum.next, %loop ]
  %q = lshr i64 %i, 5
  %scale.addr = getelementptr inbounds float, ptr %s, i64 %q
  %scale = load float, ptr %scale.addr
  %v.addr = getelementptr inbounds float, ptr %x, i64 %i
  %v = load float, ptr %v.addr
  %product = fmul float %v, %scale
  %sum.next = fadd float %sum, %product
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop

exit:
  ret float %sum.next
}

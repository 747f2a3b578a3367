; RUN: opt -mtriple=x86_64-unknown-linux-gnu -mcpu=x86-64 -passes=loop-block-split \
; RUN:   -pass-remarks=loop-block-split -disable-output %s 2>&1 | FileCheck %s --check-prefix=SSE2
; RUN: opt -mtriple=x86_64-unknown-linux-gnu -mcpu=x86-64-v3 -passes=loop-block-split \
; RUN:   -pass-remarks=loop-block-split -disable-output %s 2>&1 | FileCheck %s --check-prefix=AVX2

; o[i] = clamp(y[i] + ((v[i / 2] - 128) * 179 >> 7)). SSE2 moves each lane to
; take the even bytes from the odd ones, so a longer run would only be more code.
; SSE2: split loop into blocks of 16 iterations
; AVX2: split loop into blocks of 32 iterations
define void @pairs_of_bytes(ptr %o, ptr %y, ptr %v, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = lshr i64 %i, 1
  %v.addr = getelementptr inbounds i8, ptr %v, i64 %q
  %chroma = load i8, ptr %v.addr
  %chroma.wide = zext i8 %chroma to i32
  %product = mul i32 %chroma.wide, 179
  %biased = add i32 %product, -22912
  %shift = ashr i32 %biased, 7
  %y.addr = getelementptr inbounds i8, ptr %y, i64 %i
  %luma = load i8, ptr %y.addr
  %luma.wide = zext i8 %luma to i32
  %sum = add i32 %luma.wide, %shift
  %positive = call i32 @llvm.smax.i32(i32 %sum, i32 0)
  %clamped = call i32 @llvm.umin.i32(i32 %positive, i32 255)
  %red = trunc i32 %clamped to i8
  %o.addr = getelementptr inbounds i8, ptr %o, i64 %i
  store i8 %red, ptr %o.addr
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; if (c[i]) o[i] = x[i] * s[i / 4]. The split pays by the blocks that need no
; masked store.
; AVX2-NEXT: split loop into blocks of 4 iterations
define void @one_masked_vector(ptr noalias %o, ptr %x, ptr %s, ptr %c, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %c.addr = getelementptr inbounds i32, ptr %c, i64 %i
  %flag = load i32, ptr %c.addr
  %skip = icmp eq i32 %flag, 0
  br i1 %skip, label %latch, label %then

then:
  %q = lshr i64 %i, 2
  %scale.addr = getelementptr inbounds double, ptr %s, i64 %q
  %scale = load double, ptr %scale.addr
  %v.addr = getelementptr inbounds double, ptr %x, i64 %i
  %v = load double, ptr %v.addr
  %product = fmul double %v, %scale
  %o.addr = getelementptr inbounds double, ptr %o, i64 %i
  store double %product, ptr %o.addr
  br label %latch

latch:
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; RUN: opt -mtriple=x86_64-unknown-linux-gnu -mcpu=x86-64-v3 -passes=loop-block-split \
; RUN:   -loop-block-split-force=1 -S %s | FileCheck %s --check-prefix=AVX2
; RUN: opt -mtriple=x86_64-unknown-linux-gnu -mcpu=x86-64-v4 -passes=loop-block-split \
; RUN:   -loop-block-split-force=1 -S %s | FileCheck %s --check-prefix=AVX512

; A masked store is slow with AVX2, and not with AVX-512.
; AVX2:       %split.all = and i1 %split.so.far,
; AVX2:       br i1 %split.all, label %split.unmasked, label %split.masked
; AVX2:       br label %[[MASKED:split.inner[0-9]+]]
; AVX2:       split.inner:
; AVX2-NOT:   br
; AVX2:       store i32
; AVX2:       {{^}}[[MASKED]]:
; AVX2:       br i1 %set
; AVX2:       store i32
; AVX512-NOT: split.all
; AVX512:     split.inner:
; AVX512:     br i1 %set
define void @conditional_store(ptr noalias %o, ptr %c, ptr %s, i64 %n, i64 %end) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %flag.addr = getelementptr inbounds i32, ptr %c, i64 %i
  %flag = load i32, ptr %flag.addr
  %set = icmp ne i32 %flag, 0
  br i1 %set, label %then, label %latch

then:
  %q = lshr i64 %i, 4
  %scale.addr = getelementptr inbounds i32, ptr %s, i64 %q
  %scale = load i32, ptr %scale.addr
  %o.addr = getelementptr inbounds i32, ptr %o, i64 %i
  store i32 %scale, ptr %o.addr
  br label %latch

latch:
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

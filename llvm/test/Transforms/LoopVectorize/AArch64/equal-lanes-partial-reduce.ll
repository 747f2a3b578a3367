; RUN: opt -passes=loop-vectorize -mattr=+dotprod -force-vector-width=16 -force-vector-interleave=1 -S %s | FileCheck %s

target triple = "aarch64-unknown-linux-gnu"

; The extend of the scale stays wide, as a part of the dot product.
; CHECK-LABEL: @dot_product(
; CHECK:         sext <16 x i8> %broadcast.splat to <16 x i32>
; CHECK:         call <4 x i32> @llvm.vector.partial.reduce.add
define i32 @dot_product(ptr %x, ptr %p, i64 %n) {
entry:
  br label %loop

loop:
  %iv = phi i64 [ 0, %entry ], [ %iv.next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %loop ]
  %block = lshr i64 %iv, 4
  %s.addr = getelementptr i8, ptr %p, i64 %block
  %s = load i8, ptr %s.addr
  %s.ext = sext i8 %s to i32
  %x.addr = getelementptr i8, ptr %x, i64 %iv
  %x.val = load i8, ptr %x.addr
  %x.ext = sext i8 %x.val to i32
  %product = mul i32 %x.ext, %s.ext
  %sum.next = add i32 %sum, %product
  %iv.next = add i64 %iv, 1
  %done = icmp eq i64 %iv.next, %n
  br i1 %done, label %exit, label %loop

exit:
  ret i32 %sum.next
}

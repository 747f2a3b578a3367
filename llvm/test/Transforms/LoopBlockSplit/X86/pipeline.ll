; RUN: opt -passes='default<O2>' -S %s | FileCheck %s
; RUN: opt -passes='default<O3>' -S %s | FileCheck %s
; RUN: opt -passes='lto<O2>' -S %s | FileCheck %s
; RUN: opt -passes='default<O1>' -S %s | FileCheck %s --check-prefix=OFF
; RUN: opt -passes='default<O3>' -enable-loop-block-split=false -S %s | FileCheck %s --check-prefix=OFF

target triple = "x86_64-unknown-linux-gnu"

; o[i] = x[i] * exp(s[i / n]) makes one call for a block, and is vectorized.
; CHECK-LABEL: @gain(
; CHECK:       split.outer:
; CHECK:       [[E:%.*]] = {{.*}}call double @exp(
; CHECK:       insertelement <4 x double> poison, double [[E]]
; CHECK:       fmul <4 x double>
; OFF-LABEL:   @gain(
; OFF-NOT:     <4 x double>
define void @gain(ptr %o, ptr %x, ptr %s, i64 %n, i64 %end) #0 {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %q = udiv i64 %i, %n
  %scale.addr = getelementptr inbounds double, ptr %s, i64 %q
  %scale = load double, ptr %scale.addr
  %e = call double @exp(double %scale)
  %v.addr = getelementptr inbounds double, ptr %x, i64 %i
  %v = load double, ptr %v.addr
  %product = fmul double %v, %e
  %o.addr = getelementptr inbounds double, ptr %o, i64 %i
  store double %product, ptr %o.addr
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

; The sums stay in registers, and are combined after the last block.
; CHECK-LABEL: @sum(
; CHECK-NOT:   alloca
; CHECK:       %split.partials{{.*}} = phi <8 x i32>
; CHECK-NOT:   llvm.vector.reduce
; CHECK:       br i1 %{{.*}}, label %split.done
; CHECK:       llvm.vector.reduce.add
; OFF-LABEL:   @sum(
; OFF-NOT:     split.block
define i32 @sum(ptr %x, ptr %s, i64 %end) #0 {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %loop ]
  %q = lshr i64 %i, 4
  %scale.addr = getelementptr inbounds i32, ptr %s, i64 %q
  %scale = load i32, ptr %scale.addr
  %v.addr = getelementptr inbounds i32, ptr %x, i64 %i
  %v = load i32, ptr %v.addr
  %inverse = sdiv i32 1000, %scale
  %product = mul i32 %v, %inverse
  %sum.next = add i32 %sum, %product
  %i.next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %i.next, %end
  br i1 %done, label %exit, label %loop

exit:
  ret i32 %sum.next
}

declare double @exp(double) nounwind willreturn memory(errnomem: write)

attributes #0 = { "target-cpu"="x86-64-v3" }

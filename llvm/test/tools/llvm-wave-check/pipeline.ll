; The output of the optimizer and of the back end's IR passes can be checked.

; RUN: opt -O3 %s -o %t.opt.bc
; RUN: llc -stop-after=amdgpu-rewrite-undef-for-phi %s -o %t.mir
; RUN: sed -e '1d' -e '/^\.\.\.$/,$d' %t.mir > %t.llc.ll
; RUN: FileCheck %s --check-prefix=LOWERED < %t.llc.ll
; RUN: llvm-wave-check %s -one-wave -against=%t.opt.bc -against=%t.llc.ll | FileCheck %s

; LOWERED-DAG: call {{.*}} @llvm.amdgcn.kernarg.segment.ptr(
; LOWERED-DAG: call {{.*}} @llvm.amdgcn.if.i64(
; LOWERED-DAG: call {{.*}} @llvm.amdgcn.else.i64.i64(
; LOWERED-DAG: call {{.*}} @llvm.amdgcn.loop.i64(

; CHECK: @f: 60 runs (60 finished, 0 undefined, 0 over the limit), 60 compared

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr addrspace(1) noalias %out, ptr addrspace(1) %in) "target-cpu"="gfx900" {
entry:
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %lane
  %x = load i32, ptr addrspace(1) %from
  %count = and i32 %x, 7
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i64 [ 0, %entry ], [ %more, %loop ]
  %here = call i64 @llvm.amdgcn.icmp.i64.i32(i32 0, i32 0, i32 32)
  %more = add i64 %sum, %here
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %count
  br i1 %again, label %loop, label %split
split:
  %odd = trunc i32 %x to i1
  br i1 %odd, label %then, label %else
then:
  %a = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %lane)
  br label %exit
else:
  %b = call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %x, i32 0)
  br label %exit
exit:
  %c = phi i32 [ %a, %then ], [ %b, %else ]
  %wide = zext i32 %c to i64
  %result = xor i64 %more, %wide
  %to = getelementptr i64, ptr addrspace(1) %out, i32 %lane
  store i64 %result, ptr addrspace(1) %to
  ret void
}

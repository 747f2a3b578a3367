; RUN: llc -mtriple=amdgpu9.00 -verify-machineinstrs -stop-after=si-i1-copies < %s | FileCheck %s

; The phi of %both at the exit takes the place of its input, which V_CNDMASK
; needs in a class without exec.
; CHECK: [[BOTH:%[0-9]+]]:sreg_64_xexec = S_AND_B64
; CHECK: V_CNDMASK_B32_e64 0, 0, 0, 1, [[BOTH]],
define void @used_in_and_after_loop(ptr addrspace(1) %out, i32 inreg %a, i1 %b, i32 %x) {
entry:
  br label %loop

loop:
  %limit = phi i32 [ %a, %entry ], [ 0, %latch ]
  %below = icmp ult i32 %x, %limit
  %both = and i1 %below, %b
  %mask = call i64 @llvm.amdgcn.ballot.i64(i1 %both)
  %all = icmp eq i64 %mask, -1
  br i1 %all, label %then, label %latch

then:
  store i32 1, ptr addrspace(1) %out
  br label %latch

latch:
  %done = icmp eq i32 %a, 0
  br i1 %done, label %exit, label %loop

exit:
  %r = select i1 %both, i32 0, i32 %x
  store i32 %r, ptr addrspace(1) %out
  ret void
}

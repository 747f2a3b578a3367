target triple = "amdgcn-amd-amdhsa"
define i32 @temporal(i32 %x) convergent {
entry:
  %n = and i32 %x, 7
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %n
  br i1 %again, label %loop, label %exit
exit:
  %r = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %x, i32 %i)
  ret i32 %r
}
define void @guarded(ptr addrspace(1) %out, i32 %x) convergent {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %mine = icmp eq i32 %i, %x
  br i1 %mine, label %then, label %latch
then:
  %u = call noundef i32 @llvm.amdgcn.readanylane.i32(i32 %x)
  store i32 %u, ptr addrspace(1) %out
  br label %latch
latch:
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, 3
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

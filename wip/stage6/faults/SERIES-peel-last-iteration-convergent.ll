; WRONG CODE in stock and with stages 1 to 4 (program 26729 of fuzz-waves, through plain opt -O3; a stock fault).
; opt -passes=loop-unroll-full -S FILE -o o.ll; llvm-wave-check FILE -against=o.ll   (original 3, peeled 7)
; The LAST iteration is peeled off a loop that has a convergent call and a trip count that differs per lane, so
; all lanes' last iterations run together. Runtime unrolling refuses a remainder for the same reason.
; Fix, in llvm/lib/Transforms/Utils/LoopPeel.cpp, canPeelLastIteration(), after the SCEVCouldNotCompute check:
;   // Threads with different trip counts would run their last iterations
;   // together, and no longer with the threads that are still in the loop.
;   if (!isa<SCEVConstant>(BTC) && any_of(L.blocks(), [](const BasicBlock *BB) {
;         return any_of(*BB, [](const Instruction &I) {
;           const auto *Call = dyn_cast<CallBase>(&I);
;           return Call && Call->isConvergent();
;         });
;       }))
;     return false;
; TESTED: with that, this file and program 26729 are clean.
target triple = "amdgcn-amd-amdhsa"
define void @f(ptr addrspace(1) %out, i32 %x) convergent {
entry:
  %last = and i32 %x, 3
  %count = add nuw nsw i32 %last, 1
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %is.last = icmp eq i32 %last, %i
  %value = select i1 %is.last, i32 7, i32 3
  %least = call i32 @llvm.amdgcn.wave.reduce.umin.i32(i32 %value, i32 0)
  store i32 %least, ptr addrspace(1) %out
  %next = add nuw nsw i32 %i, 1
  %again = icmp ne i32 %next, %count
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

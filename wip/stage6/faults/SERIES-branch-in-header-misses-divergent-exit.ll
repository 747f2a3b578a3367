; WRONG CODE, in stock AND with stages 1 to 4 (about 1 in 500 random CFGs; an eleventh stock fault).
; llvm-wave-check FILE  (or opt -passes='print<uniformity>'): %r is called uniform, but lanes with %d leave
; through %side in iteration %a while the others go on, so %i is temporally divergent at %exit.
; Cause: GenericUniformityImpl.h, computeJoinPoints(): "Skipping DivTermBlock". When the divergent branch is IN THE
; HEADER of a reducible cycle and neither successor is an exit, the label that comes back to the header is never
; pushed to the exits, so CycleDivBlocks stays empty. (With the branch in any other block it works.)
; Fix:   if (BlockIdx == DivTermIdx && !CyclePOT.isReducibleCycleHeader(Block)) {
; (Regions.getFrontier is not used for it, as the block dominates itself.)
; TESTED: with that one line, 12,000 random CFGs show no fault (8 in 4,000 without). Of the .ll files in
; Analysis/UniformityAnalysis only our own dominated-regions.ll gains a DIVERGENT (%use in the loop test, rightly;
; its CHECKs still pass). The fix is in a template, so MachineUniformityAnalysis gets it too.
target triple = "amdgcn-amd-amdhsa"
define i32 @f(i1 %d, i32 inreg %a, i32 inreg %b) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %next = add i32 %i, 1
  br i1 %d, label %side, label %latch
side:
  %stay = icmp ne i32 %i, %a
  br i1 %stay, label %latch, label %exit
latch:
  %again = icmp ult i32 %i, %b
  br i1 %again, label %head, label %exit
exit:
  %r = add i32 %i, 0
  ret i32 %r
}

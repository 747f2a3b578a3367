; WRONG CODE in stock and with stages 1 to 4 (program 61445 of fuzz-waves, in llc; a stock fault, not about uniformity).
; opt -passes=structurizecfg -S FILE -o o.ll; llvm-wave-check FILE -against=o.ll
; Lanes that go second -> third -> else return 15, not %x. StructurizeCFG::simplifyHoistedPhis() replaces the hoisted
; value by the Flow block's phi, though lanes can reach %else over an edge on which that phi has another value.
; Fix: StructurizeCFG.diff beside this file (git apply). TESTED: this file and program 61445 are clean; the output for
; every file in Transforms/StructurizeCFG, and for CodeGen/AMDGPU/structurize-hoist.ll, is unchanged.
; Not run: the rest of CodeGen/AMDGPU. (LoopPeel.diff beside this file is the fix for SERIES-peel-last-*.ll.)
target triple = "amdgcn-amd-amdhsa"
define i32 @f(<2 x i32> %v, i1 %a, i1 %b, i1 %c) {
entry:
  br i1 %a, label %first, label %else
first:
  br i1 %b, label %else, label %second
second:
  br i1 %c, label %join, label %third
third:
  br label %else
else:
  %x = extractelement <2 x i32> %v, i32 0
  br label %join
join:
  %r = phi i32 [ 15, %second ], [ %x, %else ]
  ret i32 %r
}

; A stock wrong-code fault that stages 1 to 4 (as exported at 06:58) do not fix; the generator hits it.
; opt -passes=instcombine gives exec; the answer is 0 (5e-45 < 0 is false).
; AMDGPUInstCombineIntrinsic.cpp, case amdgcn_icmp/fcmp: ConstantFoldCompareInstOperands is called without
; an instruction, returns null for a denormal, and "not known to be false" is taken as true.
; Fix: pass &II, and fold to exec only if the result is non-null and true (else break).
target triple = "amdgcn-amd-amdhsa"
define i64 @f() convergent {
  %m = call i64 @llvm.amdgcn.fcmp.i64.f32(float 0x36C4000000000000, float 0.0, i32 4)
  ret i64 %m
}

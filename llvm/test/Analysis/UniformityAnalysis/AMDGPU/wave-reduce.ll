; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s

; CHECK-LABEL: for function 'reductions'
define void @reductions(i32 %x, float %f) {
; CHECK: {{^ }}%add =
  %add = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 %x, i32 0)
; CHECK: {{^ }}%sub =
  %sub = call i32 @llvm.amdgcn.wave.reduce.sub.i32(i32 %x, i32 0)
; CHECK: {{^ }}%min =
  %min = call i32 @llvm.amdgcn.wave.reduce.min.i32(i32 %x, i32 0)
; CHECK: {{^ }}%max =
  %max = call i32 @llvm.amdgcn.wave.reduce.max.i32(i32 %x, i32 0)
; CHECK: {{^ }}%umin =
  %umin = call i32 @llvm.amdgcn.wave.reduce.umin.i32(i32 %x, i32 0)
; CHECK: {{^ }}%umax =
  %umax = call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %x, i32 0)
; CHECK: {{^ }}%and =
  %and = call i32 @llvm.amdgcn.wave.reduce.and.i32(i32 %x, i32 0)
; CHECK: {{^ }}%or =
  %or = call i32 @llvm.amdgcn.wave.reduce.or.i32(i32 %x, i32 0)
; CHECK: {{^ }}%xor =
  %xor = call i32 @llvm.amdgcn.wave.reduce.xor.i32(i32 %x, i32 0)
; CHECK: {{^ }}%fadd =
  %fadd = call float @llvm.amdgcn.wave.reduce.fadd.f32(float %f, i32 0)
; CHECK: {{^ }}%fsub =
  %fsub = call float @llvm.amdgcn.wave.reduce.fsub.f32(float %f, i32 0)
; CHECK: {{^ }}%fmin =
  %fmin = call float @llvm.amdgcn.wave.reduce.fmin.f32(float %f, i32 0)
; CHECK: {{^ }}%fmax =
  %fmax = call float @llvm.amdgcn.wave.reduce.fmax.f32(float %f, i32 0)
  ret void
}

; Each iteration reduces over fewer lanes.
; CHECK-LABEL: for function 'after_divergent_loop'
define void @after_divergent_loop(i32 %x) {
entry:
  br label %loop
loop:
; CHECK: {{^ }}%max =
  %max = call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %x, i32 0)
  %again = icmp ne i32 %max, %x
  br i1 %again, label %loop, label %exit
exit:
; CHECK: DIVERGENT: %use =
  %use = add i32 %max, 1
  ret void
}

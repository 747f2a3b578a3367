; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s

; CHECK-LABEL: offset_from_float:
; CHECK: v_cvt_u32_f32
; CHECK: v_readfirstlane_b32 [[OFFSET:s[0-9]+]],
; CHECK-NOT: saveexec
; CHECK: buffer_store_dword {{.*}}, [[OFFSET]] offen
define amdgpu_kernel void @offset_from_float(ptr addrspace(8) %buffer, float %start) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %offset = fptoui float %start to i32
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %id, ptr addrspace(8) %buffer, i32 %id, i32 %offset, i32 0)
  ret void
}

; CHECK-LABEL: base_from_lds:
; CHECK-COUNT-2: v_readfirstlane_b32
; CHECK-NOT: {{saveexec|v_readfirstlane}}
; CHECK: buffer_store_dword
define amdgpu_kernel void @base_from_lds(ptr addrspace(3) %slot) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %base = load ptr, ptr addrspace(3) %slot
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p0(ptr %base, i16 0, i64 4096, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %id, ptr addrspace(8) %buffer, i32 %id, i32 0, i32 0)
  ret void
}

; Lanes leave the loop with different values.
; CHECK-LABEL: after_divergent_exit:
; CHECK: s_and_saveexec_b64
; CHECK: buffer_store_dword
; CHECK: s_cbranch_execnz
define amdgpu_kernel void @after_divergent_exit(ptr addrspace(8) %buffer) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop

loop:
  %f = phi float [ 0.0, %entry ], [ %next, %loop ]
  %next = fadd float %f, 4.0
  %offset = fptoui float %next to i32
  %again = icmp ult i32 %offset, %id
  br i1 %again, label %loop, label %exit

exit:
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %id, ptr addrspace(8) %buffer, i32 %id, i32 %offset, i32 0)
  ret void
}

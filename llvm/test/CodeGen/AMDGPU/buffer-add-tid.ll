; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel=0 < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel=1 < %s | FileCheck %s

; Each lane loads its own element, so the product is no scalar.
; CHECK-LABEL: {{^}}own_element:
; CHECK: buffer_load_dword [[MINE:v[0-9]+]]
; CHECK-NOT: v_readfirstlane
; CHECK: v_mul_lo_u32 v{{[0-9]+}}, [[MINE]],
define amdgpu_kernel void @own_element(ptr addrspace(1) %p, i32 %k) {
  %set = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %p, i16 4, i64 256, i32 8388608)
  %mine = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %set, i32 0, i32 0, i32 0)
  %r = mul i32 %mine, %k
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %out = getelementptr i32, ptr addrspace(1) %p, i32 %id
  store i32 %r, ptr addrspace(1) %out
  ret void
}

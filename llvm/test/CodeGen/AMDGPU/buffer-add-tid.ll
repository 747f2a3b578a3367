; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -global-isel=0 < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -global-isel=1 < %s | FileCheck %s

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

; A descriptor that is passed in may have the bit too.
; CHECK-LABEL: {{^}}read_other_lane:
; CHECK: buffer_load_dword [[MINE:v[0-9]+]]
; CHECK: v_readlane_b32 s{{[0-9]+}}, [[MINE]], 3
define amdgpu_cs void @read_other_lane(ptr addrspace(8) inreg %given, ptr addrspace(1) %out) {
  %mine = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %given, i32 0, i32 0, i32 0)
  %third = call i32 @llvm.amdgcn.readlane.i32(i32 %mine, i32 3)
  store i32 %third, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: {{^}}branch:
; CHECK-NOT: v_readfirstlane
; CHECK: s_and_saveexec_b64
define amdgpu_cs void @branch(ptr addrspace(8) inreg %given, ptr addrspace(1) %out) {
entry:
  %val = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %given, i32 0, i32 0, i32 0)
  %zero = icmp eq i32 %val, 0
  br i1 %zero, label %then, label %exit

then:
  store i32 1, ptr addrspace(1) %out
  br label %exit

exit:
  ret void
}

; These two branches stay scalar.
; CHECK-LABEL: {{^}}branch_asserted:
; CHECK-NOT: saveexec
; CHECK: s_cbranch_{{scc|vcc}}
define amdgpu_cs void @branch_asserted(ptr addrspace(8) inreg %given, ptr addrspace(1) %out) {
entry:
  %val = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %given, i32 0, i32 0, i32 0), !amdgpu.no.add.tid !{}
  %zero = icmp eq i32 %val, 0
  br i1 %zero, label %then, label %exit

then:
  store i32 1, ptr addrspace(1) %out
  br label %exit

exit:
  ret void
}

; CHECK-LABEL: {{^}}branch_fat_pointer:
; CHECK-NOT: saveexec
; CHECK: s_cbranch_{{scc|vcc}}
define amdgpu_cs void @branch_fat_pointer(ptr addrspace(7) inreg %given, ptr addrspace(1) %out) {
entry:
  %val = load i32, ptr addrspace(7) %given
  %zero = icmp eq i32 %val, 0
  br i1 %zero, label %then, label %exit

then:
  store i32 1, ptr addrspace(1) %out
  br label %exit

exit:
  ret void
}

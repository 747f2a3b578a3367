; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s

; The offset is known to fit in 32 bits, and so goes into the load.
; CHECK-LABEL: {{^}}small_index:
; CHECK-NOT: s_addc_u32
; CHECK: s_load_dword s{{[0-9]+}}, s[{{[0-9:]+}}], s{{[0-9]+}}
define amdgpu_kernel void @small_index(ptr addrspace(4) %table, ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %wave = lshr i32 %id, 6
  %index = call i32 @llvm.amdgcn.readanylane(i32 %wave)
  %wide = zext i32 %index to i64
  %address = getelementptr inbounds i32, ptr addrspace(4) %table, i64 %wide
  %value = load i32, ptr addrspace(4) %address
  store i32 %value, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: {{^}}any_index:
; CHECK: s_addc_u32
define i32 @any_index(ptr addrspace(4) inreg %table, i32 %x) {
  %index = call i32 @llvm.amdgcn.readanylane(i32 %x)
  %wide = zext i32 %index to i64
  %address = getelementptr inbounds i32, ptr addrspace(4) %table, i64 %wide
  %value = load i32, ptr addrspace(4) %address
  ret i32 %value
}

; RUN: llc -mtriple=amdgcn -mcpu=gfx900 < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -global-isel < %s | FileCheck %s

; Only lane 5 receives %x, so the branch needs an exec mask.
; CHECK-LABEL: scatter:
; CHECK: ds_permute_b32
; CHECK: s_and_saveexec_b64
define amdgpu_ps void @scatter(ptr addrspace(1) %out, i32 inreg %x) {
  %r = call i32 @llvm.amdgcn.ds.permute(i32 20, i32 %x)
  %c = icmp ne i32 %r, 0
  br i1 %c, label %then, label %end
then:
  store i32 1, ptr addrspace(1) %out
  br label %end
end:
  ret void
}

; RUN: %exits-with 1 llvm-wave-check %s -workgroup-size=64 \
; RUN:   | FileCheck %s --implicit-check-not='fault in'

; One address gives all lanes one value, unless it is in private memory.

@lds = addrspace(3) global i32 poison

define internal i32 @read(ptr inreg %p) nodivergencesource {
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK: @global: 60 runs (60 finished
define amdgpu_kernel void @global(ptr addrspace(1) %in) {
  %flat = addrspacecast ptr addrspace(1) %in to ptr
  %v = call i32 @read(ptr inreg %flat)
  ret void
}

; CHECK: @local: 60 runs (60 finished
define amdgpu_kernel void @local() {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  store i32 %id, ptr addrspace(3) @lds
  %v = call i32 @read(ptr inreg addrspacecast (ptr addrspace(3) @lds to ptr))
  ret void
}

; The compiler may take %index to be 0 in all lanes.
; CHECK: @made_up_address: 60 runs (60 finished
define amdgpu_kernel void @made_up_address(ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %odd = trunc i32 %id to i1
  br i1 %odd, label %side, label %join
side:
  br label %join
join:
  %v = phi i8 [ poison, %entry ], [ 0, %side ]
  %index = freeze i8 %v
  %p = getelementptr i32, ptr addrspace(1) %in, i8 %index
  %loaded = load i32, ptr addrspace(1) %p
  ret void
}

; CHECK:      fault in @private: the analysis calls a value uniform
; CHECK-NEXT:   %v = call i32 @read(ptr inreg %flat)
; CHECK-NEXT:   lane 0: 0
; CHECK-NEXT:   lane 1: 1
define amdgpu_kernel void @private() {
  %slot = alloca i32, addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  store i32 %id, ptr addrspace(5) %slot
  %flat = addrspacecast ptr addrspace(5) %slot to ptr
  %v = call i32 @read(ptr inreg %flat)
  ret void
}

; Found on STOCK (not yet run on the series): on gfx10/11 wave64, ds.bpermute with BOTH operands
; uniform is not uniform. Each half reads its own lane, and one of the two may be inactive (gives 0).
; So on those targets (and with no -mcpu) the rule must be NeverUniform, not Default.
; llvm-wave-check -mcpu=gfx1100 -mattr=+wavefrontsize64
define i32 @f(i32 inreg %address, i32 inreg %x) {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x)
  ret i32 %r
}

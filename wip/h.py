from ed import *
TTI=INC+'Analysis/TargetTransformInfo.h'; TTII=INC+'Analysis/TargetTransformInfoImpl.h'
def h_operand():
    sub(INC+'ADT/Uniformity.h','  NeverUniform\n','''  NeverUniform,

  /// The target decides from the uniformity of each operand. See
  /// TargetTransformInfo::isUniform and TargetInstrInfo::isUniform.
  Custom
''')
    after(TTI,'InstructionUniformity getInstructionUniformity(const Value *V) const;\n','''
  /// Return whether \\p I, whose uniformity is InstructionUniformity::Custom,
  /// has a uniform result.
  ///
  /// \\p UniformArgs has a bit for each argument if \\p I is a call, and for each
  /// operand otherwise. A bit is set if that use is uniform, which a use outside
  /// a cycle with a divergent exit need not be even if the value is.
  ///
  /// The query is repeated as uses turn divergent. It must return true if all
  /// bits are set, and clearing a bit must never turn false into true.
  LLVM_ABI bool isUniform(const Instruction *I,
                          const SmallBitVector &UniformArgs) const;
''')
    after(TTII,'    return InstructionUniformity::Default;\n  }\n','''
  virtual bool isUniform(const Instruction *I,
                         const SmallBitVector &UniformArgs) const {
    llvm_unreachable("target reports Custom uniformity but has no rule");
  }
''')
    T=INC+'CodeGen/TargetInstrInfo.h'
    before(T,'class SMSchedule;\n','class SmallBitVector;\n')
    after(T,'    return InstructionUniformity::Default;\n  }\n','''
  /// Return whether \\p MI, whose uniformity is InstructionUniformity::Custom,
  /// has uniform results.
  ///
  /// \\p UniformArgs has a bit for each explicit operand other than the defs and
  /// the intrinsic ID, so an intrinsic's arguments are numbered as in IR. The
  /// contract is that of TargetTransformInfo::isUniform.
  virtual bool isUniform(const MachineInstr &MI,
                         const SmallBitVector &UniformArgs) const {
    llvm_unreachable("target reports Custom uniformity but has no rule");
  }
''')
def h_ral():
    before(INC+'IR/IntrinsicsAMDGPU.td','''// The lane argument must be uniform across the currently active threads of the
// current wave. Otherwise, the result is undefined.
def int_amdgcn_readlane ''','''// Returns the operand, as a uniform value, if it is the same in all threads that
// execute the call together, and poison otherwise.
def int_amdgcn_readanylane :
  Intrinsic<[llvm_any_ty], [LLVMMatchType<0>],
            [IntrNoMem, IntrConvergent, IntrWillReturn, IntrNoCallback, IntrNoFree, IntrNoSync]>;

''')
def h_clang():
    after('clang/include/clang/Basic/BuiltinsAMDGPU.def','BUILTIN(__builtin_amdgcn_readfirstlane, "ii", "nc")\n','BUILTIN(__builtin_amdgcn_readanylane, "v.", "nct")\n')
def h_ias():
    before(TTI,'  /// Rewrite intrinsic call \\p II such that \\p OldV will be replaced with \\p\n','''  /// Return true if \\p IID is a target intrinsic that is overloaded on the type
  /// of its only argument and result, and for which casting a pointer argument
  /// to the flat address space has the same effect as casting the result.
  LLVM_ABI bool commutesWithAddrSpaceCast(Intrinsic::ID IID) const;

''')
    before(TTII,'  virtual Value *rewriteIntrinsicWithAddressSpace(','''  virtual bool commutesWithAddrSpaceCast(Intrinsic::ID IID) const {
    return false;
  }

''')
def h_vote():
    before(TTI,'/// Attributes of a target dependent hardware loop.\n','''/// A comparison that is known to be true. It need not exist as an instruction.
struct ImpliedCompare {
  CmpInst::Predicate Pred;
  Value *LHS;
  Value *RHS;
};

''')
    before(TTI,'  /// Query the target whether the specified address space cast from FromAS to\n','''  /// A vote is an intrinsic that gathers a condition from several threads. If
  /// \\p Vote is one, return what holds in any thread that has executed it and
  /// got a value equal to \\p Result.
  ///
  /// \\p Result may have been narrowed or zero-extended: the two are equal as
  /// unsigned numbers. Only targets with branch divergence are asked.
  LLVM_ABI std::optional<ImpliedCompare>
  getCompareImpliedByResult(const IntrinsicInst &Vote,
                            const Value &Result) const;

'''.replace("may have been narrowed or zero-extended: the two are equal as\n  /// unsigned numbers.","may have another width; the two are then equal as unsigned\n  /// numbers."))
    before(TTII,'  virtual bool isValidAddrSpaceCast(','''  virtual std::optional<ImpliedCompare>
  getCompareImpliedByResult(const IntrinsicInst &Vote,
                            const Value &Result) const {
    return std::nullopt;
  }

''')
def h_ic():
    P=INC+'Transforms/InstCombine/InstCombiner.h'
    after(P,'class TargetTransformInfo;\n','struct ImpliedCompare;\n')
    after(P,'          SimplifyAndSetOp);\n','''  bool targetHasVoteIntrinsics() const;
  std::optional<ImpliedCompare>
  targetCompareImpliedByResult(const IntrinsicInst &Vote,
                               const Value &Result) const;
''')
def h_gvn():
    P=INC+'Transforms/Scalar/GVN.h'
    after(P,'class TargetLibraryInfo;\n','class TargetTransformInfo;\n')
    after(P,'  const TargetLibraryInfo *TLI = nullptr;\n','  /// Null unless the function may have divergent branches.\n  const TargetTransformInfo *DivergentTTI = nullptr;\n')
    sub(P,'const TargetLibraryInfo &RunTLI, AAResults','const TargetLibraryInfo &RunTLI, const TargetTransformInfo &RunTTI, AAResults')
ST=A+'AMDGPUSearchableTables.td'
def sod(*n): return ''.join(f'def : SourceOfDivergence<int_amdgcn_{x}>;\n' for x in n)
SCALE=[f'pk8_{t}_{s}' for s in('fp8','bf8','fp4') for t in('f16','bf16','f32')]+[f'pk16_{t}_{s}' for s in('fp6','bf6') for t in('f16','bf16','f32')]
def h_cross():
    after(ST,sod('permlane32_swap'),'''
// These move data between lanes, and what a lane receives depends on its
// position or on which lanes are active.
'''+sod('ds_permute','ds_bpermute','ds_bpermute_fi_b32','permlane64','wave_shuffle','cooperative_atomic_load_32x4B','cooperative_atomic_load_16x8B','cooperative_atomic_load_8x16B')+'''foreach from = ["fp8", "bf8", "fp4", "fp6", "bf6"] in {
  defvar pack = !if(!or(!eq(from, "fp6"), !eq(from, "bf6")), "pk16", "pk8");
  foreach to = ["f16", "bf16", "f32"] in
  def : SourceOfDivergence<
      !cast<Intrinsic>("int_amdgcn_cvt_scale_" # pack # "_" # to # "_" # from)>;
}

// Each lane sees the updates that the lanes before it made to memory.
'''+sod('ds_atomic_barrier_arrive_rtn_b64','ds_bvh_stack_rtn','ds_bvh_stack_push4_pop1_rtn','ds_bvh_stack_push8_pop1_rtn','ds_bvh_stack_push8_pop2_rtn',*[k+'_buffer_atomic_sub_clamp_u32' for k in('raw','raw_ptr','struct','struct_ptr')]))
def h_inactive():
    after(ST,sod('init_whole_wave'),sod('set_inactive','set_inactive_chain_arg'))
    sub(A+'SIInstructions.td','let isConvergent = 1 in\ndef V_SET_INACTIVE_B32','let isConvergent = 1, IsNeverUniform = 1 in\ndef V_SET_INACTIVE_B32')
def h_flat():
    before(ST,sod('global_load_tr_b64'),'// A flat address may be in private memory.\n'+sod(*[f'flat_load_monitor_b{n}' for n in(32,64,128)])+'\n')
def h_bperm():
    after(A+'GCNSubtarget.h','''            getGeneration() == AMDGPUSubtarget::GFX12) ||
           isWave32();
  }
''','''
  /// Like supportsWaveWideBPermute, but safe for IR that may yet be compiled
  /// for another processor or wave size.
  bool isKnownWaveWideBPermute() const {
    return supportsBPermute() && isWaveSizeKnown() &&
           supportsWaveWideBPermute();
  }
''')
def h_pass():
    sub(A+'AMDGPU.h','''    : public PassInfoMixin<AMDGPUUniformIntrinsicCombinePass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM);
''','''    : public PassInfoMixin<AMDGPUUniformIntrinsicCombinePass> {
  explicit AMDGPUUniformIntrinsicCombinePass(const TargetMachine &TM) : TM(TM) {}
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM);

private:
  const TargetMachine &TM;
''')
def h_incodegen():
    sub(A+'AMDGPU.h',re.search(r'  explicit AMDGPUUniformIntrinsicCombinePass\(.*?private:\n  const TargetMachine &TM;\n',rd(A+'AMDGPU.h'),re.S)[0],'''  explicit AMDGPUUniformIntrinsicCombinePass(const TargetMachine &TM, bool InCodeGen = false) : TM(TM), InCodeGen(InCodeGen) {}
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM);

private:
  const TargetMachine &TM;
  bool InCodeGen;
''')
def h_rules():
    after(GT+'.h','  InstructionUniformity getInstructionUniformity(const Value *V) const override;\n','''
  bool isUniform(const Instruction *I, const SmallBitVector &UniformArgs) const override;
''')
    after(A+'SIInstrInfo.h','  getInstructionUniformity(const MachineInstr &MI) const final;\n','''
  bool isUniform(const MachineInstr &MI, const SmallBitVector &UniformArgs) const final;
''')
    before(A+'SIISelLowering.h','  bool isSDNodeSourceOfDivergence(','  bool isSDNodeAlwaysUniform(const SDNode *N) const override;\n\n')
def h_reduce():
    after(ST,'def : AlwaysUniform<int_amdgcn_ballot>;\n','''foreach op = ["add", "sub", "min", "max", "umin", "umax", "and", "or", "xor",
              "fadd", "fsub", "fmin", "fmax"] in
def : AlwaysUniform<!cast<Intrinsic>("int_amdgcn_wave_reduce_" # op)>;
''')
def h_ral2(): after(ST,'def : AlwaysUniform<int_amdgcn_readfirstlane>;\n','def : AlwaysUniform<int_amdgcn_readanylane>;\n')
def h_ias2(): before(GT+'.h','  Value *rewriteIntrinsicWithAddressSpace(','  bool commutesWithAddrSpaceCast(Intrinsic::ID IID) const override;\n\n')
VOTE='''
  std::optional<ImpliedCompare> getCompareImpliedByResult(const IntrinsicInst &Vote, const Value &Result) const override;
'''
def h_vote2(): after(GT+'.h','  unsigned getNumberOfParts(Type *Tp) const override;\n',VOTE)
def h_nv(): after(NV+'NVPTXTargetTransformInfo.h','  InstructionUniformity getInstructionUniformity(const Value *V) const override;\n','''
  bool isUniform(const Instruction *I, const SmallBitVector &UniformArgs) const override;
''')
def h_nvvote(): after(NV+'NVPTXTargetTransformInfo.h','  unsigned getAssumedAddrSpace(const Value *V) const override;\n',VOTE)

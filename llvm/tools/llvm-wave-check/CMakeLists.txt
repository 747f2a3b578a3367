set(LLVM_LINK_COMPONENTS
  AllTargetsCodeGens
  AllTargetsDescs
  AllTargetsInfos
  Core
  Support
  )

add_llvm_tool(llvm-wave-check
  llvm-wave-check.cpp

  DEPENDS
  intrinsics_gen
  )

add_subdirectory(lib)
target_link_libraries(llvm-wave-check PRIVATE LLVMWaveCheck)

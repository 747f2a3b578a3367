set(LLVM_LINK_COMPONENTS
  Analysis
  AsmParser
  Core
  Support
  TargetParser
  )

add_llvm_unittest(WaveCheckTests
  AnnotationsTest.cpp
  BlockOrderTest.cpp
  BuffersTest.cpp
  CrossLaneTest.cpp
  FloatingPointTest.cpp
  InputsTest.cpp
  IntegerTest.cpp
  InterpreterTest.cpp
  LaunchFileTest.cpp
  MatrixTest.cpp
  MemoryOpsTest.cpp
  MemoryTest.cpp
  RaceDetectorTest.cpp
  RefinementTest.cpp
  RoutineTest.cpp
  TargetArithmeticTest.cpp
  WaveTest.cpp
  WaveValueTest.cpp
  WorkgroupTest.cpp

  DEPENDS
  intrinsics_gen
  )
target_include_directories(WaveCheckTests PRIVATE
  ${LLVM_MAIN_SRC_DIR}/tools/llvm-wave-check/lib)
target_link_libraries(WaveCheckTests PRIVATE LLVMWaveCheck)

# Cuts LLVM's build time from outside its tree. CMake includes this file after
# LLVM's project() call (CMAKE_PROJECT_LLVM_INCLUDE); it acts once every target
# is defined. Libraries get precompiled headers. UNOPTIMISED says what is compiled
# at -O0: "all", "none", or by default the code in which tests spend little time.
#
# A change to a header list or to a pattern recompiles what it matches.

set(pch_support
  <algorithm> <functional> <map> <memory> <optional> <set> <string> <vector>
  <llvm/ADT/DenseMap.h> <llvm/ADT/STLExtras.h> <llvm/ADT/SmallVector.h>
  <llvm/ADT/StringExtras.h> <llvm/ADT/StringMap.h> <llvm/Support/Error.h>
  <llvm/Support/raw_ostream.h>)
set(pch_ir ${pch_support}
  <llvm/IR/Constants.h> <llvm/IR/Dominators.h> <llvm/IR/IRBuilder.h>
  <llvm/IR/Instructions.h> <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h>
  <llvm/IR/PassManager.h> <llvm/Support/CommandLine.h>)
set(pch_codegen ${pch_ir}
  <llvm/CodeGen/MachineFunctionPass.h> <llvm/CodeGen/MachineInstrBuilder.h>
  <llvm/CodeGen/MachineRegisterInfo.h> <llvm/CodeGen/TargetInstrInfo.h>
  <llvm/CodeGen/TargetLowering.h> <llvm/Target/TargetMachine.h>)
set(pch_ast ${pch_support}
  <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/DeclCXX.h>
  <clang/AST/DeclTemplate.h> <clang/AST/ExprCXX.h>)

# `name` is a directory relative to the monorepo, so that the place of the cache
# cannot match a pattern.
function(pch_headers name dir out)
  set(headers "")
  if(name STREQUAL "clang/lib/CodeGen")
    set(headers ${pch_ast} ${pch_ir} "${dir}/CodeGenFunction.h")
  elseif(name MATCHES "^clang/lib/(Sema|Parse)$")
    set(headers ${pch_ast} <clang/Sema/Sema.h>)
  elseif(name MATCHES "^clang/lib/(AST|Analysis.*|Frontend|Serialization|Index|ExtractAPI|InstallAPI)$")
    set(headers ${pch_ast})
  elseif(name STREQUAL "llvm/lib/Target/AMDGPU")
    set(headers ${pch_codegen} "${dir}/GCNSubtarget.h")
  elseif(name MATCHES "^llvm/lib/(CodeGen.*|Target/[^/]+)$")
    set(headers ${pch_codegen})
  elseif(name MATCHES "^llvm/(lib/(IR|Analysis|Transforms/.*|SandboxIR|Passes)|tools/llvm-wave-check.*)$")
    set(headers ${pch_ir})
  elseif(name MATCHES "^llvm/unittests/(Analysis|Transforms/Vectorize)$")
    set(headers ${pch_ir} <gtest/gtest.h>)
  elseif(name MATCHES "^llvm/unittests/(CodeGen.*|Frontend|IR|Transforms/(IPO|Utils))$")
    set(headers ${pch_ir} <gmock/gmock.h>)
  elseif(name MATCHES "^llvm/unittests/" AND NOT name MATCHES "/(Target/|tools/)")
    set(headers ${pch_support} <gmock/gmock.h>)
  elseif(name MATCHES "^(llvm/lib|clang/lib|lld)/" AND NOT name MATCHES "/(Support|Demangle|Headers)")
    set(headers ${pch_support})
  endif()
  set(${out} ${headers} PARENT_SCOPE)
endfunction()

# These use a name that the precompiled headers also declare.
set(name_clashes CGLoopInfo.cpp TextDiagnostic.cpp raw_sha1_ostream_test.cpp)

set(cold_code
  "^clang/"
  "^llvm/(unittests|tools)/"
  "^llvm/lib/(Debug|DWARF|ExecutionEngine|Frontend|LTO|MCA|Obj|Passes|ProfileData|SandboxIR|TextAPI|XRay)"
  "^llvm/lib/Transforms/(Coroutines|Instrumentation|IPO|ObjCARC|Vectorize)"
  "^llvm/lib/Target/"
  "^llvm/lib/CodeGen/(LiveDebugValues|MIRParser)")
list(JOIN cold_code "|" cold_code)
set(hot_after_all "^llvm/(lib/Target/(AArch64|AMDGPU|RISCV)(/|$)|tools/llvm-wave-check)")

function(cut_build_time dir)
  file(RELATIVE_PATH name "${CMAKE_SOURCE_DIR}/.." "${dir}")
  pch_headers("${name}" "${dir}" headers)
  get_property(targets DIRECTORY "${dir}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(NOT type MATCHES "STATIC_LIBRARY|OBJECT_LIBRARY|EXECUTABLE")
      continue()
    endif()
    if(UNOPTIMISED STREQUAL "all" OR (NOT UNOPTIMISED STREQUAL "none"
        AND name MATCHES "${cold_code}" AND NOT name MATCHES "${hot_after_all}"))
      target_compile_options(${target} PRIVATE -O0)
    endif()
    # As a PIE, llc spends about a third of a small test on relocating itself.
    if(type STREQUAL "EXECUTABLE" AND NOT UNOPTIMISED STREQUAL "none")
      target_link_options(${target} PRIVATE -no-pie)
    endif()
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    list(LENGTH sources count)
    if(headers AND count GREATER 4)
      target_precompile_headers(${target} PRIVATE ${headers})
    endif()
  endforeach()
  if(name MATCHES "^(clang/lib/(CodeGen|Frontend)|llvm/unittests/Support)$")
    list(TRANSFORM name_clashes PREPEND "${dir}/" OUTPUT_VARIABLE files)
    set_source_files_properties(${files} DIRECTORY "${dir}"
      PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
  endif()
  get_property(children DIRECTORY "${dir}" PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    cut_build_time("${child}")
  endforeach()
endfunction()

cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL cut_build_time "${CMAKE_SOURCE_DIR}")

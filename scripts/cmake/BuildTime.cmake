# Cuts LLVM's build time from outside its tree. CMake includes this file after
# LLVM's project() call (CMAKE_PROJECT_LLVM_INCLUDE); it acts once every target
# is defined. Libraries get precompiled headers. UNOPTIMISED says what is compiled
# at -O0: "all", "none", or by default the code in which tests spend little time.
#
# LLVM's own way, in which libraries share a precompiled header, needs one
# optimization level throughout. Where levels differ it is turned off here, and
# each library precompiles the headers for itself.
#
# A change to a header list or to a pattern recompiles what it matches.

if(UNOPTIMISED STREQUAL "none")
  return()
endif()
set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)

set(pch_support <llvm/Support/pch.h>)
set(pch_ir <llvm/IR/pch.h>)
set(pch_codegen <llvm/CodeGen/pch.h>)
set(pch_ast <clang/AST/pch.h>)

# `name` is a directory relative to the monorepo, so that the place of the cache
# cannot match a pattern.
function(pch_headers name dir out)
  set(headers "")
  if(name MATCHES "^clang/lib/(Sema|Parse)$")
    set(headers ${pch_ast} <clang/Sema/Sema.h>)
  elseif(name MATCHES "^clang/lib/(Analysis.*|Frontend|Serialization|Index|ExtractAPI|InstallAPI|ScalableStaticAnalysis.*)$")
    set(headers ${pch_ast})
  elseif(name STREQUAL "llvm/lib/Target/AMDGPU")
    set(headers ${pch_codegen} "${dir}/GCNSubtarget.h")
  elseif(name MATCHES "^llvm/lib/(CodeGen.*|Target/[^/]+)$")
    set(headers ${pch_codegen})
  elseif(name MATCHES "^llvm/(lib/(Analysis|Transforms/.*|SandboxIR|Passes)|tools/llvm-wave-check.*)$")
    set(headers ${pch_ir})
  elseif(name MATCHES "^llvm/unittests/(Analysis|Transforms/Vectorize)$")
    set(headers ${pch_ir} <gtest/gtest.h>)
  elseif(name MATCHES "^llvm/unittests/(CodeGen.*|Frontend|IR|Transforms/(IPO|Utils))$")
    set(headers ${pch_ir} <gmock/gmock.h>)
  elseif(name MATCHES "^llvm/unittests/" AND NOT name MATCHES "/(Target/|tools/)")
    set(headers ${pch_support} <gmock/gmock.h>)
  elseif(name MATCHES "^(llvm/lib|clang/lib|lld|(llvm|clang)/utils/TableGen)" AND NOT name MATCHES "/(Support|Demangle|Headers)")
    set(headers ${pch_support})
  endif()
  set(${out} ${headers} PARENT_SCOPE)
endfunction()

# These use a name that the precompiled headers also declare.
set(name_clashes raw_sha1_ostream_test.cpp)

set(cold_code
  "^clang/"
  "^llvm/(unittests|tools)/"
  "^llvm/lib/(Debug|DWARF|ExecutionEngine|Frontend|LTO|MCA|Obj|Passes|ProfileData|SandboxIR|TextAPI|XRay)"
  "^llvm/lib/Transforms/(Coroutines|Instrumentation|IPO|ObjCARC|Vectorize)"
  "^llvm/lib/Target/"
  "^llvm/lib/CodeGen/(LiveDebugValues|MIRParser)")
list(JOIN cold_code "|" cold_code)
# The build itself runs these.
set(generators "^llvm/lib/Support$|/TableGen(/|$)")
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
    if(NOT name MATCHES "${generators}" AND (UNOPTIMISED STREQUAL "all"
        OR (name MATCHES "${cold_code}" AND NOT name MATCHES "${hot_after_all}")))
      target_compile_options(${target} PRIVATE -O0)
    endif()
    # As a PIE, llc spends about a third of a small test on relocating itself.
    if(type STREQUAL "EXECUTABLE")
      target_link_options(${target} PRIVATE -no-pie)
    endif()
    # GCC gains little from precompiled headers, and Clang before 18 mishandles them.
    if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 18)
      continue()
    endif()
    get_target_property(own_headers ${target} PRECOMPILE_HEADERS)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    list(LENGTH sources count)
    if(own_headers OR (headers AND count GREATER 4))
      set_target_properties(${target} PROPERTIES DISABLE_PRECOMPILE_HEADERS OFF)
      if(NOT own_headers)
        target_precompile_headers(${target} PRIVATE ${headers})
      endif()
    endif()
  endforeach()
  if(name MATCHES "^llvm/unittests/Support$")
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

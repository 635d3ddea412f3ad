# Finds LLVM 22 and defines how every target of the project compiles against it.

function(wavesel_is_llvm_22 result program)
  execute_process(COMMAND ${program} --version OUTPUT_VARIABLE version)
  if(NOT version MATCHES "^22\\.")
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

# The first LLVM 22 on the path, so that of an active conda environment; or else any, to name it.
find_program(LLVM_CONFIG NAMES llvm-config-22 llvm-config NAMES_PER_DIR
  VALIDATOR wavesel_is_llvm_22)
find_program(LLVM_CONFIG llvm-config)
execute_process(COMMAND ${LLVM_CONFIG} --version
  OUTPUT_VARIABLE LLVM_VERSION OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT LLVM_VERSION MATCHES "^22\\.")
  if(LLVM_VERSION)
    set(found "${LLVM_CONFIG} is LLVM ${LLVM_VERSION}")
  else()
    set(found "no llvm-config was found")
  endif()
  unset(LLVM_CONFIG CACHE)
  message(FATAL_ERROR "wavesel needs LLVM 22, but ${found}. "
    "Run scripts/setup, or pass -DLLVM_CONFIG=<LLVM 22's llvm-config>.")
endif()
foreach(key prefix bindir includedir libdir assertion-mode has-rtti)
  string(TOUPPER ${key} name)
  execute_process(COMMAND ${LLVM_CONFIG} --${key}
    OUTPUT_VARIABLE LLVM_${name} OUTPUT_STRIP_TRAILING_WHITESPACE)
endforeach()
if(LLVM_ASSERTION-MODE OR NOT LLVM_HAS-RTTI)
  message(FATAL_ERROR "wavesel needs LLVM 22 with RTTI and without assertions, as Debian and "
    "conda-forge build it. ${LLVM_CONFIG} is LLVM ${LLVM_VERSION}, built otherwise.")
endif()
# conda has Z3 and GoogleTest beside LLVM.
list(APPEND CMAKE_PREFIX_PATH ${LLVM_PREFIX})
find_library(LLVM_LIBRARY NAMES LLVM-22 LLVM PATHS ${LLVM_LIBDIR} NO_DEFAULT_PATH REQUIRED)

add_library(wavesel-headers INTERFACE)
target_include_directories(wavesel-headers SYSTEM INTERFACE ${LLVM_INCLUDEDIR})
target_include_directories(wavesel-headers INTERFACE
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/driver/include ${PROJECT_BINARY_DIR}/include)
# libLLVM was built with NDEBUG, and LegalizeRuleSet's layout depends on it.
target_compile_definitions(wavesel-headers INTERFACE NDEBUG)
target_compile_options(wavesel-headers INTERFACE
  -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers
  # GCC takes !A & B for a slip even on terms.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-parentheses>
  $<$<BOOL:${WAVESEL_WERROR}>:-Werror>
  # A project that fetches this one may name no build type.
  $<$<CONFIG:>:-O2>)

# LLVM's headers are most of each file's compile time, so they are parsed once.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
add_library(wavesel-pch OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
target_link_libraries(wavesel-pch PRIVATE wavesel-headers)
set(precompiled
  <llvm/ADT/StringExtras.h>
  <llvm/CodeGen/GlobalISel/GenericMachineInstrs.h>
  <llvm/CodeGen/GlobalISel/LegalizerHelper.h>
  <llvm/CodeGen/GlobalISel/LegalizerInfo.h>
  <llvm/CodeGen/GlobalISel/MachineIRBuilder.h>
  <llvm/CodeGen/GlobalISel/Utils.h>
  <llvm/CodeGen/MachineFunctionPass.h>
  <llvm/CodeGen/TargetInstrInfo.h>
  <llvm/CodeGen/TargetLowering.h>
  <llvm/IR/IRBuilder.h>
  <llvm/IR/IntrinsicsAMDGPU.h>
  <llvm/IR/Module.h>
  <llvm/Support/CommandLine.h>
  <llvm/Support/FormatVariadic.h>
  <llvm/Support/JSON.h>
  <llvm/Target/TargetMachine.h>)
target_precompile_headers(wavesel-pch PRIVATE ${precompiled})

# The same without the bodies of functions, which are half of clang-tidy's time.
add_library(wavesel-outline OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/Precompiled.cpp)
target_link_libraries(wavesel-outline PRIVATE wavesel-headers)
target_precompile_headers(wavesel-outline PRIVATE ${precompiled})
target_compile_options(wavesel-outline PRIVATE "SHELL:-Xclang -skip-function-bodies")
set_target_properties(wavesel-outline PROPERTIES PCH_INSTANTIATE_TEMPLATES OFF)

# wavesel_objects(NAME SOURCE...): an object library compiled against LLVM.
function(wavesel_objects name)
  add_library(${name} OBJECT ${ARGN})
  target_link_libraries(${name} PUBLIC wavesel-headers)
  target_precompile_headers(${name} REUSE_FROM wavesel-pch)
endfunction()

# Builds wavesel as part of another project, then compiles and checks a kernel with it:
#   cmake -S . -B build -DWAVESEL_URL=<a git URL of wavesel> && cmake --build build
cmake_minimum_required(VERSION 3.25)
project(fetch LANGUAGES NONE)

set(WAVESEL_TAG HEAD CACHE STRING "The commit of wavesel to build")
include(FetchContent)
FetchContent_Declare(wavesel GIT_REPOSITORY ${WAVESEL_URL} GIT_TAG ${WAVESEL_TAG})
FetchContent_MakeAvailable(wavesel)

set(kernel ${PROJECT_SOURCE_DIR}/scale.ll)
add_custom_command(OUTPUT scale.o
  COMMAND wavesel::wavesel check --mcpu=gfx1030 ${kernel}
  COMMAND ${wavesel_LLVM_BINDIR}/llc -load $<TARGET_FILE:wavesel::plugin> -global-isel
          -mcpu=gfx1030 -filetype=obj ${kernel} -o scale.o
  DEPENDS ${kernel} wavesel::plugin
  VERBATIM)
add_custom_target(kernels ALL DEPENDS scale.o)

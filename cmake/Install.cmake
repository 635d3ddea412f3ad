# cmake --install, the CMake package, and the Debian package that cpack builds.

include(CMakePackageConfigHelpers)

# What find_package gives, for a project that fetches this one.
add_executable(wavesel::wavesel ALIAS wavesel)
add_library(wavesel::plugin ALIAS wavesel-plugin)
add_library(wavesel::library ALIAS wavesel-library)
set(wavesel_LLVM_BINDIR ${LLVM_BINDIR} CACHE INTERNAL "Where the llc that loads the plugin is")
# The tool runs the plugin.
add_dependencies(wavesel wavesel-plugin)

# conda writes its prefix over LLVM's path in the tool, so the length must not be folded.
if(DEFINED ENV{CONDA_BUILD})
  set_source_files_properties(tools/wavesel/Compiler.cpp DIRECTORY tools/wavesel PROPERTIES
    COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
endif()

# The tool looks for the plugin at ../lib/wavesel.so, so these two folders are not configurable.
set_target_properties(wavesel wavesel-plugin wavesel-library PROPERTIES
  INSTALL_RPATH_USE_LINK_PATH ON)
set_target_properties(wavesel-plugin PROPERTIES EXPORT_NAME plugin)
set_target_properties(wavesel-library PROPERTIES EXPORT_NAME library)
install(TARGETS wavesel wavesel-plugin wavesel-library EXPORT wavesel
  RUNTIME DESTINATION bin
  LIBRARY DESTINATION lib)
# These find the plugin at ../../lib/wavesel.so, in the build folder too.
foreach(file wavesel.cfg wavesel_triton.py)
  configure_file(tools/hosts/${file} share/wavesel/${file} COPYONLY)
  install(FILES tools/hosts/${file} DESTINATION share/wavesel)
endforeach()
install(DIRECTORY driver/include/ DESTINATION include)
install(FILES LICENSE DESTINATION share/doc/wavesel RENAME copyright)
install(DIRECTORY docs/ DESTINATION share/doc/wavesel)

install(EXPORT wavesel NAMESPACE wavesel:: FILE wavesel-targets.cmake DESTINATION lib/cmake/wavesel)
file(CONFIGURE OUTPUT wavesel-config.cmake @ONLY CONTENT [[
include("${CMAKE_CURRENT_LIST_DIR}/wavesel-targets.cmake")
set(wavesel_LLVM_BINDIR "@LLVM_BINDIR@")
]])
write_basic_package_version_file(wavesel-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES
  ${PROJECT_BINARY_DIR}/wavesel-config.cmake
  ${PROJECT_BINARY_DIR}/wavesel-config-version.cmake
  DESTINATION lib/cmake/wavesel)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The wavesel project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "proved instruction selector for AMD GPU memory access")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "A GlobalISel plugin for LLVM 22's llc, clang and ld.lld, and
a tool that proves its rules and checks, explains and runs its code.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Besides the libraries: the tool runs llc and ld.lld.
# dpkg-shlibdeps sometimes misses libllvm22: the run path leads to a link that llvm-22-dev owns.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "llvm-22, lld-22, libllvm22")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS clang-22)
include(CPack)

wavesel_objects(wavesel-tblgen-objects
  gen/DataTables.cpp
  gen/HostNames.cpp
  gen/Main.cpp
  gen/RuleTables.cpp
)
add_executable(wavesel-tblgen)
target_link_libraries(wavesel-tblgen PRIVATE
  wavesel-tblgen-objects ${LLVM_LIBDIR}/libLLVMTableGen.a ${LLVM_LIBRARY})

set(tables ${PROJECT_BINARY_DIR}/include/td/Tables.inc)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/td)
add_custom_command(OUTPUT ${tables}
  COMMAND wavesel-tblgen -I ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/Wavesel.td
    --write-if-changed -o ${tables} -d ${tables}.d
  DEPENDS wavesel-tblgen Wavesel.td
  DEPFILE ${tables}.d
  VERBATIM)

wavesel_objects(wavesel-tables Tables.cpp ${tables})

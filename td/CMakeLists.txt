wavesel_objects(wavesel-tblgen-objects
  gen/BankTables.cpp
  gen/DataTables.cpp
  gen/HostNames.cpp
  gen/Main.cpp
  gen/Reference.cpp
  gen/RuleCycles.cpp
  gen/RuleOrder.cpp
  gen/RuleTables.cpp
  gen/Tree.cpp
)
add_executable(wavesel-tblgen)
target_link_libraries(wavesel-tblgen PRIVATE
  wavesel-tblgen-objects ${LLVM_LIBDIR}/libLLVMTableGen.a ${LLVM_LIBRARY})

# wavesel_tablegen(OUTPUT INPUT FLAG)
function(wavesel_tablegen output input flag)
  get_filename_component(directory ${output} DIRECTORY)
  get_filename_component(input ${input} ABSOLUTE)
  file(MAKE_DIRECTORY ${directory})
  add_custom_command(OUTPUT ${output}
    COMMAND wavesel-tblgen ${flag} -I ${PROJECT_SOURCE_DIR}/td ${input}
      --write-if-changed -o ${output} -d ${output}.d
    DEPENDS wavesel-tblgen ${input}
    DEPFILE ${output}.d
    VERBATIM)
endfunction()

# Only Tables.cpp includes the tables, so a changed rule recompiles one file.
set(generated ${PROJECT_BINARY_DIR}/include/td)
wavesel_tablegen(${generated}/Enums.inc Wavesel.td --gen-enums)
wavesel_tablegen(${generated}/Tables.inc Wavesel.td --gen-tables)
wavesel_layer(tables SOURCES Tables.cpp ${generated}/Enums.inc ${generated}/Tables.inc)

add_custom_target(rule-reference
  COMMAND wavesel-tblgen --gen-reference Wavesel.td -o ${PROJECT_SOURCE_DIR}/docs/rules.md
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  VERBATIM)

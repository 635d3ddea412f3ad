# One variant for each state of td/XorFolds.td in the worked example.
set(page ${PROJECT_SOURCE_DIR}/docs/adding-a-rule.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} rest)
foreach(step 1 2)
  string(REGEX MATCH "```tablegen\n([^`]*)```(.*)" found "${rest}")
  set(records "${CMAKE_MATCH_1}")
  set(rest "${CMAKE_MATCH_2}")
  set(directory ${CMAKE_CURRENT_BINARY_DIR}/step${step})
  file(CONFIGURE OUTPUT ${directory}/XorFolds.td CONTENT "@records@" @ONLY)
  file(CONFIGURE OUTPUT ${directory}/Example.td @ONLY
    CONTENT "include \"Wavesel.td\"\ninclude \"@directory@/XorFolds.td\"\n")
  wavesel_variant(example${step} ${directory}/Example.td)
endforeach()

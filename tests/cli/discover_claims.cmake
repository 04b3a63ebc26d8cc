# Read by ctest, not at build time. Asks ${quadlaw} for its claims, and adds a test for each.

if(NOT EXISTS "${quadlaw}")
  add_test(quadlaw_NOT_BUILT "${quadlaw}")
  return()
endif()

execute_process(COMMAND "${quadlaw}" claims --tsv OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
# Only the first four columns: a title may hold characters that mean something in a CMake list.
string(REGEX MATCHALL "\n[^\t\n]+\t[^\t\n]+\t[^\t\n]+\t(slow|fast)" rows "\n${table}")
string(REGEX MATCHALL "\n" lines "${table}")
list(LENGTH rows row_count)
list(LENGTH lines line_count)
if(row_count EQUAL 0 OR NOT row_count EQUAL line_count)
  message(FATAL_ERROR "`${quadlaw} claims --tsv` did not give a table of claims:\n${table}")
endif()

foreach(row IN LISTS rows)
  string(REGEX MATCHALL "[^\t\n]+" labels "${row}")
  list(POP_FRONT labels id)
  list(GET labels 0 verdict)
  list(GET labels 1 evidence)
  list(REMOVE_ITEM labels fast none)
  set(name "${id} (${verdict}, ${evidence})")
  add_test("${name}" "${quadlaw}" verify ${id} --verbose)
  set_tests_properties("${name}" PROPERTIES LABELS "claim;${labels}")
endforeach()

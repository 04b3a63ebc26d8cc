# Read by ctest, after GoogleTest's discovery. Labels `slow` every suite whose name starts with Slow.

foreach(test IN LISTS cli_TESTS library_TESTS checker_TESTS)
  if(test MATCHES "^[a-z]+\\.Slow")
    set_tests_properties(${test} PROPERTIES LABELS slow)
  endif()
endforeach()

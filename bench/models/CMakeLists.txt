find_package(CLI11 REQUIRED)

file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
add_executable(intrigue_bench ${bench_sources})
set_target_properties(intrigue_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(intrigue_bench PRIVATE intrigue::intrigue absl::time benchmark::benchmark Boost::headers
                                             CLI11::CLI11 fmt::fmt)
intrigue_set_flags(intrigue_bench)

# A sanitizer cannot run within a limit on address space.
if(INTRIGUE_BUILD_TESTS AND NOT INTRIGUE_SANITIZERS)
  find_package(Python3 3.11 REQUIRED)
  add_test(NAME model_bench_tests COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/tests/bench/test_models.py)
  set_tests_properties(model_bench_tests PROPERTIES ENVIRONMENT INTRIGUE_BENCH=$<TARGET_FILE:intrigue_bench>)
endif()

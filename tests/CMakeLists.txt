find_package(doctest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

cmake_path(SET default_corpus NORMALIZE ${PROJECT_SOURCE_DIR}/../shared/corpus)
set(INTRIGUE_CORPUS_DIR ${default_corpus} CACHE PATH "Other people's problems; their tests are skipped if it is absent")

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
if(NOT TARGET intrigue_cli)
  list(FILTER test_sources EXCLUDE REGEX "/tests/cli/[^/]*$")
endif()

add_executable(intrigue_tests ${test_sources})
set_target_properties(intrigue_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(intrigue_tests PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(intrigue_tests PRIVATE intrigue::intrigue Boost::headers doctest::doctest fmt::fmt
                                             nlohmann_json::nlohmann_json Threads::Threads)
target_compile_definitions(
  intrigue_tests PRIVATE INTRIGUE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" INTRIGUE_CORPUS_DIR="${INTRIGUE_CORPUS_DIR}"
                         DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_USE_STD_HEADERS)
intrigue_set_flags(intrigue_tests)
target_compile_options(intrigue_tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O1>)

if(TARGET intrigue_cli)
  add_dependencies(intrigue_tests intrigue_cli)
  target_compile_definitions(intrigue_tests PRIVATE INTRIGUE_PROGRAM="$<TARGET_FILE:intrigue_cli>")

  find_package(Python3 3.11 REQUIRED)
  add_test(NAME bench_tests COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/bench/test_bench.py)
  add_test(NAME vary_tests COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/bench/test_vary.py)
  add_test(NAME play_tests COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/cli/test_play.py)
  set_tests_properties(bench_tests vary_tests play_tests
                       PROPERTIES ENVIRONMENT INTRIGUE_PROGRAM=$<TARGET_FILE:intrigue_cli>)

  get_target_property(mpirun intrigue_sweep MPIRUN)
  add_test(NAME sweep_tests COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/sweep/test_sweep.py --verbose)
  set_tests_properties(
    sweep_tests PROPERTIES ENVIRONMENT "INTRIGUE_PROGRAM=$<TARGET_FILE:intrigue_cli>;INTRIGUE_MPIRUN=${mpirun}")
endif()

add_test(NAME intrigue_tests COMMAND intrigue_tests)
add_test(NAME headers_compile_alone COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target header_check)

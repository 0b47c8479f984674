cmake_minimum_required(VERSION 3.25)
project(intrigue VERSION 0.1.0 LANGUAGES CXX)

option(INTRIGUE_BUILD_TOOLS "Build the command-line program" ${PROJECT_IS_TOP_LEVEL})
option(INTRIGUE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(INTRIGUE_WERROR "Treat compiler warnings as errors" OFF)
set(INTRIGUE_SANITIZERS "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_CXX_EXTENSIONS OFF)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
endif()

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(CompilerFlags)

find_package(absl REQUIRED)
find_package(Boost 1.74 REQUIRED)
find_package(Eigen3 3.4 REQUIRED)
find_package(fmt REQUIRED)
find_package(Utf8proc REQUIRED)

file(GLOB_RECURSE intrigue_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(intrigue_library STATIC ${intrigue_sources})
add_library(intrigue::intrigue ALIAS intrigue_library)
set_target_properties(intrigue_library PROPERTIES OUTPUT_NAME intrigue)
target_compile_features(intrigue_library PUBLIC cxx_std_20)
target_compile_definitions(intrigue_library PRIVATE INTRIGUE_VERSION="${PROJECT_VERSION}")
target_include_directories(intrigue_library PUBLIC include PRIVATE src)
target_link_libraries(
  intrigue_library
  PUBLIC absl::btree absl::flat_hash_map absl::flat_hash_set absl::function_ref absl::hash absl::inlined_vector
         absl::node_hash_map absl::strings
  PRIVATE Boost::headers Eigen3::Eigen fmt::fmt Utf8proc::Utf8proc)
intrigue_set_flags(intrigue_library NO_EXCEPTIONS)

if(INTRIGUE_BUILD_TOOLS)
  add_subdirectory(tools/cli)
  add_subdirectory(tools/sweep)
  add_subdirectory(bench/games)
endif()

if(INTRIGUE_BUILD_TESTS)
  enable_testing()
  include(HeaderCheck)
  add_subdirectory(tests)
endif()

if(PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  find_package(benchmark QUIET)
  if(benchmark_FOUND)
    add_subdirectory(bench/models)
  endif()
endif()

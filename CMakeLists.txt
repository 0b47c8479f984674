cmake_minimum_required(VERSION 3.25)
project(intrigue VERSION 0.1.0 LANGUAGES CXX)

find_package(absl REQUIRED)
find_package(fmt REQUIRED)

file(GLOB_RECURSE intrigue_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(intrigue_library ${intrigue_sources})
add_library(intrigue::intrigue ALIAS intrigue_library)
set_target_properties(intrigue_library PROPERTIES OUTPUT_NAME intrigue)
target_compile_features(intrigue_library PUBLIC cxx_std_20)
target_include_directories(intrigue_library PUBLIC include PRIVATE src)
target_link_libraries(intrigue_library PUBLIC absl::flat_hash_map absl::flat_hash_set absl::inlined_vector
                      PRIVATE fmt::fmt-header-only)

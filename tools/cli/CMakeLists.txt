find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# What `intrigue` shares with `intrigue-sweep`.
set(shared_sources command.cpp console.cpp mind_options.cpp story_options.cpp)
add_library(intrigue_console STATIC ${shared_sources})
target_include_directories(intrigue_console INTERFACE ..)
target_link_libraries(intrigue_console PUBLIC intrigue::intrigue fmt::fmt)
intrigue_set_flags(intrigue_console)

file(GLOB cli_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(REMOVE_ITEM cli_sources ${shared_sources})
add_executable(intrigue_cli ${cli_sources})
set_target_properties(intrigue_cli PROPERTIES OUTPUT_NAME intrigue RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(intrigue_cli PRIVATE intrigue_console CLI11::CLI11 nlohmann_json::nlohmann_json)
intrigue_set_flags(intrigue_cli)
# The time goes in the library; optimising this code harder only slows the build.
target_compile_options(intrigue_cli PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O1>)

install(TARGETS intrigue_cli)

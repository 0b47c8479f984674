find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(intrigue_games main.cpp)
set_target_properties(intrigue_games PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(intrigue_games PRIVATE intrigue::intrigue CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
intrigue_set_flags(intrigue_games)
# The time goes in the library; optimising this code harder only slows the build.
target_compile_options(intrigue_games PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O1>)

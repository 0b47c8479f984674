find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB cli_sources CONFIGURE_DEPENDS *.cpp)
add_executable(intrigue_cli ${cli_sources})
set_target_properties(intrigue_cli PROPERTIES OUTPUT_NAME intrigue RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(intrigue_cli PRIVATE intrigue::intrigue CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
intrigue_set_flags(intrigue_cli)
# The time goes in the library; optimising this code harder only slows the build.
target_compile_options(intrigue_cli PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O1>)

install(TARGETS intrigue_cli)

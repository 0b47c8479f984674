find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI COMPONENTS CXX)

add_executable(intrigue_sweep cell.cpp cluster.cpp crew.cpp grid.cpp main.cpp results.cpp)
set_target_properties(intrigue_sweep PROPERTIES OUTPUT_NAME intrigue-sweep RUNTIME_OUTPUT_DIRECTORY
                                                                           ${PROJECT_BINARY_DIR} MPIRUN "")
target_link_libraries(intrigue_sweep PRIVATE intrigue_console Boost::headers CLI11::CLI11 nlohmann_json::nlohmann_json
                                             Threads::Threads)
intrigue_set_flags(intrigue_sweep)
target_compile_options(intrigue_sweep PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O1>)

if(MPI_FOUND)
  target_compile_definitions(intrigue_sweep PRIVATE INTRIGUE_MPI)
  target_link_libraries(intrigue_sweep PRIVATE MPI::MPI_CXX)
  set_target_properties(intrigue_sweep PROPERTIES MPIRUN "${MPIEXEC_EXECUTABLE}")
endif()

install(TARGETS intrigue_sweep)

# The target `header_check` compiles each public header alone, without exceptions or RTTI.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/*.hpp)
set(units)
foreach(header IN LISTS headers)
  set(unit ${PROJECT_BINARY_DIR}/header_units/${header}.cpp)
  file(CONFIGURE OUTPUT ${unit} CONTENT "#include \"${header}\"\n")
  list(APPEND units ${unit})
endforeach()

add_library(header_check OBJECT EXCLUDE_FROM_ALL ${units})
target_link_libraries(header_check PRIVATE intrigue::intrigue)
set_target_properties(header_check PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
intrigue_set_flags(header_check NO_EXCEPTIONS)

# The flags that every target of this project is compiled with.

# intrigue_set_flags(TARGET [NO_EXCEPTIONS])
function(intrigue_set_flags target)
  cmake_parse_arguments(PARSE_ARGV 1 arg NO_EXCEPTIONS "" "")
  if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    return()
  endif()
  # Fused multiply-adds would make utilities, and so stories, differ between processors.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow -ffp-contract=off)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # When optimising, GCC 12 raises these falsely inside std::string and absl::InlinedVector.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
  endif()
  if(arg_NO_EXCEPTIONS)
    target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti)
  endif()
  if(INTRIGUE_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(INTRIGUE_SANITIZERS)
    # The vptr check needs the type information that the library is built without.
    set(flags -fsanitize=${INTRIGUE_SANITIZERS} -fno-sanitize=vptr -fno-sanitize-recover=all)
    target_compile_options(${target} PRIVATE ${flags} -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC ${flags})
  endif()
endfunction()

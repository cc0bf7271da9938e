set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# A fused multiply-add rounds once instead of twice, so it would change the simulation's bits.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(QEK_WERROR)
  add_compile_options(-Werror)
endif()
if(QEK_ASSERTIONS)
  add_compile_definitions(QEK_ASSERTIONS)
endif()
if(QEK_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC takes each source that a unity file includes for a header.
  add_compile_options(-Wno-subobject-linkage)
  # At -O2, GCC 12 sees overflows inside std::vector and std::string that are not there.
  add_compile_options(-Wno-stringop-overflow -Wno-restrict)
endif()

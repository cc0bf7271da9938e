# What every WebAssembly program here needs.

set(QEK_OUTPUT_DIR ${PROJECT_BINARY_DIR} CACHE PATH "Where the site and qek-verify.js go")

set(CMAKE_CXX_FLAGS_RELEASE -O2)

# Bad input travels as a Result, and a throw would abort anyway.
add_compile_options(-fno-exceptions)

# Debian's Emscripten optimises JavaScript with node modules that it cannot find unaided.
if(EXISTS /usr/share/nodejs)
  set(CMAKE_CXX_LINKER_LAUNCHER ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs)
endif()

# What every WebAssembly program here needs.

set(QEK_OUTPUT_DIR ${PROJECT_BINARY_DIR} CACHE PATH "Where the site and qek-verify.js go")

set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Bad input travels as a Result, and a throw would abort anyway.
add_compile_options(-fno-exceptions)

# Browsers have had these instructions since 2021. Without them, each cast of a float is guarded.
# Bulk memory is left out: with it, clang 14 keeps thread_local, which then needs threads to link.
add_compile_options(-msign-ext -mnontrapping-fptoint)

# Debian's Emscripten optimises JavaScript with node modules that it cannot find unaided.
if(EXISTS /usr/share/nodejs)
  set(CMAKE_CXX_LINKER_LAUNCHER ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs)
endif()

# For the page's code. With -Oz, Emscripten 3.1.6 forbids inlining even where that is shorter than a call.
set(QEK_SMALL_CODE -Oz -finline-functions -flto -fno-rtti -fno-threadsafe-statics
                   -fno-c++-static-destructors)

# qek_twin(<name> <layer>) builds this folder's layer a second time, as qek::<name>, so that the page
# can have it small and the verifier fast.
function(qek_twin name layer)
  add_library(qek_${name} STATIC)
  add_library(qek::${name} ALIAS qek_${name})
  foreach(property SOURCES COMPILE_DEFINITIONS INCLUDE_DIRECTORIES INTERFACE_INCLUDE_DIRECTORIES
                   LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
    get_property(value TARGET qek_${layer} PROPERTY ${property})
    set_property(TARGET qek_${name} PROPERTY ${property} ${value})
  endforeach()
  target_include_directories(qek_${name} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()

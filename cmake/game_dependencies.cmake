# What the server, the page and the command line need besides the core's dependencies.

qek_header_library(json nlohmann/json.hpp nlohmann)
qek_header_library(cli11 CLI/CLI.hpp CLI)
qek_header_library(stb stb/stb_image.h stb)

if(CMAKE_CROSSCOMPILING)
  return()
endif()

qek_system_library(crypto libcrypto)
qek_system_library(sqlite sqlite3)
qek_system_library(icu "icu-i18n;icu-uc")

# Optional. Only its header is used here: qek loads the library when it is given a database.
add_library(deps::libpq INTERFACE IMPORTED GLOBAL)
find_path(QEK_libpq_INCLUDE libpq-fe.h PATH_SUFFIXES postgresql pgsql)
if(QEK_libpq_INCLUDE)
  target_include_directories(deps::libpq INTERFACE ${QEK_libpq_INCLUDE})
  target_compile_definitions(deps::libpq INTERFACE
                             QEK_LIBPQ="$<IF:$<PLATFORM_ID:Darwin>,libpq.5.dylib,libpq.so.5>")
  target_link_libraries(deps::libpq INTERFACE ${CMAKE_DL_LIBS})
endif()

find_package(Threads REQUIRED)
qek_header_library(asio asio.hpp asio.hpp asio)
target_link_libraries(deps::asio INTERFACE Threads::Threads)

# Header-only, because Debian has no static build of either.
qek_header_library(fmt fmt/core.h fmt)
qek_header_library(spdlog spdlog/spdlog.h spdlog)
target_compile_definitions(deps::spdlog INTERFACE SPDLOG_FMT_EXTERNAL FMT_HEADER_ONLY)
target_link_libraries(deps::spdlog INTERFACE deps::fmt Threads::Threads)

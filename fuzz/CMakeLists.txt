file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(qek-fuzz ${sources})
qek_expose_folder(qek-fuzz)
target_link_libraries(qek-fuzz PRIVATE qek::net_protocol qek::host qek::rooms qek::client qek::import qek::c)
# For the writers of other games' files.
target_include_directories(qek-fuzz PRIVATE ${PROJECT_SOURCE_DIR}/tests/schemas/import)
target_compile_definitions(qek-fuzz PRIVATE QEK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_options(qek-fuzz PRIVATE -fsanitize=fuzzer)

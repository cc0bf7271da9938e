# The least that replays a recording, for programs that compile a simulation of their own.
file(GLOB_RECURSE QEK_STEP_SOURCES CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sim/*.cpp)
list(FILTER QEK_STEP_SOURCES EXCLUDE REGEX "/sim/(tools/|thread_collider)")

set(QEK_READER_SOURCES
    schemas/cmap schemas/crc32 schemas/file_kind schemas/number_text schemas/text replay/blocks
    replay/checksum replay/commands replay/content_size replay/flat replay/flat_input
    replay/outline replay/recording_reader replay/replayer replay/source replay/zlib)
list(TRANSFORM QEK_READER_SOURCES REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0.cpp")

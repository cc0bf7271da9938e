qek_tests(replay qek::replay)
target_link_libraries(replay_tests PRIVATE deps::flatbuffers)
target_include_directories(replay_tests SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)

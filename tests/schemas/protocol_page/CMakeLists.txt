add_executable(qek-packet-samples samples.cpp)
target_link_libraries(qek-packet-samples PRIVATE qek::replay)
set_target_properties(qek-packet-samples PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
# Only the tests in JavaScript run it.
if(NOT QEK_WEB)
  set_target_properties(qek-packet-samples PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

qek_layer(test_support USES qek::sim GTest::gtest GTest::gmock rapidcheck)
target_precompile_headers(qek_test_support PRIVATE <gmock/gmock.h> <gtest/gtest.h> <rapidcheck.h>
                          <filesystem> <optional> <span> <variant>)
set_source_files_properties(files.cpp PROPERTIES COMPILE_DEFINITIONS
                            QEK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# A program that links qek::commit names its commit: see replay/commit.hpp.
#
# The commit is looked up in every build, and its one-line source is rewritten only when it changes.
set(commit_source ${PROJECT_BINARY_DIR}/generated/commit.cpp)
add_custom_target(
  qek_find_commit
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DOUTPUT=${commit_source}
          -P ${CMAKE_CURRENT_LIST_DIR}/write_commit.cmake
  BYPRODUCTS ${commit_source}
  COMMENT "Looking up the commit"
  VERBATIM)

add_library(qek_commit_object OBJECT ${commit_source})
add_dependencies(qek_commit_object qek_find_commit)
set_target_properties(qek_commit_object PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF
                                                   EXPORT_COMPILE_COMMANDS OFF)

# An object, since the linker would take nothing from an archive in place of a weak definition.
add_library(qek_commit INTERFACE)
add_library(qek::commit ALIAS qek_commit)
target_link_libraries(qek_commit INTERFACE qek_commit_object $<TARGET_OBJECTS:qek_commit_object>)

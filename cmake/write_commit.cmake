# cmake -DSOURCE=<folder> -DOUTPUT=<file> -P write_commit.cmake
# Defines build_commit() for the sources in that folder. An unchanged file keeps its date.
cmake_minimum_required(VERSION 3.22)

# Without its own .git, git would answer for any repository that the folder was unpacked in.
if(EXISTS ${SOURCE}/.git)
  set(git git --no-optional-locks -C ${SOURCE})
  execute_process(COMMAND ${git} rev-parse --verify --quiet HEAD OUTPUT_VARIABLE full ERROR_QUIET)
  execute_process(COMMAND ${git} status --porcelain --untracked-files=no
                  OUTPUT_VARIABLE changes ERROR_QUIET)
elseif(EXISTS ${SOURCE}/cmake/archived_commit.txt)
  file(READ ${SOURCE}/cmake/archived_commit.txt full)
endif()

set(commit "")
if(full MATCHES "^[0-9a-f]+\n$")
  string(SUBSTRING ${full} 0 12 commit)
  if(NOT "${changes}" STREQUAL "")
    string(APPEND commit -dirty)
  endif()
endif()
file(CONFIGURE OUTPUT ${OUTPUT} @ONLY
     CONTENT "namespace qek::replay {\nconst char* build_commit() { return \"@commit@\"; }\n}\n")

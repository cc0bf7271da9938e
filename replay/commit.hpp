#pragma once

namespace qek::replay {

// Such as "da5ba04c91e7", with "-dirty" after it if a tracked file had been changed. It is empty
// if the sources did not say, or if the program does not link qek::commit.
const char* build_commit();

}  // namespace qek::replay

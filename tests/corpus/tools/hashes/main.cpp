// qek-hashes FILE... prints each recording's final hash, or its first bad tick.

#include <cstdio>

#include "replay/replayer.hpp"

namespace {

std::string outcome_of(const std::string& path) {
  using namespace qek;
  Result<replay::Replayer> replayer = replay::file_source(path).and_then(replay::Replayer::open);
  if (!replayer) return replayer.error();
  while (replayer->is_in_sync()) {
    const Result<bool> advanced = replayer->advance();
    if (!advanced) return advanced.error();
    if (!*advanced) return format_hash(replayer->hash());
  }
  return concat("first bad tick ", replayer->state().tick);
}

}  // namespace

int main(int argc, char** argv) {
  for (int file = 1; file < argc; ++file) {
    std::printf("%s %s\n", argv[file], outcome_of(argv[file]).c_str());
  }
}

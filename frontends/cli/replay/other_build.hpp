#pragma once

#include "frontends/cli/replay/operations.hpp"

namespace qek::cli {

// What another build makes of a file that this one has verified.
struct SecondOpinion {
  std::string build;  // its path
  bool is_ok = false;
  std::optional<uint32_t> first_bad_tick;
  // The earlier of the two builds' first bad ticks, and how the other's state (right) then differs
  // from this one's (left).
  std::optional<uint32_t> compared_tick;
  replay::Differences differences;
  // If they do differ: what the other calls itself, and where in that tick the two part.
  std::string version;
  std::optional<Result<Parting>> parting;

  // Without those last two, which few files have.
  static void list_fields(auto&& field) {
    field("build", &SecondOpinion::build);
    field("ok", &SecondOpinion::is_ok);
    field("first_bad_tick", &SecondOpinion::first_bad_tick);
    field("tick", &SecondOpinion::compared_tick);
    field("differences", &SecondOpinion::differences);
  }
};

// `build` is a qek program or a qek-verify.js.
Result<SecondOpinion> ask_other_build(const std::string& build, const std::string& file);

// Has the other build trace the recording's `tick`, and fills in how the two differ.
Result<> compare_builds(SecondOpinion& opinion, const std::string& file, uint32_t tick);

}  // namespace qek::cli

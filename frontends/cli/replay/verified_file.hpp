#pragma once

#include "frontends/cli/replay/other_build.hpp"
#include "frontends/cli/subcommand.hpp"
#include "replay/edit_log.hpp"
#include "replay/verify.hpp"

// What `verify` found out about one file, and the three ways of saying it.
namespace qek::cli {

struct VerifiedFile {
  std::string path;
  bool is_edit_log = false;
  replay::Verdict verdict;  // for an edit log, each edit counts as a tick
  std::string recorded_by;  // the build, of a recording with a mismatch
  std::optional<replay::LoggedEdit> bad_edit;
  std::optional<SecondOpinion> second_opinion;
  double seconds = 0;

  Exit outcome() const;
  // Nothing is wrong with it, as far as it goes.
  bool is_incomplete() const { return outcome() == Exit::fine && !verdict.is_complete; }
};

std::string as_text(const VerifiedFile& file);
std::string as_json(const VerifiedFile& file);
std::string as_junit(std::span<const VerifiedFile> files);

}  // namespace qek::cli

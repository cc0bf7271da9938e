#pragma once

#include <string>

#include "server/host/editing/edit_pipeline.hpp"
#include "server/host/match.hpp"

namespace qek::host {

// Ties each session to a person in the registry, and keeps its rights as the registry has them,
// whichever room they were changed in.
class Access {
 public:
  Access(Match& match, EditPipeline& edits) : match_(match), edits_(edits) {}

  // For a session that has given its token, or has shown that it has none. One that is banned is
  // dropped.
  void identify(Session& session);
  // Tells the clients of whatever has changed. Call the second each tick.
  void refresh_all();
  void refresh_if_due();

  // Each returns its answer for the console.
  Result<std::string> log_in(Session& session, std::string_view password);
  Result<std::string> log_out(Session& session);

 private:
  void arrive(Session& session, const std::string& address);
  void refresh(Session& session);
  void act_on_change(Session& session, const people::Rights& before);
  void send_standing(Session& session);

  Match& match_;
  EditPipeline& edits_;
  uint64_t revision_ = 0;
  uint64_t staff_revision_ = 0;
  uint32_t next_refresh_tick_ = 0;
};

}  // namespace qek::host

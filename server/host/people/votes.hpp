#pragma once

#include <map>
#include <optional>

#include "server/host/editing/edit_pipeline.hpp"
#include "server/host/people/lookup.hpp"

namespace qek::host {

// The room's one vote at a time, on a map or on a kick, while no admin is there. Each person who
// was in the room when it was called has a vote, however many tabs they have.
class Votes {
 public:
  static constexpr int kSeconds = 30;
  static constexpr int kSecondsBetweenCalls = 60;  // from one address, after a vote that failed
  static constexpr int kBanMinutes = 10;

  Votes(Match& match, EditPipeline& edits) : match_(match), edits_(edits) {}

  Result<> check_may_call(const Session& caller) const;
  // Each returns its answer for the console. The map must be one that exists.
  Result<std::string> call_for_map(const Session& caller, const std::string& map);
  Result<std::string> call_for_kick(const Session& caller, const Named& target);
  Result<std::string> cast(const Session& voter, bool is_for);

  // Call each tick.
  void work();

 private:
  struct Voter {
    std::string address;
    std::optional<bool> is_for;
  };
  struct Poll {
    std::string question;
    people::Actor caller;
    std::string map;     // for a vote on one
    std::string target;  // or else an identity
    uint32_t ends_at_tick = 0;
    std::map<std::string, Voter> voters;  // by identity

    int count(bool is_for) const;
    int needed() const;
    bool has_passed() const;
    bool can_still_pass() const;
  };

  Result<std::string> call(const Session& caller, Poll poll);
  void drop_absent_voters();
  void end(std::string_view outcome);
  void carry_out(const Poll& poll);
  void send_state();

  Match& match_;
  EditPipeline& edits_;
  std::optional<Poll> poll_;
  std::map<std::string, double> next_call_at_;  // by address
};

}  // namespace qek::host

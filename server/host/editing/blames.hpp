#pragma once

#include <deque>
#include <functional>
#include <map>

#include "server/host/editing/map_history.hpp"
#include "server/host/match.hpp"

namespace qek::host {

// The questions of who last changed a cell, while the map's history answers them.
class Blames {
 public:
  using Answer = Result<std::optional<LastChange>>;
  using OnAnswer = std::function<void(Session& asker, const Answer& answer)>;

  explicit Blames(Match& match) : match_(match) {}

  // The caller has checked privileges. `on_answer` is called once, unless the asker has left: at
  // once with a refusal, and otherwise in a later tick.
  void ask(Session& session, IVec3 point, OnAnswer on_answer);
  void work();
  bool is_idle() const { return waiting_.empty(); }

 private:
  struct Question {
    SessionId session = 0;
    library::Reply<std::optional<LastChange>> reply;
    OnAnswer on_answer;
  };

  Result<> check(const Session& session, IVec3 point);

  Match& match_;
  std::deque<Question> waiting_;
  std::map<SessionId, RateLimit> limits_;  // those that are not full
};

}  // namespace qek::host

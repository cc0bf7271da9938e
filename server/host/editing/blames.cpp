#include "server/host/editing/blames.hpp"

#include <algorithm>

namespace qek::host {

void Blames::ask(Session& session, IVec3 point, OnAnswer on_answer) {
  if (const Result<> allowed = check(session, point); !allowed) {
    return on_answer(session, fail(allowed.error()));
  }
  waiting_.push_back({session.id, match_.options().history->blame(match_.state().map_name, point),
                      std::move(on_answer)});
}

Result<> Blames::check(const Session& session, IVec3 point) {
  if (match_.options().history == nullptr) return fail(kNoHistory);
  if (glm::clamp(point, 0, kWorldSize - 1) != point) return fail("that is outside the world");
  const auto is_theirs = [&](const Question& question) { return question.session == session.id; };
  if (waiting_.size() >= budget::kRoomWaitingBlames ||
      std::count_if(waiting_.begin(), waiting_.end(), is_theirs) >= budget::kClientWaitingBlames) {
    return fail("the map's history is still being read; try again in a moment");
  }
  RateLimit& limit = limits_.try_emplace(session.id, budget::kBlames).first->second;
  if (!limit.allows(match_.seconds())) return fail("too many questions; the limit is 10 a second");
  return {};
}

void Blames::work() {
  while (!waiting_.empty() && library::is_ready(waiting_.front().reply)) {
    Question question = std::move(waiting_.front());
    waiting_.pop_front();
    Session* asker = match_.session_with(question.session);
    if (asker != nullptr) question.on_answer(*asker, question.reply.get());
  }
  std::erase_if(limits_, [&](const auto& limit) { return limit.second.is_full(match_.seconds()); });
}

}  // namespace qek::host

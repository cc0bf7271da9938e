#pragma once

#include <functional>
#include <list>
#include <memory>

#include "server/host/match.hpp"

namespace qek::host {

// What clients have asked of the server's other threads, and what to do with each reply.
class AwaitedReplies {
 public:
  explicit AwaitedReplies(Match& match) : match_(match) {}

  // `then` is given the session and the result, unless the session has closed by then.
  template <class T, class Then>
  void await(const Session& session, library::Reply<T> reply, Then then) {
    const auto shared = std::make_shared<library::Reply<T>>(std::move(reply));
    awaited_.emplace_back([this, id = session.id, shared, then] {
      if (!library::is_ready(*shared)) return false;
      if (Session* asker = match_.session_with(id)) then(*asker, shared->get());
      return true;
    });
  }

  // For a reply that is an answer for the console.
  void await_answer(const Session& session, library::Reply<std::string> reply) {
    await(session, std::move(reply),
          [](Session& asker, const Result<std::string>& answer) { asker.reply(answer); });
  }

  // Call each tick. True if any reply had come.
  bool work() {
    const size_t before = awaited_.size();
    awaited_.remove_if([](const auto& finish_if_ready) { return finish_if_ready(); });
    return awaited_.size() < before;
  }

  bool is_full() const { return awaited_.size() >= budget::kRoomAwaitedReplies; }
  bool is_idle() const { return awaited_.empty(); }

 private:
  Match& match_;
  std::list<std::function<bool()>> awaited_;
};

}  // namespace qek::host

#pragma once

#include <list>
#include <memory>
#include <string>

#include "server/net/io/handover.hpp"
#include "server/people/registry.hpp"

namespace qek::net {

// Holds WebSockets until they show whether they are an admin's, by the token in an Extend or by a
// `login`. All that a client sent goes on with its socket, as if nobody had read it.
class AdminWait {
 public:
  // An error says what was wrong with a `login`. A client that hangs up is simply forgotten.
  using Decided = std::function<void(SharedHandover, const Result<bool>& is_admin)>;

  AdminWait(Loop& loop, people::Registry& people);
  ~AdminWait();
  AdminWait(const AdminWait&) = delete;
  AdminWait& operator=(const AdminWait&) = delete;

  // `decided` may be called at once.
  void hold(Handover handover, std::string address, Decided decided);

 private:
  class Held;

  Loop& loop_;
  people::Registry& people_;
  std::list<std::unique_ptr<Held>> held_;
};

}  // namespace qek::net

#pragma once

#include <deque>
#include <map>

#include "server/host/job_queue.hpp"
#include "server/host/map_feed.hpp"
#include "server/host/workbenches.hpp"

namespace qek::host {

// Everything that changes, saves or switches the map goes through here, in each client's own order.
// A change is made on a draft and handed to the store; only once the store has kept it does it
// reach the simulation and the clients.
class MapDesk {
 public:
  MapDesk(Match& match, MapFeed& feed, MapStore& store);

  // The caller has checked privileges for all but edits.
  void enqueue(Session& session, Job job);
  // Refuses whatever the session has asked for that has not begun.
  void cancel(SessionId session);
  // Lets go of what a closed session no longer needs.
  void see_off(const Session& session);

  // One tick's share of the work. True if another map became current.
  bool work();
  // Sends the map to whoever is due one.
  void deliver_maps();
  bool is_idle() const { return jobs_.empty() && begun_.empty(); }

 private:
  // A job that awaits the store's answer.
  struct Begun {
    // An edit with no change needs no store, but waits here so that answers keep their order.
    enum class Kind : uint8_t { change, no_change, switch_map, message, list_for_menu, encode };
    Kind kind = Kind::message;
    SessionId session = 0;
    uint16_t sequence = 0;
    LogChange logged;
    int64_t work = 0;
    std::optional<Workbench> workbench_before;
  };

  void begin_jobs();
  int64_t begin_edit(const ClientJob& from, const EditJob& edit);
  std::optional<Refusal> begin_change(const ClientJob& from, const MapChange& change, Begun begun);
  void begin_request(SessionId session, StoreRequest request, Begun::Kind kind);

  bool hear_store();
  void finish_change(Begun& begun, const Result<StoreAnswer>& answer);
  void finish_unchanged(const Begun& begun);
  void finish_request(const Begun& begun, Result<StoreAnswer> answer);
  void roll_back(Begun& failed);
  void switch_to(NamedMap map, SessionId switcher);

  void refuse(SessionId session, const Job& job, std::string_view reason);
  void refuse_edit(SessionId session, uint16_t sequence, std::string_view reason);

  Match& match_;
  MapFeed& feed_;
  MapStore& store_;
  JobQueue jobs_;
  std::deque<Begun> begun_;
  Map draft_;  // the current map, and every change that is with the store
  uint32_t batch_ = 0;
  std::string failure_;  // why the batch before this one was refused
  bool is_switching_ = false;
  Workbenches workbenches_;
  // The identities of closed sessions that had no token, until their last jobs have begun.
  std::map<SessionId, uint64_t> gone_for_good_;
};

}  // namespace qek::host

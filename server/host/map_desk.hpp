#pragma once

#include <deque>
#include <variant>

#include "server/host/map_feed.hpp"
#include "server/host/workbenches.hpp"

namespace qek::host {

// Everything that changes, saves or switches the map goes through here, in each client's own order.
// A change is made on a draft and handed to the store; only once the store has kept it does it
// reach the simulation and the clients.
class MapDesk {
 public:
  struct Editing {
    EditRequest request;
    uint16_t sequence = 0;  // 0 from a base client
    std::optional<uint8_t> map_serial;
  };
  // ListMaps, answered with a packet for the menu.
  struct ListForMenu {};
  using Job = std::variant<Editing, SetRule, StoreRequest, ListForMenu>;

  MapDesk(Match& match, MapFeed& feed, MapStore& store);

  // The caller has checked privileges for all but edits.
  void enqueue(Session& session, Job job);

  // Refuses whatever the session has asked for that has not begun.
  void cancel(SessionId session);

  // One tick's share of the work. True if another map became current.
  bool work();
  // Sends the map to whoever is due one.
  void deliver_maps();
  bool is_idle() const { return lines_.empty() && errands_.empty(); }

 private:
  // One client's waiting jobs. They outlast the connection, so a last edit is not lost.
  struct Line {
    SessionId session = 0;
    Author author;
    std::deque<Job> jobs;
    bool is_blocked = false;  // on an answer from the store
  };
  // A request that the store has yet to answer.
  struct Errand {
    // An edit with no change needs no store, but waits here so that answers keep their order.
    enum class Kind : uint8_t { change, no_change, switch_map, message, list_for_menu, encode };
    Kind kind = Kind::message;
    SessionId session = 0;
    uint16_t sequence = 0;
    LogChange logged;
    int64_t work = 0;
    std::optional<Workbench> workbench_before;
  };

  void refuse_first(Line& line, size_t count, std::string_view reason);
  void refuse(SessionId session, const Job& job, std::string_view reason);

  void start_jobs();
  int64_t start_edit(const Line& line, const Editing& edit);
  std::optional<Refusal> start_change(const Line& line, const MapChange& change, Errand errand);
  void start_request(Line& line, StoreRequest request, Errand::Kind kind);

  bool hear_store();
  void finish_change(Errand& errand, const Result<StoreAnswer>& answer);
  void finish_unchanged(const Errand& errand);
  void finish_request(const Errand& errand, Result<StoreAnswer> answer);
  void roll_back(Errand& failed);
  void switch_to(NamedMap map, SessionId asker);

  void refuse_edit(SessionId session, uint16_t sequence, std::string_view reason);

  Match& match_;
  MapFeed& feed_;
  MapStore& store_;
  Map draft_;  // the current map, and every change that is with the store
  uint32_t batch_ = 0;
  std::string failure_;  // why the batch before this one was refused
  bool is_switching_ = false;
  size_t queued_jobs_ = 0;
  std::deque<Line> lines_;
  std::deque<Errand> errands_;
  Workbenches workbenches_;
};

}  // namespace qek::host

#pragma once

#include <deque>
#include <list>
#include <optional>
#include <variant>
#include <vector>

#include "server/host/clients/session.hpp"
#include "server/host/editing/map_history.hpp"

namespace qek::host {

struct EditJob {
  EditRequest request;
  uint16_t sequence = 0;  // 0 from a base client
  std::optional<uint8_t> map_serial;
};
struct SaveJob {
  std::string name;
};
struct ListJob {
  bool is_for_menu = false;  // answered with a packet, and not in words
};

// Something that a client wants done with the maps.
using Job = std::variant<EditJob, SetRule, SetBots, SetTitle, SaveJob, ListJob, library::MapSwitch,
                         RollbackJob, UndoRollbackJob>;

// Whether it reads or writes a whole map. A room does one such job at a time.
bool moves_whole_map(const Job& job);

struct ClientJob {
  SessionId session = 0;
  library::Author author;
  Job job;
  double asked_at = 0;
};

// The jobs that have yet to begin, in a line for each client. A line outlasts its connection, so
// that a last edit is not lost. Times are the match's, in seconds.
class JobQueue {
 public:
  // Whether the job is within the limits, for this client and for all.
  bool has_space(SessionId session, const Job& job) const;
  void push(const Session& session, Job job, double now);

  // From the client that has cost least of late, so that a busy editor delays nobody else. One that
  // has overspent its budget waits.
  std::optional<ClientJob> take_next(double now, bool may_move_whole_map);
  void charge(SessionId session, int64_t nodes, double now);
  // A held line gives no jobs.
  void hold(SessionId session) { line_of(session).is_held = true; }
  void release(SessionId session) { line_of(session).is_held = false; }

  std::vector<ClientJob> take_all(SessionId session);
  // What all but `switcher` meant for the old map: their jobs up to any switch of their own.
  std::vector<ClientJob> take_outdated(SessionId switcher);
  // The edits at the front of each line that were asked for before this time. With `in_debt_at`,
  // only of the clients that have overspent then.
  std::vector<ClientJob> take_edits_before(double time, std::optional<double> in_debt_at);
  // For a client that is no longer there to read them.
  void drop_listings(SessionId session);
  // Drops the lines that have neither work nor a cost to remember.
  void tidy(double now);

  bool has_work_for(SessionId session) const;
  bool empty() const { return size_ == 0; }

 private:
  struct Line {
    SessionId session = 0;
    std::deque<ClientJob> jobs;
    RateLimit nodes = budget::kClientNodes;
    bool is_held = false;
  };

  Line& line_of(SessionId session);
  ClientJob take_front(Line& line);

  std::list<Line> lines_;  // among equals, whose turn is next comes first
  size_t size_ = 0;
  size_t upload_bytes_ = 0;
};

}  // namespace qek::host

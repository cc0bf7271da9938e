#pragma once

#include <deque>
#include <list>
#include <optional>
#include <variant>
#include <vector>

#include "server/host/clients/session.hpp"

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
using Job = std::variant<EditJob, SetRule, SaveJob, ListJob, library::MapSwitch>;

struct ClientJob {
  SessionId session = 0;
  library::Author author;
  Job job;
};

// The jobs that have yet to begin, in a line for each client. A line outlasts its connection, so
// that a last edit is not lost.
class JobQueue {
 public:
  // Whether the job is within the limits, for this client and for all.
  bool has_room(SessionId session, const Job& job) const;
  void push(const Session& session, Job job);

  // Takes from each line in turn, so that a busy editor delays nobody else.
  std::optional<ClientJob> take_next();
  // A held line gives no jobs.
  void hold(SessionId session) { line_of(session).is_held = true; }
  void release(SessionId session);

  std::vector<ClientJob> take_all(SessionId session);
  // What all but `switcher` meant for the old map: their jobs up to any switch of their own.
  std::vector<ClientJob> take_outdated(SessionId switcher);
  // For a client that is no longer there to read them.
  void drop_listings(SessionId session);

  bool has_line(SessionId session) const;
  bool empty() const { return lines_.empty(); }

 private:
  struct Line {
    SessionId session = 0;
    library::Author author;
    std::deque<Job> jobs;
    bool is_held = false;
  };

  Line& line_of(SessionId session);
  ClientJob take_front(Line& line);
  void forget_finished_lines();

  std::list<Line> lines_;  // whose turn is next comes first
  size_t size_ = 0;
};

}  // namespace qek::host

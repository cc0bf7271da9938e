#pragma once

#include <deque>
#include <variant>

#include "replay/runs/collector.hpp"
#include "server/host/match.hpp"

namespace qek::host {

// Decides which finished runs go to the book of records, and tells everyone what it answers. A
// record is announced only once it has been stored.
class Referee {
 public:
  explicit Referee(Match& match);

  // Call after each step.
  void work();
  bool is_idle() const { return waiting_.empty() && !needs_check(); }

  void fetch(Session& session, records::RecordId id);

 private:
  struct Check {
    records::Reply<records::Standings> reply;
  };
  struct Claim {
    records::Reply<records::Ruling> reply;
    std::string identity;
    std::string name;
    uint32_t milliseconds = 0;
  };
  struct Fetch {
    records::Reply<std::optional<records::WholeRecord>> reply;
    records::RecordId id = 0;
  };
  struct Request {
    SessionId session = 0;
    uint32_t edition = 0;
    std::string course;
    std::variant<Check, Claim, Fetch> kind;
  };

  records::Book* book() const { return match_.options().records; }
  records::Course course() const {
    return {match_.state().map_name, match_.state().map, match_.room()};
  }
  bool needs_check() const;
  bool has_space_for(const Session& session) const;
  void await(const Session* session, std::variant<Check, Claim, Fetch> kind);

  void note_changes_of_map();
  void tell_book_of_map();
  void note_news_from_book();
  void check_if_due();
  void rename_records();
  void judge(const Session& session, const replay::FinishedRun& run);
  std::optional<std::string> refusal_of(const Session& session,
                                        const replay::FinishedRun& run) const;
  void finish(const Request& request, Check& check);
  void finish(const Request& request, Claim& claim);
  void finish(const Request& request, Fetch& fetch);
  void adopt(const Request& request, records::Standings standings);
  void send_boards();

  Match& match_;
  replay::RunCollector collector_;
  std::deque<Request> waiting_;  // their replies are taken in this order

  uint32_t edition_ = 1;   // counts the changes of the map, and of its records elsewhere
  uint32_t revision_ = 0;  // the book's, when it was last looked at
  uint32_t checked_edition_ = 0;
  uint32_t next_check_tick_ = 0;
  bool is_checking_ = false;
  std::string last_error_;

  records::Standings standings_;
  uint32_t standings_edition_ = 0;  // 0 until the map that is loaded has any
  bool have_standings_changed_ = false;
};

}  // namespace qek::host

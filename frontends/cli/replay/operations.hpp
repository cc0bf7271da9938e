#pragma once

#include "frontends/cli/replay/noting/noted_replay.hpp"
#include "replay/difference.hpp"
#include "replay/replayer.hpp"

// What went on inside a tick, as the sites of sim/operations.hpp noted it, and where two builds'
// notes part.
namespace qek::cli {

// Gives the member that `trace --operations` adds to a line.
class OperationTracer {
 public:
  explicit OperationTracer(replay::Source recording) : recording_(std::move(recording)) {}

  // Of the step that the replayer has just made. From the first call on, it must see every step.
  Result<replay::Value> operations_of(const replay::Replayer& replayer);

 private:
  replay::Source recording_;
  noting::NextTick next_tick_;
};

struct Note {
  std::string name;
  std::string place;  // a file and a line
  int64_t depth = 0;  // how many operations it is within
  replay::Value values;
};

// The first place in a tick where two builds' notes differ.
struct Parting {
  std::vector<Note> within;       // the operations under way, from the outermost
  std::optional<Note> last_same;  // as the left build took it
  Note left;
  Note right;                       // of another name, if the builds took different branches
  replay::Differences differences;  // in their values, if not
};

// For two builds that come to different states. Each side is a trace line's "operations", and has
// a name for messages. An error is a sentence that says why the notes cannot tell.
Result<Parting> find_parting(const replay::Value& left, const std::string& left_name,
                             const replay::Value& right, const std::string& right_name);

// The player whose input was being applied, if any.
std::optional<int> acting_player(const Parting& parting);

std::string format_parting(const Result<Parting>& parting, const std::string& left_name,
                           const std::string& right_name);

// The member "operation" of an answer in JSON.
replay::Value parting_value(const Result<Parting>& parting);

}  // namespace qek::cli

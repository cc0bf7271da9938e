#pragma once

#include "frontends/client/client.hpp"
#include "replay/runs/track.hpp"

namespace qek::client {

struct Ghost {
  wire::RecordId id = 0;  // 0 for one from a link or a file
  std::string name;
  std::optional<replay::RecordedRun> run;  // nothing until it arrives
  std::optional<replay::Track> track;      // nothing while the run does not finish the map

  bool is_present() const { return id != 0 || run.has_value(); }
};

// The course's board, and the runs that race beside the player. Slot 0 is their own best, and the
// rest are rivals, the newest last.
class Ghosts {
 public:
  const wire::Board& board() const { return board_; }
  std::span<const Ghost> slots() const { return slots_; }
  // Counts the changes to those two, and to the map.
  uint32_t edition() const { return edition_; }

  // Call once a frame. It fetches runs, and simulates them again after an edit.
  void follow(Client& client, float seconds);
  void hear(wire::Board board);
  Result<> hear(const wire::RunData& data);

  // Starts racing an entry of the board, or stops. A fourth rival replaces the first.
  void toggle_rival(wire::RecordId id);
  Result<> add_rival(std::string name, ByteView run);
  void drop_rival(size_t slot);
  // The next `follow` starts afresh, as on another map.
  void forget_runs() { map_name_.clear(); }

  // What splits are measured against: the player's best, or else their newest rival.
  const Ghost* pacer() const;
  // The newest rival, or else the player's best, as it is when its clock shows this.
  std::optional<Savepoint> savepoint_at(double milliseconds);

  void fill_scene(Scene& scene, double milliseconds, bool shows_own) const;

 private:
  void add(Ghost rival);
  void simulate(Ghost& ghost);
  const Ghost* newest_rival() const;

  wire::Board board_;
  std::array<Ghost, kMaxGhosts> slots_;
  uint32_t edition_ = 1;
  std::string map_name_;
  Map map_;  // that the tracks are for
  Collider collider_;
  float seconds_to_simulate_ = 0;
  float seconds_to_fetch_ = 0;
};

}  // namespace qek::client

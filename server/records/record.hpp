#pragma once

#include <string>

#include "replay/runs/recorded_run.hpp"

namespace qek::records {

using RecordId = uint64_t;  // never 0

// No name of a room or of a map has it.
inline constexpr char kRoomSeparator = '/';

// A run that was its player's best when it was set. A *version* of a course is the map as it was
// at some time, and is known by its hash.
struct Record {
  RecordId id = 0;
  std::string course;    // the map's name in lower case, after "ROOM/" on a room's own board
  std::string identity;  // of the player, and no secret of theirs
  std::string name;      // the last that they chose while on the course
  uint32_t serial = 0;  // counts the course's records, so that the earlier of two equal times leads
  int64_t set_at = 0;   // in Unix seconds
  uint32_t commands = 0;
  uint32_t milliseconds = 0;
  replay::CourseHash version = 0;  // which is kept with it, to watch it on

  // What the latest replay showed.
  replay::CourseHash checked_version = 0;
  bool stands = true;  // or else it is set aside
  std::vector<uint32_t> splits;

  bool operator==(const Record&) const = default;
  static void list_fields(auto&& field) {
    field("id", &Record::id);
    field("course", &Record::course);
    field("identity", &Record::identity);
    field("name", &Record::name);
    field("serial", &Record::serial);
    field("set_at", &Record::set_at);
    field("commands", &Record::commands);
    field("milliseconds", &Record::milliseconds);
    field("version", &Record::version);
    field("checked_version", &Record::checked_version);
    field("stands", &Record::stands);
    field("splits", &Record::splits);
  }
};

inline bool is_ahead(const Record& a, const Record& b) {
  return a.milliseconds != b.milliseconds ? a.milliseconds < b.milliseconds : a.serial < b.serial;
}

// A record, with all that it takes to watch it.
struct WholeRecord {
  Record record;
  Bytes run;  // as encode_run writes it
  Bytes map;  // its version, as pack_map writes it

  static void list_fields(auto&& field) {
    field("record", &WholeRecord::record);
    field("run", &WholeRecord::run);
    field("map", &WholeRecord::map);
  }
};

// A .qekr of it.
Result<Bytes> recording_of(const WholeRecord& whole);

// As the browser stores it.
Bytes encode_record(const WholeRecord& whole);
Result<WholeRecord> decode_record(ByteView bytes);

}  // namespace qek::records

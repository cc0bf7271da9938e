#pragma once

#include "replay/recording_reader.hpp"

namespace qek::replay {

// Something to show on a timeline.
struct Mark {
  enum class Kind : uint8_t { kill, edit, map_load };

  Kind kind = Kind::kill;
  uint32_t tick = 0;
  PlayerId player = kNobody;  // the killer or the author
  PlayerId victim = kNobody;

  bool operator==(const Mark&) const = default;
};

struct KeyframePlace {
  uint32_t tick = 0;
  uint64_t chunk_offset = 0;
};

// What reading a recording shows without simulating it. The lists are in order of tick.
struct Outline {
  std::vector<KeyframePlace> keyframes;  // the first is the start
  std::vector<Mark> marks;
  uint32_t last_tick = 0;
  bool is_complete = false;
  std::string damage;  // that ended the reading, if any
};

// Reads to the end, or until it has passed `until`. The reader is fresh, and has a start.
Outline read_outline(RecordingReader reader, uint32_t until = UINT32_MAX);

}  // namespace qek::replay

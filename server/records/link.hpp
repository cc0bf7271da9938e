#pragma once

#include <optional>

#include "maps/shipped.hpp"
#include "replay/runs/recorded_run.hpp"

// What a link holds, before the page deflates it and writes it as base64url.
namespace qek::records {

struct Linked {
  std::string map_name;
  Map map;
  std::string player;
  std::optional<replay::RecordedRun> run;  // nothing in a link to a map

  bool operator==(const Linked&) const = default;
};

// Every script, present or former, that a link may name in place of holding its map.
std::vector<ShippedMap> linkable_maps();

// The one of `known` with this name and hash.
std::optional<Map> find_course(std::span<const ShippedMap> known, std::string_view name,
                               replay::CourseHash hash, int sim_version);

Result<Bytes> encode_link(const Linked& linked, std::span<const ShippedMap> known);

// Any bytes are safe to pass. A run in the result has been replayed, and finishes.
Result<Linked> decode_link(ByteView bytes, std::span<const ShippedMap> known);

}  // namespace qek::records

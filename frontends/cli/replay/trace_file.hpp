#pragma once

#include "replay/timeline.hpp"

// A trace as text: one JSON object for each tick.
namespace qek::cli {

// The member that `trace --world` adds to a line when the world has changed: its .cmap, in hex.
replay::Value cmap_value(const Node& world);

bool looks_like_trace(const replay::Source& source);

// An error names the line.
Result<std::unique_ptr<replay::Timeline>> open_trace(replay::Source source);

Result<replay::Value> parse_json(std::string_view text);

}  // namespace qek::cli

#pragma once

#include <string_view>
#include <vector>

#include "schemas/bytes.hpp"
#include "sim/map.hpp"

// What the targets make their seeds from.
namespace qek::fuzz {

// A small map with every kind of script line, so that each run is quick.
extern const std::string_view kSampleScript;
Map sample_map();

inline constexpr std::string_view kSamplePassword = "sesame";

// One change of each kind.
std::vector<MapChange> sample_changes();

// The files with this extension under one of the project's folders, but for the rough corpus.
std::vector<Bytes> project_files(std::string_view folder, std::string_view extension);

}  // namespace qek::fuzz

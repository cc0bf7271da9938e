#pragma once

#include "schemas/import/cube2/play/survey.hpp"

// Which part of a map to keep, and at what scale.
namespace qek::importer {

// Around as many of the entities that people play among as fit at this scale, starts first. For a
// map with none, around what has been built.
Box heart_of(const Ogz& ogz, float scale);

// At the largest scale that holds those entities, and nearly all the ground that people reach.
Frame crop_around_play(const Ogz& ogz, const Survey& survey, std::optional<float> scale);

// The same for a box that the user gave.
Frame crop_to_box(const Ogz& ogz, const Box& box, float scale);

// Sentences on what the crop cost the game, if anything.
std::vector<std::string> losses_to_crop(const Ogz& ogz, const Survey& survey, const Frame& frame);

}  // namespace qek::importer

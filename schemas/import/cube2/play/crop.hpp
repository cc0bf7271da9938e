#pragma once

#include "schemas/import/cube2/play/survey.hpp"

// Which part of a map to keep, and at what scale.
namespace qek::importer {

// What the crop at this scale, or a larger one, is sure to be near.
Box area_to_survey(const Ogz& ogz, float scale);

// At the largest scale that holds the entities that people play among, and nearly all the ground
// that they reach.
Frame crop_around_play(const Ogz& ogz, const Survey& survey, std::optional<float> scale);

// The same for a box that the user gave.
Frame crop_to_box(const Ogz& ogz, const Box& box, float scale);

// Sentences on what the crop cost the game, if anything.
std::vector<std::string> losses_to_crop(const Ogz& ogz, const Survey& survey, const Frame& frame);

}  // namespace qek::importer

#pragma once

#include "frontends/client/scene/scene.hpp"

namespace qek::client {

// The camera for a player who is not in the arena: it circles whatever has been built.
class Overview {
 public:
  Camera advance(const Node& world, float seconds);

  bool circles = true;  // or stands still, for those who ask for less motion

 private:
  Node measured_world_;
  Box bounds_;
  float turns_ = 0;
};

}  // namespace qek::client

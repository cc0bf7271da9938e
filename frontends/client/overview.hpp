#pragma once

#include "frontends/client/scene.hpp"

namespace qek::client {

// The camera for a player who is not in the arena: it circles whatever has been built.
class Overview {
 public:
  Camera advance(const Node& world, float seconds);

 private:
  Node measured_world_;
  Box bounds_;
  float turns_ = 0;
};

}  // namespace qek::client

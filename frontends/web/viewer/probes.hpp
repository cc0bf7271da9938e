#pragma once

#include "frontends/web/bridge/calls.hpp"

// What tests and benchmarks ask of the viewer.
namespace qek::web::message {

struct FinalHash {
  static constexpr const char* kTopic = "final_hash";
  std::string_view hash;  // or what went wrong
  void json_fields(auto field) const { field("hash", hash); }
};

}  // namespace qek::web::message

namespace qek::web::viewer {

struct App;

// Verifies a recording with the page's own simulation, for checking a browser against the corpus.
void final_hash(App& app, PassedBytes recording);

// Whether the open recording's map has been meshed whole.
bool has_drawn_world(App& app);

}  // namespace qek::web::viewer

#pragma once

#include <functional>

#include "frontends/c/api/boundary.hpp"
#include "sim/event.hpp"

namespace qek::capi {

// What a view shows. It is valid until its handle changes.
struct Shown {
  const State& state;
  std::span<const Event> events;
  Collider& collider;
  bool is_whole = true;  // a client knows only part of the state
};

}  // namespace qek::capi

// The handles that more than one part of the API makes or takes.
// NOLINTBEGIN(readability-identifier-naming): qek.h names them.

struct qek_map : qek::capi::Handle<qek::capi::HandleKind::map> {
  std::string name;
  qek::Map map;
};

struct qek_view : qek::capi::Handle<qek::capi::HandleKind::view> {
  std::function<qek::capi::Shown()> look;
};

// NOLINTEND(readability-identifier-naming)

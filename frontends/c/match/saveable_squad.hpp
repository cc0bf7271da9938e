#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "server/bots/squad.hpp"

namespace qek::capi {

// A match's bots, which it may lack. What they have learnt of the map is slow to copy, so saving or
// restoring them again and again copies nothing until they have had to think.
class SaveableSquad {
 public:
  using Saved = std::shared_ptr<const bots::Squad>;

  Saved save() {
    if (!saved_ && !is_restoring_ && squad_) saved_ = std::make_shared<const bots::Squad>(*squad_);
    return saved_;
  }

  void restore(Saved saved) {
    saved_ = std::move(saved);
    is_restoring_ = true;
  }

  std::optional<bots::Squad>& to_change() {
    const Saved saved = std::move(saved_);
    if (!std::exchange(is_restoring_, false)) return squad_;
    if (saved) {
      squad_ = *saved;
    } else {
      squad_.reset();
    }
    return squad_;
  }

 private:
  std::optional<bots::Squad> squad_;
  Saved saved_;                // the squad as it should be now, if that has been copied
  bool is_restoring_ = false;  // squad_ has yet to take up saved_
};

}  // namespace qek::capi

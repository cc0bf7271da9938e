#pragma once

#include <optional>
#include <string>
#include <vector>

#include "schemas/result.hpp"
#include "schemas/wire/extended.hpp"
#include "sim/tools/workbench.hpp"

namespace qek::client {

// The client's copy of the map: what the host has confirmed, and on top of it the client's own
// requests that still await an answer.
class MapReplica {
 public:
  bool has_map() const { return has_map_; }
  const std::string& name() const { return name_; }
  const Map& confirmed() const { return confirmed_.map; }
  const Map& shown() const { return shown_draft().map; }
  const Workbench& workbench() const { return shown_draft().workbench; }
  size_t pending_requests() const { return pending_.size(); }
  // Whether the shown map is known to be the host's.
  bool is_settled() const { return is_current_ && pending_.empty(); }

  // Shows the request's effect, and returns the packet that asks for it.
  wire::Edit request(const EditRequest& request);

  void offer_world(Node world) { offered_world_ = std::move(world); }
  // These two return false if the map must be fetched again.
  Result<bool> adopt(wire::MapInfo info);
  bool apply(const wire::MapChanged& changed, PlayerId self);
  void settle(const wire::EditAnswer& answer);

 private:
  struct Draft {
    Map map;
    Workbench workbench;

    void attempt(const EditRequest& request);
  };

  std::optional<EditRequest> take_pending(uint16_t sequence);
  Draft& shown_draft() const;

  Draft confirmed_;
  // Made again only when it is asked for, since many changes may arrive between two frames.
  mutable Draft shown_;
  mutable bool is_shown_stale_ = false;
  std::vector<wire::Edit> pending_;
  Node offered_world_;
  std::string name_;
  uint8_t serial_ = 0;
  uint16_t last_sequence_ = 0;
  bool has_map_ = false;
  bool is_current_ = false;  // false from a mismatch until the map has come again
};

}  // namespace qek::client

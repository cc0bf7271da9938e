#include "frontends/client/netcode/map_replica.hpp"

#include <algorithm>

namespace qek::client {

// A request that fails here is left for the host to judge: after a reload, its history knows more.
void MapReplica::Draft::attempt(const EditRequest& request) {
  WorkBudget work;
  const Planned planned = workbench.plan(request, map, work);
  if (!planned.refusal.empty()) return;
  const Map before = map;
  if (planned.change && apply_change(map, *planned.change)) return;
  workbench.commit(request, before, map);
}

wire::Edit MapReplica::request(const EditRequest& request) {
  if (++last_sequence_ == 0) last_sequence_ = 1;
  shown_draft().attempt(request);
  pending_.push_back({last_sequence_, serial_, request});
  return pending_.back();
}

Result<bool> MapReplica::adopt(wire::MapInfo info) {
  Map map = wire::map_of(info, offered_world_);
  is_current_ = map.world.hash() == info.world_hash;
  if (!is_current_) return false;
  // Fetching it again would bring the same.
  if (!is_well_formed(map)) return fail("the host sent a map with impossible settings");
  // Even on the same map, since some of our own steps may have gone by unseen.
  confirmed_.workbench.forget_history();
  confirmed_.map = std::move(map);
  name_ = std::move(info.name);
  serial_ = info.serial;
  has_map_ = true;
  is_shown_stale_ = true;
  return true;
}

bool MapReplica::apply(const wire::MapChanged& changed, PlayerId self) {
  const auto own_request = changed.author == self ? take_pending(changed.sequence) : std::nullopt;
  if (!is_current_) return true;  // the map is on its way
  Map map = confirmed_.map;
  is_current_ = !apply_change(map, changed.change) && map.world.hash() == changed.world_hash;
  if (!is_current_) return false;
  if (own_request) confirmed_.workbench.commit(*own_request, confirmed_.map, map);
  // A rollback of ours is a step that only the host knows, so an undo can no longer be foreseen.
  const bool is_rollback = changed.sequence == 0 && std::holds_alternative<Patch>(changed.change);
  if (is_rollback && changed.author == self) confirmed_.workbench.forget_history();
  confirmed_.map = std::move(map);
  is_shown_stale_ = true;
  return true;
}

void MapReplica::settle(const wire::EditAnswer& answer) {
  const std::optional<EditRequest> request = take_pending(answer.sequence);
  if (request && answer.refusal.empty()) {
    confirmed_.workbench.commit(*request, confirmed_.map, confirmed_.map);
  }
  is_shown_stale_ = true;
}

std::optional<EditRequest> MapReplica::take_pending(uint16_t sequence) {
  const auto found = std::find_if(pending_.begin(), pending_.end(), [&](const wire::Edit& edit) {
    return edit.sequence == sequence;
  });
  if (found == pending_.end()) return std::nullopt;
  const EditRequest request = found->request;
  pending_.erase(found);
  return request;
}

MapReplica::Draft& MapReplica::shown_draft() const {
  if (!is_shown_stale_) return shown_;
  is_shown_stale_ = false;
  shown_ = confirmed_;
  for (const wire::Edit& edit : pending_) {
    if (edit.map_serial == serial_) shown_.attempt(edit.request);
  }
  return shown_;
}

}  // namespace qek::client

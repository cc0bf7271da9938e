#include "schemas/wire/downgrade.hpp"

namespace qek::wire {

Snapshot for_protocol1(Snapshot snapshot) {
  for (PastEvent& past : snapshot.events) {
    if (const auto* moved = std::get_if<Teleported>(&past.event)) {
      // Only a spawn turns their view.
      past.event =
          moved->turns ? Event(Spawned{moved->player, moved->to}) : Displaced{moved->player};
    } else if (const auto* launched = std::get_if<Launched>(&past.event)) {
      past.event = Jumped{launched->player};
    }
  }
  std::erase_if(snapshot.events, [](const PastEvent& past) {
    return past.event.index() > Event(RoundStarted{}).index();
  });
  return snapshot;
}

OwnState for_protocol1(OwnState own) {
  own.player.body.position = Hull().clamped(own.player.body.position);
  // They predict by simulation 1, with no zones, so a correction that has no other cause is no bug.
  if (own.causes == 0) own.causes = cause_bit(Cause::host_command);
  return own;
}

Notice for_protocol1(Notice notice) {
  if (notice.kind == NoticeKind::renamed) notice.kind = NoticeKind::error;
  return notice;
}

}  // namespace qek::wire

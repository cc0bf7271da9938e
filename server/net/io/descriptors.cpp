#include "server/net/io/descriptors.hpp"

#include <sys/resource.h>

#include <algorithm>

namespace qek::net {
namespace {

constexpr rlim_t kMaxConnections = 2048;
// For the main room and the database, which a flood of connections must not starve.
constexpr rlim_t kSpareDescriptors = 32 + kMaxTurnedAway;
// One for its socket, and one for a file that it downloads.
constexpr rlim_t kDescriptorsPerConnection = 2;
// Three for its loop, two for its lock, two for its recording, and the rest for its maps.
constexpr rlim_t kDescriptorsPerRoom = 12;

}  // namespace

Capacity reserve_descriptors(int rooms) {
  const rlim_t for_connections = kMaxConnections * kDescriptorsPerConnection;
  const rlim_t wanted = kSpareDescriptors + for_connections + rooms * kDescriptorsPerRoom;
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  const rlimit raised{std::max(limit.rlim_cur, std::min(wanted, limit.rlim_max)), limit.rlim_max};
  if (setrlimit(RLIMIT_NOFILE, &raised) == 0) limit = raised;

  const rlim_t shared =
      std::clamp(limit.rlim_cur, 2 * kSpareDescriptors, wanted) - kSpareDescriptors;
  // When there are too few for both, rooms get no more than a quarter.
  const rlim_t for_rooms = std::max(shared / 4, shared - std::min(shared, for_connections));
  const rlim_t room_count = std::min<rlim_t>(rooms, for_rooms / kDescriptorsPerRoom);
  const rlim_t connections =
      (shared - room_count * kDescriptorsPerRoom) / kDescriptorsPerConnection;
  return {std::min(connections, kMaxConnections), static_cast<int>(room_count)};
}

}  // namespace qek::net

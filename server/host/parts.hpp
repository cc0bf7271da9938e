#pragma once

#include "server/host/access.hpp"
#include "server/host/base_feed.hpp"
#include "server/host/bot_team.hpp"
#include "server/host/extended_feed.hpp"
#include "server/host/map_desk.hpp"

namespace qek::host {

// The parts of a host, as packets and console commands reach them.
struct Parts {
  Parts(HostOptions options, MapStore& store, NamedMap map)
      : match(std::move(options), std::move(map)), desk(match, maps, store) {}

  Match match;
  Access access{match};
  BotTeam bots{match};
  MapFeed maps{match};
  MapDesk desk;
  BaseFeed base_feed{match};
  ExtendedFeed extended_feed{match};
};

}  // namespace qek::host

#pragma once

#include "server/host/bot_team.hpp"
#include "server/host/clients/access.hpp"
#include "server/host/clients/seats.hpp"
#include "server/host/editing/edit_pipeline.hpp"
#include "server/host/feeds/base_feed.hpp"
#include "server/host/feeds/extended_feed.hpp"
#include "server/host/feeds/watch_feed.hpp"
#include "server/host/racing/referee.hpp"

namespace qek::host {

// What a host is made of, as packets and console commands reach it.
struct Subsystems {
  Subsystems(HostOptions options, library::MapLibrary& library, library::OpenedMap map)
      : match(std::move(options), std::move(map.name), std::move(map.map)),
        edits(match, map_feed, library, map.handle) {}

  Match match;
  Access access{match};
  Seats seats{match};
  BotTeam bots{match};
  MapFeed map_feed{match};
  EditPipeline edits;
  BaseFeed base_feed{match};
  ExtendedFeed extended_feed{match};
  WatchFeed watch_feed{match};
  Referee referee{match};
};

}  // namespace qek::host

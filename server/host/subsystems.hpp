#pragma once

#include "server/host/bot_team.hpp"
#include "server/host/clients/awaited_replies.hpp"
#include "server/host/clients/seats.hpp"
#include "server/host/editing/blames.hpp"
#include "server/host/editing/edit_pipeline.hpp"
#include "server/host/feeds/base_feed.hpp"
#include "server/host/feeds/extended_feed.hpp"
#include "server/host/feeds/watch_feed.hpp"
#include "server/host/people/access.hpp"
#include "server/host/people/entrance.hpp"
#include "server/host/people/votes.hpp"
#include "server/host/racing/referee.hpp"

namespace qek::host {

// What a host is made of, as packets and console commands reach it.
struct Subsystems {
  Subsystems(HostOptions options, library::MapLibrary& map_library, library::OpenedMap map)
      : match(std::move(options), std::move(map.name), std::move(map.map)),
        maps(map_library),
        edits(match, map_feed, maps, map.handle) {}

  Match match;
  library::MapLibrary& maps;
  Seats seats{match};
  BotTeam bots{match};
  MapFeed map_feed{match};
  EditPipeline edits;
  Blames blames{match};
  Access access{match, edits};
  Entrance entrance{match, seats};
  Votes votes{match, edits};
  AwaitedReplies replies{match};
  BaseFeed base_feed{match};
  ExtendedFeed extended_feed{match};
  WatchFeed watch_feed{match};
  Referee referee{match};
};

}  // namespace qek::host

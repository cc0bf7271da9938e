#pragma once

#include "server/limits/rate_limit.hpp"
#include "sim/map.hpp"

// What one client, and a whole room, may cost. docs/hosting.md lists the same figures.
namespace qek::host::budget {

inline constexpr double kMebibyte = 1 << 20;

// Requests, counted as they arrive. The packets' burst leaves room for a whole burst of edits, so
// that one edit too many is refused and does not cost the connection.
inline constexpr RateLimit kPackets{1000, 2000};
inline constexpr RateLimit kEdits{200, 1000};
inline constexpr RateLimit kConsoleLines{100, 200};
inline constexpr RateLimit kSpeech{2, 10};  // chat and renaming, which everyone has to read
inline constexpr RateLimit kSavepoints{10, 20};
// Requests about people and rooms, which take the time of what all rooms share.
inline constexpr RateLimit kSharedRequests{5, 50};
inline constexpr size_t kRoomAwaitedReplies = 256;

// The runs that a client fetches, as ghosts. Each counts for at least kLeastRunBytes.
inline constexpr RateLimit kRunBytes{kMebibyte / 8, kMebibyte / 2};
inline constexpr double kLeastRunBytes = 16 << 10;
// Runs that wait to be replayed and stored, or to be read.
inline constexpr size_t kClientWaitingRuns = 4;
inline constexpr size_t kRoomWaitingRuns = 256;

// The nodes that edits visit. A patch counts one for every 16 bytes, so this also bounds what goes
// into the edit log, the recording and every client's socket.
inline constexpr int64_t kRoomNodesPerTick = 8192;
inline constexpr RateLimit kRoomNodes{kRoomNodesPerTick * kTicksPerSecond, kRoomNodesPerTick};
// However large an edit is, the next one waits no longer than this many ticks' worth.
inline constexpr int64_t kMostRoomNodesPerEdit = 4 * kRoomNodesPerTick;
inline constexpr RateLimit kClientNodes{2 * kMaxLiveEditNodes, 4 * kMaxLiveEditNodes};
// An edit that has waited this long for its client's budget is refused.
inline constexpr double kLongestEditWaitSeconds = 5;

// Questions of who last changed a cell, and those that wait for the map's history to be read.
inline constexpr RateLimit kBlames{10, 20};
inline constexpr int kClientWaitingBlames = 8;
inline constexpr size_t kRoomWaitingBlames = 128;
// Rollbacks, and the undoing and redoing of them. A room does one at a time.
inline constexpr RateLimit kRoomRollbacks{0.5, 10};

// The bytes of the maps that a room loads and saves.
inline constexpr RateLimit kRoomMapBytes{4 * kMebibyte, 2 * kMaxCmapBytes};
// The bytes of whole maps that one client is sent.
inline constexpr RateLimit kClientMapBytes{4 * kMebibyte, kMaxCmapBytes};
// The different versions of the map that are on their way to a room's clients.
inline constexpr size_t kRoomMapCopyBytes = size_t{4} * kMaxCmapBytes;

// A room's uploads that are arriving, and likewise those that wait to be opened.
inline constexpr size_t kRoomUploadBytes = 66 << 20;
inline constexpr double kLongestUploadPauseSeconds = 30;
inline constexpr double kLongestUploadSeconds = 15 * 60;

}  // namespace qek::host::budget

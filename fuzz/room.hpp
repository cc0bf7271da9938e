#pragma once

#include "replay/recorder.hpp"
#include "server/host/host.hpp"
#include "server/library/memory_backend.hpp"

namespace qek::fuzz {

// An awake room: a real host on its own maps, recording as the server does.
class Room {
 public:
  Room(library::MemoryBackend& store, library::Originals& originals, const std::string& map,
       host::HostOptions options);

  host::Host& host() { return host_; }
  library::MapLibrary& library() { return library_; }

  void tick();
  void require_recording_verifies() const;

 private:
  library::MapLibrary library_;
  host::Host host_;
  replay::MemoryRecorder recorder_;
};

// The main room's saved maps, and then the shipped ones.
class SavedOriginals final : public library::Originals {
 public:
  explicit SavedOriginals(const library::MemoryBackend& store) : store_(store) {}

  Result<library::MapNames> names() override;
  Result<Map> read(const std::string& name) override;

 private:
  const library::MemoryBackend& store_;
};

}  // namespace qek::fuzz

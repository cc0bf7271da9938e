#include "fuzz/room.hpp"

#include "fuzz/target.hpp"
#include "replay/verify.hpp"
#include "sim/hash.hpp"

namespace qek::fuzz {

Room::Room(library::MemoryBackend& store, library::Originals& originals, const std::string& map,
           host::HostOptions options)
    : library_(store, std::make_unique<library::InlineWorker>(),
               std::make_unique<library::InlineWorker>(), {&originals}),
      host_(std::move(options), library_, library_.open(map).get().value()),
      recorder_(host_.state(), {.source = "fuzz"}) {}

void Room::tick() {
  host_.tick();
  recorder_.record(host_.last_inputs(), host_.last_events(), host_.state());
  require(is_well_formed(host_.state()), "the state stays well formed");
}

void Room::require_recording_verifies() const {
  const Bytes file = recorder_.file(host_.state());
  const replay::Verdict verdict = replay::verify_recording(replay::memory_source(file));
  require(verdict.is_ok() && verdict.is_complete, "the recording verifies");
  require(verdict.final_hash == hash_state(host_.state()), "the recording ends in the same state");
}

Result<library::MapNames> SavedOriginals::names() {
  library::MapNames names;
  for (const auto& entry : store_.saved()) names.push_back(entry.first);
  return library::merged(std::move(names), *library::shipped_originals().names());
}

Result<Map> SavedOriginals::read(const std::string& name) {
  const auto saved = store_.saved().find(name);
  if (saved != store_.saved().end()) return saved->second;
  return library::shipped_originals().read(name);
}

}  // namespace qek::fuzz

#include "fuzz/rig.hpp"

#include "fuzz/samples.hpp"
#include "fuzz/target.hpp"
#include "replay/verify.hpp"
#include "schemas/wire/protocol2.hpp"
#include "sim/hash.hpp"

namespace qek::fuzz {
namespace {

library::OpenedMap open_sample_map(library::MemoryBackend& store, library::MapLibrary& maps) {
  store.add("yard", sample_map());
  return maps.open("yard").get().value();
}

// A packet that a decoder would skip as unknown does not count.
bool is_valid_to_client(ByteView packet) {
  static wire::protocol2::ToClientDecoder newest;
  return wire::decode_to_client(packet) || newest.decode(packet).value_or(nullptr) != nullptr ||
         wire::protocol2::decode_racing_to_client(packet).value_or(std::nullopt).has_value() ||
         wire::protocol2::decode_people_to_client(packet).value_or(std::nullopt).has_value();
}

bool needs_privilege(const Input& input) {
  return std::visit(Overloaded{
                        [](const Act& act) { return act.command.holds(button::kEditing); },
                        [](const Join& join) { return join.is_bot; },
                        [](const SetGod& set) { return set.god; },
                        [](const SetHealth& set) { return set.health > 0; },
                        [](const Teleport&) { return true; },
                        [](const ChangeMap&) { return true; },
                        [](const LoadMap&) { return true; },
                        [](const auto&) { return false; },
                    },
                    input);
}

}  // namespace

Rig::Rig(bool has_password)
    : is_locked_(has_password),
      people_(people_store_, {.password = std::string(has_password ? kSamplePassword : "")}),
      host_(options(), library_, open_sample_map(store_, library_)),
      recorder_(host_.state(), {.source = "fuzz"}) {
  store_.on_write = [this](const std::string& /*name*/, const Map& /*map*/) -> Result<> {
    require(!is_locked_, "no map is written without the password");
    return {};
  };
}

host::HostOptions Rig::options() {
  const auto log = [this](std::string_view line) {
    require_printable(line);
    // A vote loads a map without the password.
    if (line.ends_with("' logged in") || line.ends_with(" passed")) is_locked_ = false;
  };
  return {.max_players = kSeats - 1, .people = &people_, .log = log, .records = &book_};
}

void Rig::Seat::send(SharedBytes packet) {
  require(is_taken, "the host never uses a link that it has closed or lost");
  require(is_valid_to_client(*packet), "the host sends only valid packets");
  heard.push_back(*packet);
}

void Rig::send(int seat, ByteView packet) {
  if (!std::exchange(seats_[seat].is_taken, true)) {
    host_.connect(seats_[seat], concat("192.0.2.", seat));
  }
  host_.receive(seats_[seat], packet);
}

void Rig::disconnect(int seat) {
  if (std::exchange(seats_[seat].is_taken, false)) host_.disconnect(seats_[seat]);
}

void Rig::tick(int ticks) {
  for (; ticks > 0; --ticks) {
    host_.tick();
    recorder_.record(host_.last_inputs(), host_.last_events(), host_.state());
    require(is_well_formed(host_.state()), "the state stays well formed");
    for (const Input& input : host_.last_inputs()) {
      require(!is_locked_ || !needs_privilege(input), "nothing privileged runs without login");
    }
  }
}

void Rig::require_recording_verifies() const {
  const Bytes file = recorder_.file(host_.state());
  const replay::Verdict verdict = replay::verify_recording(replay::memory_source(file));
  require(verdict.is_ok() && verdict.is_complete, "the recording verifies");
  require(verdict.final_hash == hash_state(host_.state()), "the recording ends in the same state");
}

}  // namespace qek::fuzz

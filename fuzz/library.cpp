// A program that calls libqek with whatever numbers it likes.

#include <array>
#include <cstring>

#include "frontends/c/qek.h"
#include "fuzz/target.hpp"
#include "schemas/text.hpp"
#include "sim/random.hpp"

namespace qek::fuzz {
namespace {

constexpr std::string_view kSmallCourse = R"(
  build 0 0 0  256 16 256  1
  ramp 96 16 64  160 48 128  +x 2
  spawn 40 16 40 270
  spawn 200 16 200 90
  start 16 16 16  64 80 64
  checkpoint 100 16 0  110 200 256
  pad 70 16 16  90 24 40  200 100 100
  finish 220 16 0  256 200 256
)";

// Gives zeros once the input runs out.
struct Arguments {
  ByteView rest;

  template <class T>
  T next() {
    T value{};
    const size_t size = std::min(sizeof value, rest.size());
    if (size > 0) std::memcpy(&value, rest.data(), size);
    rest = rest.subspan(size);
    return value;
  }
  uint32_t small() { return next<uint8_t>() % 6; }
  // Mostly inside the world, and else any bits at all.
  float number() { return small() > 0 ? static_cast<float>(next<uint8_t>()) : next<float>(); }
  qek_vec3 vector() { return {number(), number(), number()}; }
  int32_t whole() { return small() > 0 ? next<uint8_t>() : next<int32_t>(); }
};

bool works(qek_error* error) {
  if (error == nullptr) return true;
  require_printable(qek_error_message(error));
  qek_error_destroy(error);
  return false;
}

struct Caller {
  Arguments in;
  qek_map* map = nullptr;
  qek_sim* sim = nullptr;
  qek_view* view = nullptr;
  qek_snapshot* snapshot = nullptr;
  uint64_t snapshot_hash = 0;

  uint64_t hash() const {
    uint64_t found = 0;
    require(works(qek_view_hash(view, &found)), "a sim has a hash");
    return found;
  }

  qek_error* step() {
    const qek_command command{in.small(), in.number(), in.number(), in.next<uint16_t>() % 1100U};
    qek_error* error = nullptr;
    for (uint32_t tick = 0, ticks = in.small() * 4; tick <= ticks && error == nullptr; ++tick) {
      error = qek_sim_step(sim, &command, sizeof command, command.player > 0 ? 1 : 0);
    }
    return error;
  }

  qek_error* edit() {
    const qek_edit box{in.small(),
                       {in.whole(), in.whole(), in.whole()},
                       {in.whole(), in.whole(), in.whole()},
                       in.small(),
                       in.small()};
    return qek_sim_edit(sim, &box, sizeof box);
  }

  qek_error* set_rule() {
    const char* rule = qek_rule_name(in.next<uint8_t>() % 32);
    const std::string line = concat("rule ", rule != nullptr ? rule : "", " ",
                                    static_cast<float>(in.next<uint8_t>()) / 4);
    return qek_sim_run_script(sim, line.c_str());
  }

  qek_error* cast_ray() {
    const qek_ray ray{in.vector(), in.vector(), in.number(), in.small()};
    qek_hit hit{};
    qek_error* error = qek_view_cast_ray(view, &ray, sizeof ray, &hit, sizeof hit);
    require(hit.distance >= 0 && hit.distance <= 2048, "a hit is within the world's reach");
    return error;
  }

  qek_error* save() {
    qek_snapshot_destroy(snapshot);
    snapshot_hash = hash();
    return qek_sim_snapshot(sim, &snapshot);
  }

  qek_error* restore() const {
    qek_error* error = qek_sim_restore(sim, snapshot);
    require(error != nullptr || hash() == snapshot_hash, "a snapshot is restored exactly");
    return error;
  }

  qek_error* call_one() {
    uint32_t id = 0;
    switch (in.next<uint8_t>() % 16) {
      case 0: return qek_sim_join(sim, "ann", &id);
      case 1: return qek_sim_add_bot(sim, in.small(), &id);
      case 2: return qek_sim_leave(sim, in.small());
      case 3: return qek_sim_respawn(sim, in.small());
      case 4: {
        const qek_vec3 position = in.vector();
        return qek_sim_teleport(sim, in.small(), &position);
      }
      case 5: return edit();
      case 6: return set_rule();
      case 7: return cast_ray();
      case 8: return save();
      case 9: return restore();
      default: return step();
    }
  }

  void check_recording() const {
    const uint8_t* bytes = nullptr;
    size_t size = 0;
    qek_verdict verdict{};
    require(works(qek_sim_step(sim, nullptr, 0, 0)) &&
                works(qek_sim_recording(sim, &bytes, &size)) &&
                works(qek_verify(bytes, size, &verdict, sizeof verdict)) &&
                verdict.first_bad_tick == 0 && verdict.final_hash == hash(),
            "its recording ends where the sim does");
  }
};

void run_library(ByteView input) {
  Caller caller{{input}};
  const qek_sim_options options{.record = true};
  require(works(qek_map_read(kSmallCourse.data(), kSmallCourse.size(), nullptr, &caller.map)) &&
              works(qek_sim_create(caller.map, &options, sizeof options, &caller.sim)) &&
              works(qek_sim_view(caller.sim, &caller.view)),
          "a sim can be made");
  while (!caller.in.rest.empty()) {
    const uint64_t before = caller.hash();
    require(works(caller.call_one()) || caller.hash() == before, "a refused call changes nothing");
  }
  caller.check_recording();
  qek_snapshot_destroy(caller.snapshot);
  qek_sim_destroy(caller.sim);
  qek_map_destroy(caller.map);
}

std::vector<Bytes> library_seeds() {
  std::vector<Bytes> seeds(8, {0, 1, 2});  // a person and a bot join
  Random random;
  for (Bytes& seed : seeds) {
    while (seed.size() < 200) seed.push_back(static_cast<uint8_t>(random.next()));
  }
  return seeds;
}

}  // namespace

Target library_target() { return {"library", run_library, library_seeds, 512}; }

}  // namespace qek::fuzz

#pragma once

#include <gmock/gmock.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "frontends/c/qek.h"
#include "schemas/bytes.hpp"

// qek.h with less ceremony.
namespace qek::test {

// Empty if there was no error.
inline std::string message_of(qek_error* error) {
  std::string message = qek_error_message(error);
  qek_error_destroy(error);
  return message;
}

inline void must(qek_error* error) {
  if (error != nullptr) throw std::runtime_error(message_of(error));
}

template <class T>
std::shared_ptr<T> made(void (*destroy)(T*), auto create, auto... arguments) {
  T* handle = nullptr;
  must(create(arguments..., &handle));
  return {handle, destroy};
}

inline auto loaded_map(const char* name) { return made(qek_map_destroy, qek_map_load, name); }

template <class Item>
std::vector<Item> list_of(qek_error* (*list)(qek_view*, Item*, size_t, size_t, size_t*),
                          qek_view* view) {
  size_t count = 0;
  must(list(view, nullptr, sizeof(Item), 0, &count));
  std::vector<Item> items(count);
  must(list(view, items.data(), sizeof(Item), count, &count));
  return items;
}

inline uint64_t hash_of(qek_view* view) {
  uint64_t hash = 0;
  must(qek_view_hash(view, &hash));
  return hash;
}

inline qek_player player_of(qek_view* view, uint32_t id) {
  qek_player player{};
  must(qek_view_player(view, id, &player, sizeof player));
  return player;
}

inline qek_verdict verdict_on(const Bytes& file) {
  qek_verdict verdict{};
  must(qek_verify(file.data(), file.size(), &verdict, sizeof verdict));
  return verdict;
}

struct CSim {
  explicit CSim(const qek_map* map, uint64_t seed = 1) {
    const qek_sim_options options{.record = true, .seed = seed};
    handle = made(qek_sim_destroy, qek_sim_create, map, &options, sizeof options);
    sim = handle.get();
    must(qek_sim_view(sim, &view));
  }
  explicit CSim(const char* map) : CSim(loaded_map(map).get()) {}

  uint32_t join(const char* name = "ann") const {
    uint32_t id = 0;
    must(qek_sim_join(sim, name, &id));
    return id;
  }
  uint32_t add_bot() const {
    uint32_t id = 0;
    must(qek_sim_add_bot(sim, QEK_SKILL_HARD, &id));
    return id;
  }
  void step(int ticks, const std::vector<qek_command>& commands = {}) const {
    for (int tick = 0; tick < ticks; ++tick) {
      must(qek_sim_step(sim, commands.data(), sizeof(qek_command), commands.size()));
    }
  }
  auto snapshot() const { return made(qek_snapshot_destroy, qek_sim_snapshot, sim); }
  Bytes recording() const {
    const uint8_t* bytes = nullptr;
    size_t size = 0;
    must(qek_sim_recording(sim, &bytes, &size));
    return {bytes, bytes + size};
  }

  std::shared_ptr<qek_sim> handle;
  qek_sim* sim = nullptr;
  qek_view* view = nullptr;
};

}  // namespace qek::test

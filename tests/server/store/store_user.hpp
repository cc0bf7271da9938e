#pragma once

#include <memory>
#include <thread>

#include "server/store/disk_store.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/results.hpp"

namespace qek::test {

// Uses a store as the host does, but waits for each answer.
struct StoreUser {
  std::unique_ptr<host::MapStore> store;
  host::NamedMap current;
  uint32_t batch = 0;

  Result<host::StoreAnswer> next_answer() {
    auto answer = store->poll();
    for (; !answer; answer = store->poll()) {
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
    if (*answer && (*answer)->opened) current = *(*answer)->opened;
    return *answer;
  }

  Result<host::StoreAnswer> ask(host::StoreRequest request) {
    store->submit(std::move(request));
    return next_answer();
  }

  // What the console would show.
  std::string say(host::StoreRequest request) {
    const auto answer = ask(std::move(request));
    return answer ? answer->message : "error: " + answer.error();
  }

  Result<> try_edit(const MapChange& change) {
    const Map result = with_change(current.map, change);
    return ask(host::LogChange{change, {"Ann", 7}, result, ++batch}).map([&](const auto&) {
      current.map = result;
    });
  }

  Map edit(const MapChange& change) {
    value_of(try_edit(change));
    return current.map;
  }

  Map load(const std::string& name) { return value_of(ask(host::OpenMap{name})).opened->map; }
};

inline StoreUser user_of_folder(const store::DiskStoreOptions& options) {
  store::OpenedStore opened = value_of(store::open_disk_store(options));
  return {std::move(opened.store), opened.map};
}

}  // namespace qek::test

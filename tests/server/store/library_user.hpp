#pragma once

#include <memory>

#include "server/store/maps/disk_library.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/results.hpp"

namespace qek::test {

// Uses a library as a room does, but waits for each reply.
struct LibraryUser {
  std::shared_ptr<library::Backend> backend;
  std::shared_ptr<library::MapLibrary> maps;
  library::OpenedMap current;
  uint32_t batch = 0;

  // These two give what the console would show.
  std::string say(library::MapSwitch request) {
    const auto opened = maps->switch_map(std::move(request)).get();
    if (opened) current = *opened;
    return opened ? opened->message : "error: " + opened.error();
  }
  std::string save(const std::string& name) const {
    const auto answer = maps->save(current.handle, name).get();
    return answer ? *answer : "error: " + answer.error();
  }

  library::MapNames names() const { return value_of(maps->list().get()); }

  Result<> try_edit(const MapChange& change) {
    Map result = current.map;
    WorkBudget work;
    if (apply_change(result, change, work)) return fail("the test's edit is refused");
    return maps->log(current.handle, {change, {"Ann", 7}, result, work.visited, ++batch})
        .get()
        .map([&] { current.map = result; });
  }

  Map edit(const MapChange& change) {
    value_of(try_edit(change));
    return current.map;
  }

  Map load(const std::string& name) {
    current = value_of(maps->switch_map(library::OpenMap{name}).get());
    return current.map;
  }
};

inline LibraryUser user_of(store::DiskLibrary opened) {
  return {std::move(opened.backend), std::move(opened.library), opened.first_map};
}

inline LibraryUser user_of_folder(const store::DiskLibraryOptions& options) {
  return user_of(value_of(store::open_disk_library(options)));
}

}  // namespace qek::test

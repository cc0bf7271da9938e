#include "server/library/catalog.hpp"

#include <algorithm>

#include "maps/shipped.hpp"
#include "schemas/map_checks.hpp"
#include "schemas/map_file.hpp"
#include "schemas/map_name.hpp"

namespace qek::library {
namespace {

bool has_name(const MapNames& names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

MapNames with_shipped_names(MapNames names) {
  for (const ShippedMap& map : shipped_maps()) {
    if (!has_name(names, map.name)) names.emplace_back(map.name);
  }
  std::sort(names.begin(), names.end());
  return names;
}

// How `names` spells this one. Files put there by hand may differ only in case, so exact wins.
std::optional<std::string> spelling_in(const MapNames& names, const std::string& name) {
  if (has_name(names, name)) return name;
  const std::string lower = to_lower(name);
  for (const std::string& other : names) {
    if (to_lower(other) == lower) return other;
  }
  return std::nullopt;
}

std::string free_backup_name(const MapNames& names, const std::string& name) {
  for (size_t number = 1;; ++number) {
    const std::string suffix = concat("-bak", number);
    std::string backup = name.substr(0, kMaxMapNameBytes - suffix.size()) + suffix;
    if (!spelling_in(names, backup)) return backup;
  }
}

Result<> check_name(const std::string& name) {
  if (!is_map_name(name)) return fail("invalid map name: ", in_quotes(name));
  return {};
}

Result<> check_room(const MapNames& saved) {
  if (saved.size() < kMaxSavedMaps) return {};
  return fail("there are already ", kMaxSavedMaps, " saved maps, backups included");
}

// Saves a map, after backing up another of that name. Returns a remark about the backup.
Result<std::string> put(Backend& backend, const std::string& name, const Map& map) {
  const Result<MapNames> listed = backend.names();
  if (!listed) return fail(listed.error());
  const MapNames& saved = *listed;
  if (const auto other = spelling_in(with_shipped_names(saved), name); other && *other != name) {
    return fail(in_quotes(name), " differs only in case from the map ", in_quotes(*other));
  }
  std::string remark;
  Result<> done;
  if (!has_name(saved, name)) {
    done = check_room(saved);
  } else if (const Result<Map> old = backend.read(name); old) {
    // A map too damaged to read cannot be backed up. The back end keeps its files instead.
    if (*old == map) return remark;
    const std::string backup = free_backup_name(saved, name);
    done = check_room(saved).and_then([&] { return backend.write(backup, *old); });
    remark = concat("; the map that it replaced is now ", in_quotes(backup));
  }
  return done.and_then([&] { return backend.write(name, map); }).map([&] { return remark; });
}

constexpr std::string_view kReplaced = "the map has been replaced";

// Words an error as "save failed: ...".
auto failure_of(std::string_view command) {
  return [command](const std::string& why) { return concat(command, " failed: ", why); };
}

}  // namespace

Catalog::~Catalog() {
  while (!holdings_.empty()) close(holdings_.begin()->second.handle);
}

Result<OpenedMap> Catalog::open(const std::string& name, Room room) {
  const MapHandle handle{++last_holder_};
  holdings_[handle.holder] = {handle, room};
  Result<OpenedMap> opened = switch_map(handle, OpenMap{name});
  if (!opened) close(handle);
  return opened;
}

Result<OpenedMap> Catalog::switch_map(MapHandle handle, const MapSwitch& request) {
  Holding& holding = holding_of(handle);
  Result<OpenedMap> opened =
      std::visit([&](const auto& each) { return this->switch_to(holding, each); }, request);
  if (opened) {
    ++holding.handle.opening;
    opened->handle = holding.handle;
    for (const std::string& warning : warnings_about(opened->map))
      opened->message += "; " + warning;
  }
  return opened;
}

Result<> Catalog::log(MapHandle handle, const LogChange& change) {
  Holding& holding = holding_of(handle);
  if (holding.failed_batch == change.batch) return fail(holding.batch_failure);
  Result<> kept = handle.opening == holding.handle.opening ? save_if_unsaved(holding)
                                                           : Result<>(fail(kReplaced));
  if (kept) kept = backend_.append(holding.name, change);
  if (kept) return {};
  holding.failed_batch = change.batch;
  holding.batch_failure = concat("the edit could not be saved: ", kept.error());
  return fail(holding.batch_failure);
}

Catalog::Saving Catalog::save(MapHandle handle, const std::string& name) {
  Holding& holding = holding_of(handle);
  std::string message = concat("saved ", in_quotes(name));
  Result<> ready = check_may_put(holding, name);
  if (handle.opening != holding.handle.opening) ready = fail(kReplaced);
  if (ready && name == holding.name) {
    ready = holding.unsaved ? save_if_unsaved(holding) : backend_.flush(name);
  }
  if (!ready || name == holding.name) {
    return [answer = ready.map([&] { return message; }).map_error(failure_of("save"))] {
      return answer;
    };
  }
  const Map map = holding.unsaved ? *holding.unsaved : backend_.latest(holding.name);
  return [&backend = backend_, name, map, message, current = in_quotes(holding.name)] {
    const auto answer = [&](const std::string& remark) {
      return concat(message, remark, "; edits still go to ", current);
    };
    return put(backend, name, map).map(answer).map_error(failure_of("save"));
  };
}

Result<MapNames> Catalog::list() { return backend_.names().map(with_shipped_names); }

void Catalog::close(MapHandle handle) {
  if (const Holding& holding = holding_of(handle); !holding.unsaved) backend_.close(holding.name);
  holdings_.erase(handle.holder);
}

Catalog::Holding& Catalog::holding_of(MapHandle handle) {
  const auto found = holdings_.find(handle.holder);
  QEK_ASSERT(found != holdings_.end());
  return found->second;
}

Result<> Catalog::check_not_held(const Holding& asker, const std::string& name) const {
  for (const auto& [holder, holding] : holdings_) {
    if (holder != asker.handle.holder && holding.name == name) {
      return fail(in_quotes(name), " is open in another room");
    }
  }
  return {};
}

Result<OpenedMap> Catalog::switch_to(Holding& holding, const OpenMap& request) {
  const auto failure = failure_of("load");
  if (const Result<> valid = check_name(request.name); !valid) return fail(failure(valid.error()));
  const Result<MapNames> saved = backend_.names();
  if (!saved) return fail(failure(saved.error()));
  const std::optional<std::string> name = spelling_in(with_shipped_names(*saved), request.name);
  if (!name) return fail("no such map: ", in_quotes(request.name));
  if (const Result<> free = check_not_held(holding, *name); !free)
    return fail(failure(free.error()));
  const std::string message = concat("loaded ", in_quotes(*name));
  if (has_name(*saved, *name)) return open_saved(holding, *name, message).map_error(failure);

  const Result<Map> map = build_shipped_map(*name);
  if (!map) return fail(failure(map.error()));
  hold(holding, *name, *map);
  return OpenedMap{.name = *name, .map = *map, .message = message};
}

Result<OpenedMap> Catalog::switch_to(Holding& holding, const CreateBlankMap& request) {
  const auto failure = failure_of("blankmap");
  const Result<MapNames> names = list();
  if (!names) return fail(failure(names.error()));
  if (const auto taken = spelling_in(*names, request.name)) {
    return fail(failure(concat("there is already a map called ", in_quotes(*taken))));
  }
  return put_and_open(holding, request.name, Map{.bots = 0},
                      concat("started the empty map ", in_quotes(request.name)))
      .map_error(failure);
}

Result<OpenedMap> Catalog::switch_to(Holding& holding, const ResetDefaultMap& /*request*/) {
  return put_and_open(holding, std::string(kDefaultMapName), build_shipped_map(kDefaultMapName),
                      "map reset to default")
      .map_error(failure_of("newmap"));
}

Result<OpenedMap> Catalog::switch_to(Holding& holding, const RestoreShippedMap& request) {
  const std::string name = spelling_in(with_shipped_names({}), request.name).value_or(request.name);
  return put_and_open(holding, name, build_shipped_map(name), concat("restored ", in_quotes(name)))
      .map_error(failure_of("restore"));
}

Result<OpenedMap> Catalog::switch_to(Holding& holding, const ImportMap& request) {
  return put_and_open(holding, request.name, read_uploaded_map(request.file),
                      concat("uploaded ", in_quotes(request.name)))
      .map_error(failure_of("upload"));
}

Result<> Catalog::check_may_put(const Holding& asker, const std::string& name) const {
  return check_name(name).and_then([&] { return check_not_held(asker, name); });
}

Result<OpenedMap> Catalog::put_and_open(Holding& holding, const std::string& name,
                                        const Result<Map>& map, const std::string& message) {
  if (!map) return fail(map.error());
  return check_may_put(holding, name)
      .and_then([&] { return put(backend_, name, *map); })
      .and_then(
          [&](const std::string& remark) { return open_saved(holding, name, message + remark); });
}

Result<OpenedMap> Catalog::open_saved(Holding& holding, const std::string& name,
                                      std::string message) {
  Result<RecoveredMap> recovered = backend_.open(name);
  if (!recovered) return fail(recovered.error());
  for (const std::string& remark : recovered->remarks) message += "; " + remark;
  hold(holding, name, std::nullopt);
  return OpenedMap{.name = name, .map = std::move(recovered->map), .message = std::move(message)};
}

Result<> Catalog::save_if_unsaved(Holding& holding) {
  if (!holding.unsaved) return {};
  return put_and_open(holding, holding.name, *holding.unsaved, "").map([](auto&& /*opened*/) {});
}

void Catalog::hold(Holding& holding, const std::string& name, std::optional<Map> unsaved) {
  const bool stays_open = name == holding.name && !unsaved;
  if (!holding.unsaved && !stays_open) backend_.close(holding.name);
  holding.name = name;
  holding.unsaved = std::move(unsaved);
  if (holding.room == Room::main) backend_.remember_main(name);
}

}  // namespace qek::library

#include "server/host/map_catalog.hpp"

#include <algorithm>

#include "maps/shipped.hpp"
#include "schemas/map_file.hpp"
#include "schemas/map_name.hpp"
#include "schemas/wire/packets.hpp"

namespace qek::host {
namespace {

using MapNames = std::vector<std::string>;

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

// Words an error as "save failed: ...".
auto failure_of(std::string_view command) {
  return [command](const std::string& why) { return concat(command, " failed: ", why); };
}

}  // namespace

Result<StoreAnswer> MapCatalog::answer(const StoreRequest& request) {
  Result<StoreAnswer> result =
      std::visit([this](const auto& each) { return this->handle(each); }, request);
  if (result && result->opened) current_ = *result->opened;
  return result;
}

Result<StoreAnswer> MapCatalog::handle(const LogChange& request) {
  if (failed_batch_ == request.batch) return fail(batch_failure_);
  if (const Result<> kept = keep_change(request); !kept) {
    failed_batch_ = request.batch;
    batch_failure_ = concat("the edit could not be saved: ", kept.error());
    return fail(batch_failure_);
  }
  current_.map = request.result;
  return StoreAnswer{};
}

Result<> MapCatalog::keep_change(const LogChange& request) {
  // A change that was made on another map must never reach this one's log.
  Map result = current_.map;
  WorkBudget work;
  if (apply_change(result, request.change, work) || result != request.result) {
    return fail("the map has been replaced");
  }
  if (!current_is_saved_) {
    const Result<StoreAnswer> copied = put_and_open(current_.name, current_.map, "");
    if (!copied) return fail(copied.error());
  }
  return shelf_.log(request, work.visited);
}

Result<StoreAnswer> MapCatalog::handle(const SaveMap& request) {
  const std::string message = concat("saved ", in_quotes(request.name));
  if (request.name == current_.name) {
    const auto saved = current_is_saved_
                           ? shelf_.write(current_.name, current_.map)
                           : put_and_open(current_.name, current_.map, "").map([](auto&&) {});
    return saved.map([&] { return StoreAnswer{message}; }).map_error(failure_of("save"));
  }
  const Result<std::string> remark = put(request.name, current_.map).map_error(failure_of("save"));
  if (!remark) return fail(remark.error());
  return StoreAnswer{concat(message, *remark, "; edits still go to ", in_quotes(current_.name))};
}

Result<StoreAnswer> MapCatalog::handle(const OpenMap& request) {
  const auto failure = failure_of("load");
  if (const Result<> valid = check_name(request.name); !valid) return fail(failure(valid.error()));
  const Result<MapNames> saved = shelf_.names();
  if (!saved) return fail(failure(saved.error()));
  const std::optional<std::string> name = spelling_in(with_shipped_names(*saved), request.name);
  if (!name) return fail("no such map: ", in_quotes(request.name));
  const std::string message = concat("loaded ", in_quotes(*name));
  if (has_name(*saved, *name)) return open_saved(*name, message).map_error(failure);

  const Result<Map> map = build_shipped_map(*name);
  if (!map) return fail(failure(map.error()));
  shelf_.open_unsaved(*name);
  current_is_saved_ = false;
  return StoreAnswer{message, NamedMap{*name, *map}};
}

Result<StoreAnswer> MapCatalog::handle(const CreateBlankMap& request) {
  const auto failure = failure_of("blankmap");
  const Result<MapNames> saved = shelf_.names();
  if (!saved) return fail(failure(saved.error()));
  if (const auto taken = spelling_in(with_shipped_names(*saved), request.name)) {
    return fail(failure(concat("there is already a map called ", in_quotes(*taken))));
  }
  return put_and_open(request.name, Map{},
                      concat("started the empty map ", in_quotes(request.name)))
      .map_error(failure);
}

Result<StoreAnswer> MapCatalog::handle(const ResetDefaultMap& /*request*/) {
  return put_and_open(std::string(kDefaultMapName), build_shipped_map(kDefaultMapName),
                      "map reset to default")
      .map_error(failure_of("newmap"));
}

Result<StoreAnswer> MapCatalog::handle(const RestoreShippedMap& request) {
  const std::string name = spelling_in(with_shipped_names({}), request.name).value_or(request.name);
  return put_and_open(name, build_shipped_map(name), concat("restored ", in_quotes(name)))
      .map_error(failure_of("restore"));
}

Result<StoreAnswer> MapCatalog::handle(const ImportMap& request) {
  return put_and_open(request.name, read_map_file(request.file),
                      concat("uploaded ", in_quotes(request.name)))
      .map_error(failure_of("upload"));
}

Result<StoreAnswer> MapCatalog::handle(const ListMaps& /*request*/) {
  const Result<MapNames> saved = shelf_.names();
  if (!saved) return fail(saved.error());
  StoreAnswer list{.message = "maps: ", .names = with_shipped_names(*saved)};
  for (const std::string& name : list.names) {
    list.message += concat(name == list.names.front() ? "" : ", ", name);
  }
  return list;
}

Result<StoreAnswer> MapCatalog::handle(const EncodeWorld& request) {
  return StoreAnswer{.map_packet = wire::encode_world(request.world, request.form)};
}

Result<std::string> MapCatalog::put(const std::string& name, const Map& map) {
  if (const Result<> valid = check_name(name); !valid) return fail(valid.error());
  const Result<MapNames> listed = shelf_.names();
  if (!listed) return fail(listed.error());
  const MapNames& saved = *listed;
  if (const auto other = spelling_in(with_shipped_names(saved), name); other && *other != name) {
    return fail(in_quotes(name), " differs only in case from the map ", in_quotes(*other));
  }
  std::string remark;
  Result<> done;
  if (!has_name(saved, name)) {
    done = check_room(saved);
  } else if (const Result<Map> old = shelf_.read(name); old && *old != map) {
    // A map too damaged to read cannot be backed up. The shelf keeps its files instead.
    const std::string backup = free_backup_name(saved, name);
    done = check_room(saved).and_then([&] { return shelf_.write(backup, *old); });
    remark = concat("; the map that it replaced is now ", in_quotes(backup));
  }
  return done.and_then([&] { return shelf_.write(name, map); }).map([&] { return remark; });
}

Result<StoreAnswer> MapCatalog::put_and_open(const std::string& name, const Result<Map>& map,
                                             const std::string& message) {
  if (!map) return fail(map.error());
  return put(name, *map).and_then([&](const std::string& remark) {
    return open_saved(name, message + remark);
  });
}

Result<StoreAnswer> MapCatalog::open_saved(const std::string& name, const std::string& message) {
  Result<StoreAnswer> opened = shelf_.open(name);
  if (!opened) return opened;
  current_is_saved_ = true;
  opened->message = concat(message, opened->message.empty() ? "" : "; ", opened->message);
  return opened;
}

}  // namespace qek::host

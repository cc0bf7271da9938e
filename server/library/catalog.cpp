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

constexpr std::string_view kReplaced = "the map has been replaced";

// Words an error as "save failed: ...".
auto failure_of(std::string_view command) {
  return [command](const std::string& why) { return concat(command, " failed: ", why); };
}

}  // namespace

Result<OpenedMap> Catalog::switch_map(const MapSwitch& request) {
  Result<OpenedMap> opened =
      std::visit([&](const auto& each) { return this->switch_to(each); }, request);
  if (opened) {
    ++handle_.opening;
    opened->handle = handle_;
    for (const std::string& warning : warnings_about(opened->map))
      opened->message += "; " + warning;
  }
  return opened;
}

Result<> Catalog::log(MapHandle handle, const LogChange& change) {
  if (failed_batch_ == change.batch) return fail(batch_failure_);
  Result<> kept = handle == handle_ ? save_if_unsaved() : Result<>(fail(kReplaced));
  if (kept) kept = backend_.append(name_, change);
  if (kept) return {};
  failed_batch_ = change.batch;
  batch_failure_ = concat("the edit could not be saved: ", kept.error());
  return fail(batch_failure_);
}

Catalog::Saving Catalog::save(MapHandle handle, const std::string& name) {
  std::string message = concat("saved ", in_quotes(name));
  Result<> ready = handle == handle_ ? check_name(name) : Result<>(fail(kReplaced));
  if (ready && name == name_) ready = unsaved_ ? save_if_unsaved() : backend_.flush(name);
  if (!ready || name == name_) {
    return [answer = ready.map([&] { return message; }).map_error(failure_of("save"))] {
      return answer;
    };
  }
  const Map map = unsaved_ ? *unsaved_ : backend_.latest(name_);
  return [this, name, map, message, current = in_quotes(name_)] {
    const auto answer = [&](const std::string& remark) {
      return concat(message, remark, "; edits still go to ", current);
    };
    return put(name, map).map(answer).map_error(failure_of("save"));
  };
}

Catalog::Saving Catalog::publish(const std::string& name, const Map& map) const {
  return publish(name, map, name_);
}

Catalog::Saving Catalog::publish(const std::string& name, const Map& map,
                                 const std::string& main_map) const {
  Result<> ready = check_name(name);
  if (ready && name == main_map) {
    ready = fail("the main room has ", in_quotes(name),
                 " open; publish under another name, or load another map there first");
  }
  return [this, name, map, ready] {
    const auto answer = [&](const std::string& remark) {
      return concat("published ", in_quotes(name), remark);
    };
    return ready.and_then([&] { return put(name, map); })
        .map(answer)
        .map_error(failure_of("publish"));
  };
}

Result<MapNames> Catalog::list() const {
  return backend_.names().and_then([&](const MapNames& saved) { return with_originals(saved); });
}

void Catalog::close() {
  if (!unsaved_) backend_.close(name_);
  name_.clear();
  unsaved_ = Map{};
  failed_batch_.reset();
  ++handle_.opening;
}

Result<OpenedMap> Catalog::switch_to(const OpenMap& request) {
  const auto failure = failure_of("load");
  const Result<MapNames> saved =
      check_name(request.name).and_then([&] { return backend_.names(); });
  if (!saved) return fail(failure(saved.error()));
  const Result<MapNames> names = with_originals(*saved);
  if (!names) return fail(failure(names.error()));
  const std::optional<std::string> name = spelling_in(*names, request.name);
  if (!name) return fail("no such map: ", in_quotes(request.name));
  const std::string message = concat("loaded ", in_quotes(*name));
  if (has_name(*saved, *name)) return open_saved(*name, message).map_error(failure);

  const Result<Map> map = options_.originals->read(*name);
  if (!map) return fail(failure(map.error()));
  hold(*name, *map);
  return OpenedMap{.name = *name, .map = *map, .message = message};
}

Result<OpenedMap> Catalog::switch_to(const CreateBlankMap& request) {
  const auto failure = failure_of("blankmap");
  const Result<MapNames> names = list();
  if (!names) return fail(failure(names.error()));
  if (const auto taken = spelling_in(*names, request.name)) {
    return fail(failure(concat("there is already a map called ", in_quotes(*taken))));
  }
  return put_and_open(request.name, Map{.bots = 0},
                      concat("started the empty map ", in_quotes(request.name)))
      .map_error(failure);
}

Result<OpenedMap> Catalog::switch_to(const ResetDefaultMap& /*request*/) {
  return put_and_open(std::string(kDefaultMapName), build_shipped_map(kDefaultMapName),
                      "map reset to default")
      .map_error(failure_of("newmap"));
}

Result<OpenedMap> Catalog::switch_to(const RestoreShippedMap& request) {
  const auto restore = [&](const MapNames& originals) {
    const std::string name = spelling_in(originals, request.name).value_or(request.name);
    return put_and_open(name, options_.originals->read(name), concat("restored ", in_quotes(name)));
  };
  return options_.originals->names().and_then(restore).map_error(failure_of("restore"));
}

Result<OpenedMap> Catalog::switch_to(const ImportMap& request) {
  return put_and_open(request.name, read_uploaded_map(request.file),
                      concat("uploaded ", in_quotes(request.name)))
      .map_error(failure_of("upload"));
}

Result<MapNames> Catalog::with_originals(const MapNames& saved) const {
  return options_.originals->names().map([&](const MapNames& more) { return merged(saved, more); });
}

Result<> Catalog::check_space(const MapNames& saved) const {
  if (saved.size() < options_.max_saved_maps) return {};
  return fail("there are already ", options_.max_saved_maps, " saved maps, backups included");
}

Result<std::string> Catalog::put(const std::string& name, const Map& map) const {
  const Result<MapNames> saved = backend_.names();
  if (!saved) return fail(saved.error());
  const Result<MapNames> names = with_originals(*saved);
  if (!names) return fail(names.error());
  if (const auto other = spelling_in(*names, name); other && *other != name) {
    return fail(in_quotes(name), " differs only in case from the map ", in_quotes(*other));
  }
  std::string remark;
  Result<> done;
  if (!has_name(*saved, name)) {
    done = check_space(*saved);
  } else if (const Result<Map> old = backend_.read(name); old) {
    // A map too damaged to read cannot be backed up. The back end keeps its files instead.
    if (*old == map) return remark;
    const std::string backup = free_backup_name(*names, name);
    done = check_space(*saved).and_then([&] { return backend_.write(backup, *old); });
    remark = concat("; the map that it replaced is now ", in_quotes(backup));
  }
  return done.and_then([&] { return backend_.write(name, map); }).map([&] { return remark; });
}

Result<OpenedMap> Catalog::put_and_open(const std::string& name, const Result<Map>& map,
                                        const std::string& message) {
  if (!map) return fail(map.error());
  return check_name(name)
      .and_then([&] { return put(name, *map); })
      .and_then([&](const std::string& remark) { return open_saved(name, message + remark); });
}

Result<OpenedMap> Catalog::open_saved(const std::string& name, std::string message) {
  Result<RecoveredMap> recovered = backend_.open(name);
  if (!recovered) return fail(recovered.error());
  for (const std::string& remark : recovered->remarks) message += "; " + remark;
  hold(name, std::nullopt);
  return OpenedMap{.name = name, .map = std::move(recovered->map), .message = std::move(message)};
}

Result<> Catalog::save_if_unsaved() {
  if (!unsaved_) return {};
  return put_and_open(name_, *unsaved_, "").map([](auto&& /*opened*/) {});
}

void Catalog::hold(const std::string& name, std::optional<Map> unsaved) {
  const bool stays_open = name == name_ && !unsaved;
  if (!unsaved_ && !stays_open) backend_.close(name_);
  name_ = name;
  unsaved_ = std::move(unsaved);
  backend_.remember_current(name);
}

}  // namespace qek::library

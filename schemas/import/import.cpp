#include "schemas/import/import.hpp"

#include <algorithm>

#include "schemas/file_kind.hpp"
#include "schemas/import/cube2/convert.hpp"
#include "schemas/import/gzip.hpp"
#include "schemas/import/vox/convert.hpp"
#include "schemas/import/wording.hpp"
#include "schemas/map_checks.hpp"
#include "schemas/map_text.hpp"

namespace qek::importer {
namespace {

Result<Imported> convert_file(ByteView file, const Options& options) {
  if (file.empty()) return fail("the file is empty");
  if (file.size() > kMaxFileBytes) {
    return fail("the file is larger than the limit of ", kMaxFileBytes >> 20, " MiB");
  }
  if (may_start_with(file, kVoxMagic)) {
    return read_vox(file).and_then([&](const Vox& vox) { return convert_vox(vox, options); });
  }
  if (may_start_with(file, kGzipMagic)) {
    const Result<Ogz> ogz = gunzip(file, kMaxFileBytes).and_then(read_ogz);
    return ogz.and_then([&](const Ogz& read) { return convert_ogz(read, options); });
  }
  const std::string_view kind = describe_file_kind(file);
  if (!kind.empty()) return fail("this is ", kind, ", and not another game's map");
  return fail("this is neither a Cube 2 map (.ogz) nor a MagicaVoxel scene (.vox)");
}

void fit_title(Imported& imported, std::string_view file_name) {
  std::string title = tidy_map_text(imported.map.title);
  if (title.empty()) title = tidy_map_text(file_name.substr(0, file_name.rfind('.')));
  imported.map.title = tidy_map_text(first_characters(title, kMaxMapTextCharacters));
  if (imported.map.title == title) return;
  imported.warnings.push_back(concat("the title was cut to ", kMaxMapTextCharacters,
                                     " characters, and lost ",
                                     in_quotes(title.substr(imported.map.title.size()))));
}

}  // namespace

Result<Imported> import_map(ByteView file, const Options& options) {
  if (options.scale) {
    const Result<> checked = check_typed_rule(kRules[*find_rule("scale")], *options.scale);
    if (!checked) return fail(checked.error());
  }
  options.on_progress(0);
  Result<Imported> imported = convert_file(file, options);
  if (!imported) return imported;
  fit_title(*imported, options.file_name);
  Map& map = imported->map;
  constexpr size_t kFewestBots = 2;
  map.bots =
      static_cast<uint8_t>(std::clamp<size_t>(map.spawns.size() / 2, kFewestBots, kMaxMapBots - 1));
  QEK_ASSERT(is_well_formed(map));
  options.on_progress(100);
  return imported;
}

int count_zones(const Map& map, ZoneKind kind) {
  const auto is_of_kind = [&](const Zone& zone) { return zone.kind == kind; };
  return static_cast<int>(std::count_if(map.zones.begin(), map.zones.end(), is_of_kind));
}

std::string summary_of(const Map& map) {
  return concat(counted(map.spawns.size(), "spawn"), ", ",
                counted(count_zones(map, ZoneKind::teleport), "teleport"), ", ",
                counted(count_zones(map, ZoneKind::pad), "pad"), " and ",
                counted(count_zones(map, ZoneKind::reset), "reset"), ", at scale ",
                map.rules.scale);
}

}  // namespace qek::importer

// The importer of other games' maps: importer.wasm, which runs in a Web Worker.

#include "frontends/web/bridge/dispatch.hpp"
#include "frontends/web/importer/interface.hpp"
#include "schemas/import/import.hpp"
#include "schemas/map_file.hpp"

namespace qek::web::importing {

void import_file(App& /*app*/, const std::string& name, PassedBytes file) {
  const auto tell = [](int32_t percent) { kPercentDone.lend({&percent, 1}); };
  const Result<importer::Imported> imported =
      importer::import_map(file.read(), {.file_name = name, .on_progress = tell});
  if (!imported) return emit(message::RefusedImport{imported.error()});
  const Map& map = imported->map;
  emit(message::ImportedMap{map.title, importer::summary_of(map), imported->left_out,
                            imported->warnings, encode_map_download(map)});
}

QEK_EXPORT int find_call() { return find_in(kCalls); }

QEK_EXPORT bool run_call(int index, double a, double b, double c, double d, double e) {
  static App app;
  return run_in(kCalls, index, app, {a, b, c, d, e});
}

}  // namespace qek::web::importing

// The offline host: host.wasm, which runs in a Web Worker.

#include "frontends/web/bridge/dispatch.hpp"
#include "frontends/web/offline/app.hpp"
#include "frontends/web/offline/interface.hpp"

namespace qek::web::offline {

QEK_EXPORT int find_call() { return find_in(kCalls); }

QEK_EXPORT bool run_call(int index, double a, double b, double c, double d, double e) {
  static App app;
  return run_in(kCalls, index, app, {a, b, c, d, e});
}

}  // namespace qek::web::offline

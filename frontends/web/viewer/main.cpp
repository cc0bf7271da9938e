// The replay viewer: viewer.wasm, which is fetched when the first recording is opened.

#include "frontends/web/bridge/dispatch.hpp"
#include "frontends/web/viewer/interface.hpp"

namespace qek::web::viewer {

QEK_EXPORT int find_call() { return find_in(kCalls); }

QEK_EXPORT bool run_call(int index, double a, double b, double c, double d, double e) {
  static App app;
  return run_in(kCalls, index, app, {a, b, c, d, e});
}

}  // namespace qek::web::viewer

// The game: the program that every visit downloads, qek.wasm.

#include "frontends/web/bridge/dispatch.hpp"
#include "frontends/web/game/interface.hpp"

namespace qek::web::game {

QEK_EXPORT int find_call() { return find_in(kCalls); }

QEK_EXPORT bool run_call(int index, double a, double b, double c, double d, double e) {
  static App app;
  return run_in(kCalls, index, app, {a, b, c, d, e});
}

}  // namespace qek::web::game

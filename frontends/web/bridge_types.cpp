// Prints page/bridge/types.d.ts, by which tsc checks the scripts' use of the four programs.

#include <cstdio>

#include "frontends/web/bridge/typescript.hpp"
#include "frontends/web/game/interface.hpp"
#include "frontends/web/importer/interface.hpp"
#include "frontends/web/offline/interface.hpp"
#include "frontends/web/viewer/interface.hpp"

int main() {
  using namespace qek::web;
  using typescript::interface;
  const std::string text = qek::concat(
      "// Generated from each program's interface.hpp. To bring it up to date:\n"
      "//   cmake --build build/wasm --target update-bridge-types\n",
      interface("GameCalls", game::kCalls), interface("GameMessages", game::Messages()),
      interface("GameViews", game::kViews), interface("ViewerCalls", viewer::kCalls),
      interface("ViewerMessages", viewer::Messages()), interface("ViewerViews", viewer::kViews),
      interface("HostCalls", offline::kCalls), interface("HostMessages", offline::Messages()),
      interface("ImporterCalls", importing::kCalls),
      interface("ImporterMessages", importing::Messages()),
      interface("ImporterViews", importing::kViews));
  std::fputs(text.c_str(), stdout);
}

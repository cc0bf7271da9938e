#include "tests/support/property.hpp"

#include <rapidcheck/detail/TestListenerAdapter.h>

#include <sstream>

#include "tests/support/seed.hpp"

namespace qek::test {

void check_property(int cases, const std::function<void()>& property) {
  rc::detail::TestParams params;
  params.seed = seed_or(20261225);
  params.maxSuccess = cases;
  rc::detail::TestListenerAdapter silent;
  const auto result =
      rc::detail::checkTestable([&] { property(); }, rc::detail::TestMetadata{}, params, silent);
  if (result.is<rc::detail::SuccessResult>()) return;
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  ADD_FAILURE() << message.str() << "\nTo repeat this run, set QEK_SEED=" << params.seed;
}

int any_int(int low, int high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

float any_float(float low, float high) {
  constexpr int kSteps = 1 << 20;
  return low + (high - low) * (static_cast<float>(any_int(0, kSteps)) / kSteps);
}

bool any_bool() { return any_int(0, 1) == 1; }

}  // namespace qek::test

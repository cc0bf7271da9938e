#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <functional>

namespace qek::test {

// Runs a RapidCheck property from QEK_SEED or a fixed seed, and fails the current test with that
// seed and the counterexample. Draw values with the functions below, and check them with RC_ASSERT,
// in which && and || always evaluate both sides.
void check_property(int cases, const std::function<void()>& property);

// Both bounds are included, and values shrink towards `low`.
int any_int(int low, int high);
float any_float(float low, float high);
bool any_bool();

}  // namespace qek::test

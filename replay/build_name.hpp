#pragma once

#include <string>

namespace qek::replay {

// This build's version, compiler and target, such as "qek 2.0.0, gcc 12.2, x86_64", and then its
// commit if it knows that.
std::string build_name();

}  // namespace qek::replay

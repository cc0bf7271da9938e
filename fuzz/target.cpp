#include "fuzz/target.hpp"

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "schemas/text.hpp"

namespace qek::fuzz {

void require(bool holds, std::string_view promise) {
  if (holds) return;
  std::cerr << "Broken promise: " << promise << '\n';
  std::abort();
}

void require_printable(std::string_view message) {
  require(!message.empty() && printable(message, message.size()) == message,
          "an error is one printable line");
}

std::vector<ByteView> pieces_of(ByteView input, size_t piece_bytes) {
  std::vector<ByteView> pieces;
  for (size_t at = 0; at < input.size(); at += piece_bytes) {
    pieces.push_back(input.subspan(at, std::min(piece_bytes, input.size() - at)));
  }
  return pieces;
}

}  // namespace qek::fuzz

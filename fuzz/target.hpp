#pragma once

#include <string_view>
#include <vector>

#include "schemas/bytes.hpp"

namespace qek::fuzz {

struct Target {
  std::string_view name;
  // Aborts, through `require` or a sanitizer, if the input shows a bug.
  void (*run)(ByteView input);
  // Good inputs to start from.
  std::vector<Bytes> (*seeds)();
  size_t max_input_bytes = 4096;
  // The input is a file of checksummed blocks, which plain mutation would only ever damage.
  bool is_block_file = false;
};

Target http_target();
Target websocket_target();
Target to_host_target();
Target to_client_target();
Target cmap_target();
Target map_script_target();
Target console_target();
Target recording_target();
Target edit_log_target();
Target host_target();
Target link_target();
Target ogz_target();
Target vox_target();
Target library_target();

// Aborts with the promise that was broken, unless it holds.
void require(bool holds, std::string_view promise);
// An error message may quote the input, and goes to terminals and logs.
void require_printable(std::string_view message);

// The input as a socket might deliver it.
std::vector<ByteView> pieces_of(ByteView input, size_t piece_bytes);

inline Bytes copy_of(std::string_view text) { return {text.begin(), text.end()}; }

}  // namespace qek::fuzz

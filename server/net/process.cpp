#include "server/net/process.hpp"

#include <pthread.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <csignal>
#include <fstream>

namespace qek::net {
namespace {

// A closed log or a limit on file sizes should fail one write, and not end the server.
void ignore_write_signals() {
  for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
}

// glibc sets small freed blocks aside, and merges them all at once on whichever thread next frees a
// large one. After a large map, that would be a tick of a tenth of a second.
void merge_freed_memory_at_once() {
#ifdef __GLIBC__
  mallopt(M_MXFAST, 0);
#endif
}

// A room's colliders reserve megabytes, and touch little of them. Left to itself, glibc soon takes
// such blocks from the heap, where they lie on pages that are already in use, and stay when freed.
void map_large_blocks_apart() {
#ifdef __GLIBC__
  constexpr int kLargeBlockBytes = 512 << 10;
  mallopt(M_MMAP_THRESHOLD, kLargeBlockBytes);
  // Each of its heaps, of which there are eight for a core, may keep this much spare.
  mallopt(M_TRIM_THRESHOLD, kLargeBlockBytes / 4);
#endif
}

// Each room has several threads, and at glibc's 8 MiB their stacks alone would pass a limit on the
// process's data. The same code runs in the page, on less than this.
void use_small_stacks() {
#ifdef __GLIBC__
  constexpr size_t kStackBytes = 1 << 20;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
#endif
}

}  // namespace

void prepare_process() {
  ignore_write_signals();
  merge_freed_memory_at_once();
  map_large_blocks_apart();
  use_small_stacks();
}

void return_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

std::optional<uint64_t> resident_bytes() {
  uint64_t pages = 0;
  uint64_t resident_pages = 0;
  if (!(std::ifstream("/proc/self/statm") >> pages >> resident_pages)) return std::nullopt;
  return resident_pages * sysconf(_SC_PAGESIZE);
}

}  // namespace qek::net

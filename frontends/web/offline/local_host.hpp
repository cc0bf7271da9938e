#pragma once

#include <map>
#include <optional>

#include "replay/recorder.hpp"
#include "server/host/host.hpp"
#include "server/library/memory_backend.hpp"

namespace qek::web::offline {

// The server's own Host, with its maps in memory and the page as its one human. What it sends to
// that client is emitted.
class LocalHost final : private host::Link {
 public:
  // It comes before `start`, and the rest come after.
  void add_map(const std::string& name, Map map) { backend_.add(name, std::move(map)); }
  // On the default map, if there is none of that name.
  void start(const std::string& map_name, int64_t unix_seconds);

  void receive(ByteView packet) { host_->receive(*this, packet); }
  void tick();

  const std::string& map_name() const { return backend_.main_name(); }
  std::map<std::string, Map> take_changed_maps() { return std::exchange(changed_maps_, {}); }
  // The game so far.
  Bytes recording() const { return recorder_->file(host_->state()); }

 private:
  void send(SharedBytes packet) override;
  void close(host::CloseCode code, std::string_view reason) override;
  size_t queued_bytes() const override { return 0; }

  std::map<std::string, Map> changed_maps_;
  library::MemoryBackend backend_;
  library::MapLibrary library_{backend_};
  std::optional<host::Host> host_;
  std::optional<replay::MemoryRecorder> recorder_;
};

}  // namespace qek::web::offline

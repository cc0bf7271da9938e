#pragma once

#include <map>
#include <optional>

#include "replay/recorder.hpp"
#include "server/host/host.hpp"
#include "server/library/memory_backend.hpp"
#include "server/people/memory_store.hpp"
#include "server/records/memory_store.hpp"

namespace qek::web::offline {

// The server's own Host, with its maps in memory and the page as its one human. What it sends to
// that client is emitted.
class LocalHost final : private host::Link {
 public:
  // It comes before `start`, and the rest come after.
  void add_map(const std::string& name, Map map) { backend_.add(name, std::move(map)); }
  void add_record(records::WholeRecord whole) { records_.add(std::move(whole)); }
  // On the default map, if there is none of that name.
  void start(const std::string& map_name, int64_t unix_seconds);

  void receive(ByteView packet) { host_->receive(*this, packet); }
  void tick();

  const std::string& map_name() const { return backend_.current_name(); }
  std::map<std::string, Map> take_changed_maps() { return std::exchange(changed_maps_, {}); }
  // Adds a stranger's map, to be kept only if it is edited, under a name that no other has. Returns
  // the name, which is that of a map that is there already if that is the same in every way.
  std::string add_visiting_map(const std::string& name, const Map& map);
  Result<Bytes> recording_of(records::RecordId id);
  // The game so far.
  Bytes recording() const { return recorder_->file(host_->state()); }

 private:
  void send(SharedBytes packet) override;
  void close(host::CloseCode code, std::string_view reason) override;
  size_t queued_bytes() const override { return 0; }

  std::map<std::string, Map> changed_maps_;
  library::MemoryBackend backend_;
  library::MapLibrary library_{backend_};
  records::MemoryStore records_;
  records::Book book_{records_};
  people::MemoryStore people_store_;
  // The records in a browser are its user's, whatever becomes of the token.
  people::Registry people_{people_store_,
                           {.audit_days = 0, .sha256 = [](std::string_view) { return "own"; }}};
  std::optional<host::Host> host_;
  std::optional<replay::MemoryRecorder> recorder_;
};

}  // namespace qek::web::offline

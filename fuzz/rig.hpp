#pragma once

#include <array>
#include <optional>

#include "replay/recorder.hpp"
#include "server/host/host.hpp"
#include "server/library/memory_backend.hpp"
#include "server/people/memory_store.hpp"
#include "server/records/memory_store.hpp"

namespace qek::fuzz {

// A real host on the sample map, with a few seats for clients, recording as the server does.
class Rig {
 public:
  static constexpr int kSeats = 4;

  explicit Rig(bool has_password);

  // Connects the seat first, if it is empty.
  void send(int seat, ByteView packet);
  void disconnect(int seat);
  void tick(int ticks);

  const std::vector<Bytes>& heard_by(int seat) const { return seats_[seat].heard; }
  void require_recording_verifies() const;

 private:
  struct Seat : host::Link {
    void send(SharedBytes packet) override;
    void close(host::CloseCode /*code*/, std::string_view /*reason*/) override { is_taken = false; }
    size_t queued_bytes() const override { return 0; }

    bool is_taken = false;
    std::vector<Bytes> heard;
  };

  host::HostOptions options();

  bool is_locked_;  // there is a password, and nobody has given it
  std::array<Seat, kSeats> seats_;
  library::MemoryBackend store_;
  library::MapLibrary library_{store_};
  records::MemoryStore records_;
  records::Book book_{records_};
  people::MemoryStore people_store_;
  people::Registry people_;
  host::Host host_;
  replay::MemoryRecorder recorder_;
};

}  // namespace qek::fuzz

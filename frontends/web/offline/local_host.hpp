#pragma once

#include <deque>
#include <optional>

#include "replay/recorder.hpp"
#include "server/host/host.hpp"
#include "server/library/memory_backend.hpp"

namespace qek::web {

// Offline play: the server's own Host inside the page, with this page's client as its one human.
class LocalHost final : private host::Link {
 public:
  // `map` has been opened in the library, which must outlive this.
  LocalHost(library::MapLibrary& maps, library::OpenedMap map, int64_t unix_seconds);

  void receive(ByteView packet) { host_.receive(*this, packet); }
  // Runs the ticks that have fallen due.
  void advance(double seconds);
  // The next packet for the client, or null.
  SharedBytes take_packet();
  // Why the host dropped the client, as `kick` does. It is told once.
  std::optional<std::string> take_refusal() { return std::exchange(refusal_, std::nullopt); }

  // The game so far.
  Bytes recording() const { return recorder_.file(host_.state()); }

 private:
  void send(SharedBytes packet) override { outbox_.push_back(std::move(packet)); }
  void close(host::CloseCode code, std::string_view reason) override;
  size_t queued_bytes() const override { return 0; }

  void tick();

  std::deque<SharedBytes> outbox_;
  std::optional<std::string> refusal_;
  host::Host host_;
  replay::MemoryRecorder recorder_;
  double owed_ticks_ = 0;
};

}  // namespace qek::web

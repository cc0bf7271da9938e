#pragma once

#include <list>
#include <memory>

#include "server/net/io/channel.hpp"
#include "server/net/io/handover.hpp"

namespace qek::net {

// The WebSockets that have been handed to one loop.
class ChannelSet {
 public:
  // The receiver is destroyed when the WebSocket ends, before its channel is.
  using MakeReceiver = std::function<std::unique_ptr<Receiver>(Channel&)>;

  ChannelSet(Loop& loop, size_t max_message_bytes);
  ~ChannelSet();
  ChannelSet(const ChannelSet&) = delete;
  ChannelSet& operator=(const ChannelSet&) = delete;

  // If the system has no space for it, it is closed and no receiver is made.
  Result<> adopt(Handover handover, const MakeReceiver& make_receiver);
  // Only tells the peer why it is not wanted.
  void refuse(Handover handover, const Closure& closure);
  // Ends every WebSocket at once. `done` follows when the peers have been told.
  void close_all(const Closure& closure, Callback done);

  // How many peers have broken the protocol.
  uint64_t broken() const { return broken_; }

 private:
  struct Member;

  void finish_closing();

  Loop& loop_;
  size_t max_message_bytes_;
  uint64_t broken_ = 0;
  Timer farewell_;
  Callback when_closed_;
  std::list<std::unique_ptr<Member>> members_;
};

}  // namespace qek::net

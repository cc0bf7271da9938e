#include "server/net/io/channel_set.hpp"

#include <tuple>
#include <utility>

namespace qek::net {
namespace {

constexpr auto kFarewellTime = std::chrono::milliseconds(500);

// A closed channel delivers nothing.
class NoReceiver : public Receiver {
  void receive(const Message& /*message*/) override {}
};

}  // namespace

struct ChannelSet::Member {
  Member(Loop& loop, Socket socket, size_t max_message_bytes, Callback ended)
      : stream(loop, std::move(socket), std::move(ended)),
        channel(loop, stream, Role::server, max_message_bytes) {}

  std::shared_ptr<void> place;
  Stream stream;
  Channel channel;
  std::unique_ptr<Receiver> receiver;
};

ChannelSet::ChannelSet(Loop& loop, size_t max_message_bytes)
    : loop_(loop), max_message_bytes_(max_message_bytes), farewell_(loop) {}

ChannelSet::~ChannelSet() = default;

Result<> ChannelSet::adopt(Handover handover, const MakeReceiver& make_receiver) {
  Result<Socket> socket = Socket::adopt(loop_, std::move(handover.socket));
  if (!socket) return fail(socket.error());
  const auto position = members_.emplace(members_.end());
  *position =
      std::make_unique<Member>(loop_, std::move(*socket), max_message_bytes_, [this, position] {
        members_.erase(position);
        if (members_.empty()) finish_closing();
      });
  Member& member = **position;
  member.place = std::move(handover.place);
  member.stream.outbox().append(handover.unsent);
  member.receiver = make_receiver(member.channel);
  member.channel.start(handover.unread, *member.receiver, [this, &member] {
    if (member.channel.socket().peer_broke_protocol()) ++broken_;
    member.receiver.reset();
  });
  return {};
}

void ChannelSet::refuse(Handover handover, const Closure& closure) {
  std::ignore = adopt(std::move(handover), [&](Channel& channel) {
    channel.close(closure.code, closure.reason);
    return std::make_unique<NoReceiver>();
  });
}

void ChannelSet::close_all(const Closure& closure, Callback done) {
  for (const auto& member : members_) {
    member->channel.close(closure.code, closure.reason);
    member->receiver.reset();
  }
  when_closed_ = std::move(done);
  farewell_.after(members_.empty() ? Clock::duration() : kFarewellTime,
                  [this] { finish_closing(); });
}

void ChannelSet::finish_closing() {
  if (when_closed_) std::exchange(when_closed_, {})();
}

}  // namespace qek::net

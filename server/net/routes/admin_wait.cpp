#include "server/net/routes/admin_wait.hpp"

#include <optional>
#include <utility>

#include "schemas/console_commands.hpp"
#include "schemas/wire/versions.hpp"
#include "server/host/options.hpp"
#include "server/net/io/stream.hpp"
#include "server/net/protocol/frames.hpp"

namespace qek::net {
namespace {

constexpr auto kTimeForFirstPacket = std::chrono::seconds(5);
constexpr auto kTimeForLogin = std::chrono::seconds(1);  // after that
constexpr size_t kMostHeldBytes = 16 << 10;

}  // namespace

class AdminWait::Held {
 public:
  Held(AdminWait& owner, Socket socket, std::string address, Decided decided, Callback ended)
      : people_(owner.people_),
        address_(std::move(address)),
        decided_(std::move(decided)),
        stream_(owner.loop_, std::move(socket), std::move(ended)),
        deadline_(owner.loop_) {}

  void start(Handover& handover) {
    place_ = std::move(handover.place);
    stream_.outbox().append(handover.unsent);
    stream_.flush();
    deadline_.after(kTimeForFirstPacket, [this] { decide(false); });
    receive(handover.unread);
  }

 private:
  using Verdict = std::optional<Result<bool>>;  // nothing while it is open

  // Pings go unanswered here, since whoever takes the socket up reads them again.
  void receive(ByteView bytes) {
    append_bytes(received_, bytes);
    while (!bytes.empty()) {
      const FrameReader::Outcome outcome = frames_.read(bytes);
      if (std::holds_alternative<Closure>(outcome)) return decide(false);
      const auto* message = std::get_if<Message>(&outcome);
      if (message == nullptr) continue;
      if (message->opcode == Opcode::close) return decide(false);
      if (message->opcode != Opcode::binary) continue;
      if (const Verdict verdict = judge(message->payload)) return decide(*verdict);
    }
    if (received_.size() > kMostHeldBytes) return decide(false);
    stream_.read([this](ByteView more) { receive(more); });
  }

  Verdict judge(ByteView bytes) {
    if (!std::exchange(has_spoken_, true))
      deadline_.after(kTimeForLogin, [this] { decide(false); });
    const Result<wire::ToHost> packet = wire::decode_from(protocol_, bytes);
    if (!packet) return std::nullopt;
    if (const auto* extend = std::get_if<wire::Extend>(&*packet)) {
      protocol_ = wire::find_protocol(extend->protocol_version).value_or(protocol_);
      if (people_.is_admin_token(extend->token, "")) return Result<bool>(true);
    }
    if (const auto* typed = std::get_if<wire::ConsoleLine>(&*packet)) {
      const Result<console::Invocation> line = console::parse(typed->line);
      if (!line || line->command->verb != console::Verb::login) return std::nullopt;
      return people_.check_password(line->words.front(), address_).map([] { return true; });
    }
    return std::nullopt;
  }

  void decide(const Result<bool>& is_admin) {
    deadline_.cancel();
    if (!stream_.is_open()) return;
    decided_(stream_.hand_over(std::move(received_), std::move(place_)), is_admin);
  }

  people::Registry& people_;
  std::string address_;
  Decided decided_;
  std::shared_ptr<void> place_;
  Stream stream_;
  Timer deadline_;
  FrameReader frames_{Role::server, host::kMaxClientMessageBytes};
  wire::Protocol protocol_ = wire::Protocol::v1;
  Bytes received_;
  bool has_spoken_ = false;
};

AdminWait::AdminWait(Loop& loop, people::Registry& people) : loop_(loop), people_(people) {}
AdminWait::~AdminWait() = default;

void AdminWait::hold(Handover handover, std::string address, Decided decided) {
  Result<Socket> socket = Socket::adopt(loop_, std::move(handover.socket));
  if (!socket) return;
  const auto position = held_.emplace(held_.end());
  *position =
      std::make_unique<Held>(*this, std::move(*socket), std::move(address), std::move(decided),
                             [this, position] { held_.erase(position); });
  (*position)->start(handover);
}

}  // namespace qek::net

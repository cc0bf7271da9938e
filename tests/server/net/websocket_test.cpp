#include "server/net/protocol/websocket.hpp"

#include <gmock/gmock.h>

#include "schemas/text.hpp"
#include "tests/support/property.hpp"

namespace qek::net {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using namespace std::string_literals;

constexpr size_t kMessageLimit = 70'000;

std::string take_all(Outbox& outbox) {
  std::string bytes;
  while (!outbox.empty()) {
    bytes += text_of(outbox.front());
    outbox.consume(outbox.front().size());
  }
  return bytes;
}

// A client's frame with the given first byte.
std::string client_frame(int first_byte, std::string_view payload = {}) {
  Outbox outbox;
  write_frame(outbox, Role::client, Opcode::binary, bytes_of(payload));
  std::string bytes = take_all(outbox);
  bytes[0] = static_cast<char>(first_byte);
  return bytes;
}

std::string close_payload(int code, std::string_view reason = {}) {
  return concat(static_cast<char>(code >> 8), static_cast<char>(code), reason);
}

struct End {
  Role role = Role::server;
  Outbox outbox;
  WebSocket socket{role, kMessageLimit, outbox};
  std::vector<std::string> messages;

  End& hears(std::string_view bytes) {
    ByteView input = bytes_of(bytes);
    while (const auto message = socket.receive(input)) {
      messages.emplace_back(text_of(message->payload));
    }
    return *this;
  }
  std::string says() { return take_all(outbox); }
};

// The close code that a server answers these bytes with, or 0 if it stays open.
int verdict_on(std::string_view bytes) {
  End server;
  const std::string answer = server.hears(bytes).says();
  if (!server.socket.is_closed()) return 0;
  EXPECT_EQ(answer[0], '\x88');
  return static_cast<uint8_t>(answer.at(2)) << 8 | static_cast<uint8_t>(answer.at(3));
}

TEST(WebSocket, ReadsTheExamplesOfTheRfc) {
  EXPECT_THAT(End().hears("\x81\x85\x37\xfa\x21\x3d\x7f\x9f\x4d\x51\x58").messages,
              ElementsAre("Hello"));
  EXPECT_THAT(End{Role::client}.hears("\x01\x03Hel\x80\x02lo").messages, ElementsAre("Hello"));
}

TEST(WebSocket, WritesEachLengthInItsShortestForm) {
  const std::pair<size_t, std::string> cases[] = {{0, "\x82\0"s},
                                                  {125, "\x82\x7d"},
                                                  {126, "\x82\x7e\0\x7e"s},
                                                  {65535, "\x82\x7e\xff\xff"},
                                                  {65536, "\x82\x7f\0\0\0\0\0\x01\0\0"s}};
  for (const auto& [size, header] : cases) {
    End server;
    server.socket.send(Opcode::binary, share(Bytes(size, 'x')));
    EXPECT_TRUE(server.says() == header + std::string(size, 'x')) << size;
  }
}

TEST(WebSocket, MessagesSurviveAnyFragmentsPingsAndSplits) {
  test::check_property(200, [] {
    std::string wire;
    std::string pongs;
    std::vector<std::string> sent(test::any_int(1, 3));
    for (std::string& message : sent) {
      const char* characters[] = {"a", "é", "€", "\U0001F680", "\uD7FF", "\U0010FFFF"};
      for (int i = test::any_int(0, 90); i > 0; --i) message += characters[test::any_int(0, 5)];
      int opcode = test::any_int(1, 2);
      for (std::string_view rest = message; opcode != 0 || !rest.empty(); opcode = 0) {
        const std::string_view fragment = rest.substr(0, test::any_int(0, 200));
        rest.remove_prefix(fragment.size());
        wire += client_frame(opcode | (rest.empty() ? 0x80 : 0), fragment);
        if (!test::any_bool()) continue;
        wire += client_frame(0x89, "\xff?");
        pongs += "\x8a\x02\xff?";
      }
    }
    End server;
    const size_t read_size = test::any_int(1, 40);
    for (size_t at = 0; at < wire.size(); at += read_size) server.hears(wire.substr(at, read_size));
    RC_ASSERT(server.messages == sent);
    RC_ASSERT(server.says() == pongs);
  });
}

TEST(WebSocket, BrokenFramingIsAProtocolError) {
  for (const int first_byte : {0xc2, 0xa2, 0x92}) {
    EXPECT_EQ(verdict_on(client_frame(first_byte)), 1002);
  }
  for (const int opcode : {3, 4, 5, 6, 7, 11, 12, 13, 14, 15}) {
    EXPECT_EQ(verdict_on(client_frame(0x80 | opcode)), 1002) << opcode;
  }
  EXPECT_EQ(verdict_on("\x82\x01x"), 1002) << "not masked";
  EXPECT_EQ(verdict_on(client_frame(0x09)), 1002) << "a fragmented ping";
  EXPECT_EQ(verdict_on(client_frame(0x89, std::string(125, 'x'))), 0);
  EXPECT_EQ(verdict_on(client_frame(0x89, std::string(126, 'x'))), 1002);
  EXPECT_EQ(verdict_on(client_frame(0x80)), 1002) << "nothing to continue";
  EXPECT_EQ(verdict_on(client_frame(0x02) + client_frame(0x82)), 1002) << "interleaved";
  EXPECT_EQ(verdict_on("\x82\xff\x80\0\0\0\0\0\0\0mask"s), 1002);
}

TEST(WebSocket, AClientRefusesMaskedFrames) {
  End client{Role::client};
  EXPECT_EQ(client.hears(client_frame(0x82)).socket.closure().code, 1002);
}

TEST(WebSocket, AMessageTooLargeIsRefusedFromItsHeaderAlone) {
  const std::string half(kMessageLimit / 2, 'x');
  EXPECT_EQ(verdict_on(client_frame(0x02, half) + client_frame(0x80, half)), 0);
  EXPECT_EQ(verdict_on(client_frame(0x02, half) + client_frame(0x80, half + "x").substr(0, 8)),
            1009);
  EXPECT_EQ(verdict_on("\x82\xff\x7f\xff\xff\xff\xff\xff\xff\xffmask"), 1009);
}

TEST(WebSocket, TextFailsAtItsFirstWrongByte) {
  for (const char* wrong :
       {"\x80", "\xc0", "\xc2z", "\xe0\x9f", "\xed\xa0", "\xf0\x8f", "\xf4\x90", "\xf5", "é\x80"}) {
    EXPECT_EQ(verdict_on(client_frame(0x01, concat("ok", wrong))), 1007) << wrong;
    EXPECT_EQ(verdict_on(client_frame(0x82, wrong)), 0) << "binary is not checked";
  }
  EXPECT_EQ(verdict_on(client_frame(0x01, "\xe2\x82")), 0);
  EXPECT_EQ(verdict_on(client_frame(0x01, "\xe2\x82") + client_frame(0x80)), 1007);
}

TEST(WebSocket, AValidCloseCodeIsEchoedAndAnyOtherIsAnError) {
  for (const int code : {1000, 1001, 1003, 1007, 1011, 1014, 3000, 4999}) {
    EXPECT_EQ(verdict_on(client_frame(0x88, close_payload(code, "bye"))), code);
  }
  for (const int code : {0, 999, 1004, 1005, 1006, 1015, 2999, 5000, 65535}) {
    EXPECT_EQ(verdict_on(client_frame(0x88, close_payload(code))), 1002) << code;
  }
  EXPECT_EQ(verdict_on(client_frame(0x88, "\x03")), 1002);
  EXPECT_EQ(verdict_on(client_frame(0x88, close_payload(1000, "\xff"))), 1007);
  EXPECT_EQ(End().hears(client_frame(0x88)).says(), "\x88\0"s);
}

TEST(WebSocket, NothingFollowsOurCloseAndThePeersAnswerEndsIt) {
  End server;
  server.socket.close(1001, "bye");
  server.socket.send(Opcode::binary, share({1}));
  server.hears(client_frame(0x82, "late") + client_frame(0x89));
  EXPECT_FALSE(server.socket.is_closed());
  server.hears(client_frame(0x88, close_payload(1000)));
  EXPECT_TRUE(server.socket.is_closed());
  EXPECT_THAT(server.messages, IsEmpty());
  EXPECT_EQ(server.says(), "\x88\x05" + close_payload(1001, "bye"));
}

TEST(WebSocket, ALongCloseReasonIsCutBetweenCharacters) {
  End server;
  server.socket.close(1008, std::string(122, 'x') + "é");
  End client{Role::client};
  EXPECT_EQ(client.hears(server.says()).socket.closure(), (Closure{1008, std::string(122, 'x')}));
}

TEST(Outbox, JoinsSmallPiecesAndSharesLargeOnes) {
  Outbox outbox;
  const SharedBytes large = share(Bytes(100'000, 7));
  outbox.append(share({1, 2}));
  outbox.append(share({3}));
  outbox.append(large);
  outbox.append(share({4}));
  EXPECT_EQ(outbox.size(), 100'004);
  EXPECT_EQ(text_of(outbox.front()), "\1\2\3");
  outbox.consume(3);
  EXPECT_EQ(outbox.front().data(), large->data());
  outbox.consume(99'999);
  EXPECT_EQ(take_all(outbox), "\7\4");
}

}  // namespace
}  // namespace qek::net

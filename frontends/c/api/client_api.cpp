#include <deque>

#include "frontends/c/api/handles.hpp"
#include "frontends/c/api/inputs.hpp"
#include "frontends/c/match/known_state.hpp"
#include "frontends/client/console/console.hpp"
#include "frontends/client/scene/own_aim.hpp"

using namespace qek;
using namespace qek::capi;

// NOLINTNEXTLINE(readability-identifier-naming): qek.h names it.
struct qek_client : Handle<HandleKind::client> {
  client::Client client;
  client::Scene scene;
  Aim aim;
  State state;
  Events events;
  qek_view view{{}, [this] { return Shown{state, events, scene.cached_collider, false}; }};
  // In both, the first has been lent to the caller.
  std::deque<Bytes> packets = std::deque<Bytes>(1);
  std::deque<wire::Notice> notices = std::deque<wire::Notice>(1);
};

namespace {

constexpr double kLongestFrameSeconds = 24 * 60 * 60;
using client::kMaxConsoleLineBytes;

// Replaces the item that was last lent with the next, which is null if there is none.
template <class Item>
const Item* lend_next(std::deque<Item>& items, auto&& take_more) {
  if (items.size() == 1) {
    for (Item& item : take_more()) items.push_back(std::move(item));
  }
  if (items.size() == 1) return nullptr;
  items.pop_front();
  return &items.front();
}

uint32_t c_notice_kind(wire::NoticeKind kind) {
  if (kind == wire::NoticeKind::answer) return QEK_NOTICE_ANSWER;
  if (kind == wire::NoticeKind::error) return QEK_NOTICE_ERROR;
  return kind == wire::NoticeKind::chat ? QEK_NOTICE_CHAT : QEK_NOTICE_NEWS;
}

}  // namespace

qek_error* qek_client_create(const qek_client_options* options, size_t options_size,
                             qek_client** client) {
  return guarded([&] {
    required(client, "client");
    const qek_client_options chosen = read_struct(options, options_size, "options");
    const std::string token = chosen.token != nullptr ? chosen.token : "";
    if (token.size() > wire::kMaxTokenBytes) {
      reject(QEK_ERROR_BAD_ARGUMENT, "a token has at most ", wire::kMaxTokenBytes, " bytes");
    }
    *client = new qek_client{{}, client::Client({read_player_name(chosen.name), token})};
  });
}

void qek_client_destroy(qek_client* client) { destroy(client); }

qek_error* qek_client_view(qek_client* client, qek_view** view) {
  return guarded([&] { required(view, "view") = &checked(client).view; });
}

qek_error* qek_client_get_status(qek_client* client, qek_client_status* status,
                                 size_t status_size) {
  return guarded([&] {
    const client::Client& own = checked(client).client;
    const client::NetStats& stats = own.stats();
    StructOutput(status, status_size, "status")
        .write({.player = own.id(),
                .ping_milliseconds = static_cast<uint32_t>(stats.ping_ms),
                .commands = stats.commands,
                .acknowledged_commands = stats.acknowledged_commands,
                .corrections = stats.corrections(),
                .unexplained_corrections = stats.corrections(wire::Cause::unexplained),
                .seconds_until_tick = own.seconds_until_tick(),
                .is_ready = !client->state.players.empty(),  // so that the view agrees
                .may_edit = own.privileges().may_edit,
                .is_admin = own.privileges().is_admin});
  });
}

qek_error* qek_client_receive(qek_client* client, const void* packet, size_t size) {
  return guarded([&] {
    value_or_reject(checked(client).client.receive(read_bytes(packet, size)), QEK_ERROR_BAD_DATA);
  });
}

qek_error* qek_client_take_packet(qek_client* client, const uint8_t** packet, size_t* size) {
  return guarded([&] {
    const BytesOutput output(packet, size);
    const Bytes* next =
        lend_next(checked(client).packets, [&] { return client->client.take_outbox(); });
    output.lend(next != nullptr ? ByteView(*next) : ByteView());
  });
}

qek_error* qek_client_advance(qek_client* client, double seconds, const qek_command* held,
                              size_t command_size) {
  return guarded([&] {
    if (!(seconds >= 0 && seconds <= kLongestFrameSeconds)) {
      reject(QEK_ERROR_BAD_ARGUMENT, "`seconds` is the time since the last call, from 0 to a day");
    }
    client::Client& own = checked(client).client;
    const Command command = held != nullptr ? read_command(read_struct(held, command_size, "held"))
                                            : Command{client->aim};
    own.advance(seconds, command);
    own.fill_scene(client->scene);
    client->aim = aim_after_own_events(client->scene, own.id(), command.aim);
    client->events.clear();
    for (const client::SceneEvent& seen : client->scene.events) {
      client->events.push_back(seen.event);
    }
    client->state = known_state(own, client->scene);
    if (Player* self = client->state.find_player(own.id())) self->aim = client->aim;
  });
}

qek_error* qek_client_set_playing(qek_client* client, bool is_playing) {
  return guarded([&] { checked(client).client.set_playing(is_playing); });
}

qek_error* qek_client_console(qek_client* client, const char* line) {
  return guarded([&] {
    const std::string_view text = read_text(line, "line");
    if (text.size() > kMaxConsoleLineBytes) {
      reject(QEK_ERROR_BAD_ARGUMENT, "a line has at most ", kMaxConsoleLineBytes, " bytes");
    }
    checked(client).client.run_on_host(std::string(text));
  });
}

qek_error* qek_client_edit(qek_client* client, const qek_edit* edit, size_t edit_size) {
  return guarded([&] {
    const RegionEdit read = read_edit(read_struct(edit, edit_size, "edit"));
    if (!checked(client).client.is_ready()) reject(QEK_ERROR_REFUSED, "the map has yet to arrive");
    client->client.edit(read);
  });
}

qek_error* qek_client_take_notice(qek_client* client, qek_notice* notice, size_t notice_size) {
  return guarded([&] {
    const StructOutput output(notice, notice_size, "notice");
    const wire::Notice* next =
        lend_next(checked(client).notices, [&] { return client->client.take_notices(); });
    output.write(next != nullptr
                     ? qek_notice{c_notice_kind(next->kind), next->speaker, next->text.c_str()}
                     : qek_notice{.text = ""});
  });
}

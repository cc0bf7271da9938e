#include "fuzz/rig.hpp"

#include "fuzz/samples.hpp"
#include "fuzz/target.hpp"
#include "schemas/wire/protocol2.hpp"

namespace qek::fuzz {
namespace {

constexpr const char* kSampleMapName = "yard";
constexpr int kMaxAwake = 2;
constexpr int kMostTicksToStop = 60 * kTicksPerSecond;

// A packet that a decoder would skip as unknown does not count.
bool is_valid_to_client(ByteView packet) {
  static wire::protocol2::ToClientDecoder newest;
  return wire::decode_to_client(packet) || newest.decode(packet).value_or(nullptr) != nullptr ||
         wire::protocol2::decode_racing_to_client(packet).value_or(std::nullopt).has_value() ||
         wire::protocol2::decode_people_to_client(packet).value_or(std::nullopt).has_value();
}

bool needs_privilege(const Input& input, bool has_voted) {
  return std::visit(Overloaded{
                        [](const Act& act) { return act.command.holds(button::kEditing); },
                        [](const SetGod& set) { return set.god; },
                        [](const SetHealth& set) { return set.health > 0; },
                        [](const Teleport&) { return true; },
                        [](const ChangeMap&) { return true; },
                        // A vote loads a map, and the map brings its bots.
                        [&](const LoadMap&) { return !has_voted; },
                        [&](const Join& join) { return join.is_bot && !has_voted; },
                        [](const auto&) { return false; },
                    },
                    input);
}

// The last two seats share one.
std::string address_of(int seat) { return concat("192.0.2.", std::min(seat, Rig::kSeats - 2)); }

}  // namespace

class Rig::Services final : public host::RoomServices {
 public:
  Services(Rig& rig, std::string name) : rig_(rig), name_(std::move(name)) {}

  host::RoomFacts facts() override {
    const rooms::Row* row = rig_.directory_.find(name_);
    return {.name = name_, .is_listed = row == nullptr || row->is_listed};
  }

  Answer set_listed(bool is_listed) override {
    return ask_directory([name = name_, is_listed](rooms::Directory& directory) {
      return directory.set_listed(name, is_listed, {});
    });
  }

  Answer delete_room(std::string name) override {
    return ask_directory([name = to_lower(name)](rooms::Directory& directory) {
      return directory.remove(name, {});
    });
  }

  Answer list_rooms(bool with_unlisted) override {
    require(!rig_.is_locked_ || !with_unlisted, "unlisted rooms are not shown without login");
    return ask_directory([](rooms::Directory& /*directory*/) { return Result<>(); });
  }

  Answer publish(std::string name, Map map) override {
    Answer answer = rig_.main().room->library().publish(name, map);
    rig_.book_.on_published({std::move(name), std::move(map), name_});
    return answer;
  }

 private:
  Answer ask_directory(std::function<Result<>(rooms::Directory&)> request) {
    const auto promise = std::make_shared<std::promise<Result<std::string>>>();
    rig_.later([&directory = rig_.directory_, promise, request = std::move(request)] {
      promise->set_value(request(directory).map([] { return std::string("done"); }));
    });
    return promise->get_future();
  }

  Rig& rig_;
  const std::string name_;
};

Rig::Rig(bool has_password, bool has_open_rooms)
    : is_locked_(has_password),
      people_(people_store_, {.password = std::string(has_password ? kSamplePassword : ""),
                              .clock = [this] { return seconds_; }}),
      directory_(directory_options(has_open_rooms || !has_password), *this, *this) {
  library::MemoryBackend& store = main().store;
  store.add(kSampleMapName, sample_map());
  store.on_write = [this](const std::string& /*name*/, const Map& /*map*/) -> Result<> {
    require(!is_locked_, "the library is not written without the password");
    return {};
  };
  originals_.emplace(store);
  open(std::string(kMainRoom), kSampleMapName);
}

rooms::DirectoryOptions Rig::directory_options(bool may_anyone_create) {
  return {.max_rooms = kMaxAwake + 1,
          .max_awake = kMaxAwake,
          .max_per_address = 2,
          .may_anyone_create = may_anyone_create,
          .steady_seconds = [this] { return seconds_; },
          .unix_seconds = [this] { return static_cast<int64_t>(seconds_); }};
}

records::BookOptions Rig::book_options() {
  return {[this](const std::string& name) {
    const Result<Map> map = originals_->read(name);
    return map ? std::optional(replay::hash_course(*map)) : std::nullopt;
  }};
}

void Rig::Seat::send(SharedBytes packet) {
  require(phase == Phase::seated, "a host never uses a link that it has closed or lost");
  require(is_valid_to_client(*packet), "a host sends only valid packets");
  heard.push_back(*packet);
}

void Rig::send(int seat, ByteView packet) {
  Seat& own = seats_[seat];
  if (own.phase == Seat::Phase::closed) vacate(own);
  if (own.phase == Seat::Phase::empty) ask_for_room(seat);
  if (own.phase == Seat::Phase::waiting) own.unread.emplace_back(packet.begin(), packet.end());
  deliver(own, packet);
}

void Rig::deliver(Seat& seat, ByteView packet) {
  if (seat.phase != Seat::Phase::seated) return;
  places_.at(seat.room).room->host().receive(seat, packet);
  seat.was_heard = seat.was_heard || seat.phase == Seat::Phase::seated;
}

void Rig::disconnect(int seat) { vacate(seats_[seat]); }

void Rig::move(int seat, std::string_view room) {
  disconnect(seat);
  seats_[seat].room = room;
}

void Rig::ask_for_room(int seat) {
  Seat& own = seats_[seat];
  own.phase = Seat::Phase::waiting;
  if (own.room == kMainRoom) return take_seat(seat, false);
  const auto is_still_waiting = [&own, visit = own.visit] { return own.visit == visit; };
  const auto admit = [=, this, room = own.room](bool is_creator) {
    --waiting_guests_;
    later([=, this] {
      is_still_waiting() ? take_seat(seat, is_creator) : directory_.leave(room, true);
    });
  };
  const auto refuse = [=, this](const rooms::Refusal& refusal) {
    --waiting_guests_;
    require(refusal.reason.size() <= host::kMaxCloseReasonBytes, "a refusal fits a close frame");
    if (is_still_waiting()) vacate(seats_[seat]);
  };
  ++waiting_guests_;
  directory_.enter(own.room, {.address = address_of(seat),
                              .is_admin = people_.has_password() && !is_locked_,
                              .creates = rooms::NewRoom{kSampleMapName},
                              .admit = admit,
                              .refuse = refuse});
}

void Rig::take_seat(int seat, bool is_creator) {
  Seat& own = seats_[seat];
  std::optional<Room>& room = places_.at(own.room).room;
  require(room.has_value(), "a guest is admitted only to a room that is awake");
  own.phase = Seat::Phase::seated;
  own.creates_room = is_creator;
  room->host().connect(own, address_of(seat));
  for (const Bytes& packet : std::exchange(own.unread, {})) deliver(own, packet);
}

void Rig::vacate(Seat& seat) {
  const Seat::Phase was = std::exchange(seat.phase, Seat::Phase::empty);
  const bool was_heard = std::exchange(seat.was_heard, false);
  ++seat.visit;
  seat.unread.clear();
  if (was == Seat::Phase::empty || was == Seat::Phase::waiting) return;
  places_.at(seat.room).room->host().disconnect(seat);
  if (seat.room != kMainRoom) directory_.leave(seat.room, was == Seat::Phase::closed && !was_heard);
}

void Rig::tick(int ticks) {
  for (; ticks > 0; --ticks) {
    seconds_ += kTickSeconds;
    run_later_tasks();
    for (auto& [name, place] : places_) {
      if (place.room) tick_room(name, place);
    }
    // Whoever creates a room is its admin, and must be nothing more here.
    for (const Input& input : main().room->host().last_inputs()) {
      require(!is_locked_ || !needs_privilege(input, has_voted_),
              "nothing privileged runs in the main room without login");
    }
    for (Seat& seat : seats_) {
      if (seat.phase == Seat::Phase::closed) vacate(seat);
    }
  }
}

void Rig::tick_room(const std::string& name, Place& place) {
  place.room->tick();
  if (name == kMainRoom) return;
  const host::Host& host = place.room->host();
  const State& state = host.state();
  directory_.on_status(name, {host.humans(), state.map_name});
  if (!place.is_closing || !host.is_idle()) return;
  place.room->require_recording_verifies();
  place.own_map.reset();
  if (place.store.saved().contains(state.map_name)) place.own_map = state.map;
  place.room.reset();
  place.is_closing = false;
  directory_.on_stopped(name, !place.store.saved().empty(), std::nullopt);
}

void Rig::run_later_tasks() {
  for (const auto& task : std::exchange(later_, {})) task();
  require(directory_.awake() <= kMaxAwake, "no more rooms are awake than may be");
}

void Rig::pass_time(double seconds) {
  seconds_ += seconds;
  directory_.sleep_empty_rooms();
  directory_.expire();
  people_.forget_expired();
}

void Rig::shut_down() {
  directory_.close();
  send_everyone_away(std::string(kMainRoom));
  for (int ticks = 0; directory_.awake() > 0 || !later_.empty() || !main().room->host().is_idle();
       ++ticks) {
    require(ticks < kMostTicksToStop, "every room stops with the server");
    tick(1);
  }
  require(waiting_guests_ == 0, "every guest is admitted or refused, once");
  main().room->require_recording_verifies();
}

void Rig::start(const rooms::Row& row, bool is_new) {
  later([this, row, is_new] {
    const Place& place = places_[row.name];
    require(!place.room, "a room is never awake twice");
    require(!is_new || place.store.saved().empty(), "a new room has nothing of an earlier one");
    open(row.name, place.store.current_name().empty() ? row.map : place.store.current_name());
    require(!place.own_map || *place.own_map == places_[row.name].room->host().state().map,
            "a room wakes on the map that it had");
    directory_.on_opened(row.name);
  });
}

void Rig::stop(const std::string& name, const rooms::Refusal& /*why*/) {
  later([this, name] {
    send_everyone_away(name);
    places_.at(name).is_closing = true;
  });
}

void Rig::put(const rooms::Row& /*row*/, rooms::Done done) {
  if (!done) return;
  later(
      [this, done] { done(is_store_failing_ ? Result<>(fail("the disk is full")) : Result<>()); });
}

void Rig::erase(const std::string& name, rooms::Erasure erasure, rooms::Done done) {
  later([this, name, erasure, done = std::move(done)] {
    const Place& place = places_[name];
    require(!place.room, "a room is erased only once it has stopped");
    require(erasure == rooms::Erasure::everything || place.store.saved().empty(),
            "a room with a map of its own goes only when it is deleted or expires");
    places_.erase(name);
    people_.forget_room(name);
    book_.forget_room(name);
    done({});
  });
}

void Rig::open(const std::string& name, const std::string& map) {
  Place& place = places_[name];
  place.services = std::make_shared<Services>(*this, name);
  place.room.emplace(
      place.store, name == kMainRoom ? library::shipped_originals() : *originals_, map,
      host::HostOptions{.max_players = kSeats - 1,
                        .people = &people_,
                        .log = [this, name](std::string_view line) { note_log_line(name, line); },
                        .room = place.services.get(),
                        .records = &book_});
}

void Rig::send_everyone_away(const std::string& name) {
  for (Seat& seat : seats_) {
    if (seat.room == name && seat.phase != Seat::Phase::waiting) vacate(seat);
  }
}

void Rig::note_log_line(std::string_view room, std::string_view line) {
  require_printable(line);
  if (line.ends_with("' logged in")) is_locked_ = false;
  if (room == kMainRoom && line.starts_with("the vote to load") && line.ends_with(" passed")) {
    has_voted_ = true;
  }
}

}  // namespace qek::fuzz

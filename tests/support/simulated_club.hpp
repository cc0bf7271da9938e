#pragma once

#include "tests/support/simulated_match.hpp"

namespace qek::test {

// The server's side of a room, which answers with what it was asked.
class EchoingRoom : public host::RoomServices {
 public:
  explicit EchoingRoom(std::string name) : facts_{.name = std::move(name), .kept_days = 14} {}

  host::RoomFacts facts() override { return facts_; }
  Answer set_listed(bool is_listed) override {
    facts_.is_listed = is_listed;
    return echo("set");
  }
  Answer publish(std::string name, Map /*map*/) override { return echo("publish " + name); }
  Answer list_rooms(bool with_unlisted) override { return echo(with_unlisted ? "all" : "listed"); }
  Answer delete_room(std::string name) override { return echo("delete " + name); }

 private:
  static Answer echo(std::string text) {
    return library::InlineWorker().run([&]() -> Result<std::string> { return text; });
  }

  host::RoomFacts facts_;
};

// A server with a password and two rooms, main and den. Its clock is the main room's.
struct SimulatedClub {
  static constexpr std::string_view kPassword = "open sesame";

  explicit SimulatedClub(int max_players = 16)
      : main({}, {.max_players = max_players, .bots = 0}, {.password = std::string(kPassword)}),
        den({}, {.max_players = max_players, .bots = 0, .people = &main.registry, .room = &room}) {}

  // Each name has a token and an address of its own.
  static Conditions as(const std::string& name) {
    return {.token = "token of " + name, .address = "home of " + name};
  }
  SimulatedClient& join(const std::string& name) { return main.join(name, as(name)); }
  SimulatedClient& join_den(const std::string& name) { return den.join(name, as(name)); }
  SimulatedClient& join_as_owner(const std::string& name) {
    SimulatedClient& owner = join(name);
    main.ask(owner, concat("login ", kPassword));
    return owner;
  }
  SimulatedClient& create_den(const std::string& name) {
    Conditions conditions = as(name);
    conditions.creates_room = true;
    return den.join(name, conditions);
  }

  // Why the room turns this client away; empty if it does not.
  static std::string refusal(SimulatedMatch& match, Conditions conditions) {
    SimulatedClient& client = match.connect("someone", std::move(conditions));
    match.run(0.2);
    match.host.disconnect(client);
    return client.closed_because;
  }

  EchoingRoom room{"den"};
  SimulatedMatch main;
  SimulatedMatch den;
};

}  // namespace qek::test

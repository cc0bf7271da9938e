#include "replay/commands.hpp"

#include <array>
#include <numeric>

namespace qek::replay {
namespace {

template <class T>
using ByPlayer = std::array<T, 256>;

// Small differences of either sign become small numbers.
uint16_t zigzag(int difference) {
  const auto wrapped = static_cast<int16_t>(difference);
  return static_cast<uint16_t>(wrapped >= 0 ? 2 * wrapped : -2 * wrapped - 1);
}

std::vector<uint16_t> unzigzagged(std::vector<uint16_t> numbers) {
  for (uint16_t& number : numbers) number = static_cast<uint16_t>((number >> 1) ^ -(number & 1));
  return numbers;
}

// One column's numbers, from its plane of low bytes and its plane of high ones.
std::vector<uint16_t> joined(ByteView planes, size_t column) {
  const size_t count = planes.size() / kBytesPerCommand;
  const ByteView low = planes.subspan(2 * column * count, count);
  const ByteView high = planes.subspan((2 * column + 1) * count, count);
  std::vector<uint16_t> numbers(count);
  for (size_t i = 0; i < count; ++i) numbers[i] = static_cast<uint16_t>(low[i] | high[i] << 8);
  return numbers;
}

// Turns how many commands each player has into where their group starts.
void count_to_start(ByPlayer<uint32_t>& counts) {
  std::exclusive_scan(counts.begin(), counts.end(), counts.begin(), 0U);
}

}  // namespace

Bytes encode_commands(std::span<const Act> acts) {
  ByPlayer<uint32_t> next_place{};
  for (const Act& act : acts) ++next_place[act.player];
  count_to_start(next_place);

  Bytes planes(acts.size() * kBytesPerCommand);
  ByPlayer<Command> latest{};
  for (const Act& act : acts) {
    const size_t place = next_place[act.player]++;
    const auto put = [&](size_t column, uint16_t number) {
      planes[2 * column * acts.size() + place] = static_cast<uint8_t>(number);
      planes[(2 * column + 1) * acts.size() + place] = static_cast<uint8_t>(number >> 8);
    };
    const Command before = std::exchange(latest[act.player], act.command);
    put(0, zigzag(act.command.aim.yaw - before.aim.yaw));
    put(1, zigzag(act.command.aim.pitch - before.aim.pitch));
    put(2, act.command.buttons ^ before.buttons);
  }
  return planes;
}

std::vector<Command> decode_commands(ByteView players, ByteView planes) {
  ByPlayer<uint32_t> next_place{};
  for (const PlayerId player : players) ++next_place[player];
  count_to_start(next_place);

  const std::vector<uint16_t> yaws = unzigzagged(joined(planes, 0));
  const std::vector<uint16_t> pitches = unzigzagged(joined(planes, 1));
  const std::vector<uint16_t> buttons = joined(planes, 2);
  std::vector<Command> commands(players.size());
  ByPlayer<Command> latest{};
  for (size_t index = 0; index < players.size(); ++index) {
    const size_t place = next_place[players[index]]++;
    Command& command = latest[players[index]];
    command = {{static_cast<uint16_t>(command.aim.yaw + yaws[place]),
                static_cast<int16_t>(command.aim.pitch + pitches[place])},
               static_cast<uint16_t>(command.buttons ^ buttons[place])};
    commands[index] = command;
  }
  return commands;
}

}  // namespace qek::replay

#include "replay/flat_input.hpp"

#include "replay/packed.hpp"

namespace qek::replay {

flatbuffers::Offset<fb::Input> to_flat(Builder& builder, const Input& input, uint16_t tick,
                                       uint32_t place, int sim_version) {
  const auto wrap = [&]<class Table>(PlayerId player, flatbuffers::Offset<Table> action) {
    const fb::Action kind = fb::ActionTraits<Table>::enum_value;
    return fb::CreateInput(builder, tick, place, player, kind, action.Union());
  };
  const Overloaded write{
      [](const Act&) { return flatbuffers::Offset<fb::Input>(); },
      [&](const Join& join) {
        const auto name = builder.CreateString(join.name);
        return wrap(join.player, fb::CreateJoin(builder, name, join.is_bot));
      },
      [&](const Leave& leave) { return wrap(leave.player, fb::CreateLeave(builder)); },
      [&](const Rename& rename) {
        return wrap(rename.player, fb::CreateRename(builder, builder.CreateString(rename.name)));
      },
      [&](const Spawn& spawn) { return wrap(spawn.player, fb::CreateSpawn(builder)); },
      [&](const Withdraw& withdraw) { return wrap(withdraw.player, fb::CreateWithdraw(builder)); },
      [&](const Teleport& teleport) {
        const fb::Vec3 position = to_flat(teleport.position);
        return wrap(teleport.player, fb::CreateTeleport(builder, &position));
      },
      [&](const SetGod& set) { return wrap(set.player, fb::CreateSetGod(builder, set.god)); },
      [&](const SetHealth& set) {
        return wrap(set.player, fb::CreateSetHealth(builder, set.health));
      },
      [&](const ChangeMap& edit) { return wrap(edit.author, to_flat(builder, edit.change)); },
      [&](const LoadMap& load) {
        const auto name = builder.CreateString(load.name);
        return wrap(kNobody,
                    fb::CreateLoadMap(builder, name, to_flat(builder, load.map, sim_version)));
      },
      [&](const RestoreSavepoint& restore) {
        const auto savepoint = builder.CreateVector(packed(restore.savepoint, sim_version));
        return wrap(restore.player, fb::CreateRestoreSavepoint(builder, savepoint,
                                                               static_cast<uint16_t>(sim_version)));
      }};
  return std::visit(write, input);
}

Result<Input> from_flat(const fb::Input& input) {
  const PlayerId player = input.player();
  switch (input.action_type()) {
    case fb::Action::Join:
      return Join{player, input.action_as_Join()->name()->str(), input.action_as_Join()->is_bot()};
    case fb::Action::Leave: return Leave{player};
    case fb::Action::Rename: return Rename{player, input.action_as_Rename()->name()->str()};
    case fb::Action::Spawn: return Spawn{player};
    case fb::Action::Withdraw: return Withdraw{player};
    case fb::Action::Teleport:
      return Teleport{player, from_flat(*input.action_as_Teleport()->position())};
    case fb::Action::SetGod: return SetGod{player, input.action_as_SetGod()->god()};
    case fb::Action::SetHealth: return SetHealth{player, input.action_as_SetHealth()->health()};
    case fb::Action::MapChange:
      return from_flat(*input.action_as_MapChange()).map([&](MapChange change) -> Input {
        return ChangeMap{player, std::move(change)};
      });
    case fb::Action::LoadMap:
      return from_flat(*input.action_as_LoadMap()->map()).map([&](Map map) -> Input {
        return LoadMap{input.action_as_LoadMap()->name()->str(), std::move(map)};
      });
    case fb::Action::RestoreSavepoint: {
      const fb::RestoreSavepoint& flat = *input.action_as_RestoreSavepoint();
      const ByteView bytes(flat.savepoint()->data(), flat.savepoint()->size());
      RestoreSavepoint restore{player};
      if (unpack_all(bytes, restore.savepoint, flat.sim_version())) return restore;
      return fail("a savepoint has the wrong size");
    }
    case fb::Action::NONE: break;
  }
  return fail("an input is of an unknown kind");
}

}  // namespace qek::replay

#include "replay/inspect.hpp"

#include <array>

namespace qek::replay {
namespace {

// The members of these lists are known by a field, since their places shift as others come and go.
struct EntityList {
  std::string_view list;
  std::string_view noun;
  std::string_view key;
};
constexpr std::array<EntityList, 2> kEntityLists{
    {{"players", "player", "id"}, {"rockets", "rocket", "command"}}};

const EntityList* entity_list(const Value& value) {
  for (const EntityList& entities : kEntityLists) {
    if (value.name == entities.list) return &entities;
  }
  return nullptr;
}

bool is_leaf(const Value& value) {
  return value.name == "world" || value.world ||
         (value.kind != Value::Kind::object && value.kind != Value::Kind::list);
}

// `inner` collects the entities inside this one, to be listed after it.
void add_leaves(const Leaf& at, std::vector<Leaf>& leaves, std::vector<Leaf>& inner) {
  const Value& value = *at.value;
  if (is_leaf(value)) return leaves.push_back(at);
  const EntityList* entities = entity_list(value);
  const bool is_root = at.entity == kMatchEntity;
  for (size_t index = 0; index < value.children.size(); ++index) {
    const Value& child = value.children[index];
    if (entities != nullptr) {
      const int64_t key = child.integer(entities->key).value_or(index);
      inner.push_back(
          {concat(is_root ? "" : at.entity + ' ', entities->noun, ' ', key), "", &child});
    } else if (is_root && child.name == "map") {
      inner.push_back({child.name, "", &child});
    } else if (value.kind == Value::Kind::list) {
      add_leaves({at.entity, concat(at.field, '[', index, ']'), &child}, leaves, inner);
    } else {
      const std::string field = at.field.empty() ? child.name : at.field + '.' + child.name;
      add_leaves({at.entity, field, &child}, leaves, inner);
    }
  }
}

void add_entity(const Leaf& entity, std::vector<Leaf>& leaves) {
  std::vector<Leaf> inner;
  add_leaves(entity, leaves, inner);
  for (const Leaf& next : inner) add_entity(next, leaves);
}

}  // namespace

std::vector<Leaf> leaves_of(const Value& root, std::string_view entity) {
  std::vector<Leaf> leaves;
  add_entity({std::string(entity), "", &root}, leaves);
  return leaves;
}

std::string leaf_text(const Value& value) {
  const Value* hash = value.find("hash");
  if (hash != nullptr) return hash->text;
  return value.kind == Value::Kind::text ? value.text : to_text(value);
}

std::vector<InspectedField> inspect(const State& state) {
  const Value root = as_value("", state, state.sim_version);
  std::vector<InspectedField> fields;
  for (const Leaf& leaf : leaves_of(root)) {
    fields.push_back({leaf.entity, leaf.field, leaf_text(*leaf.value)});
  }
  return fields;
}

}  // namespace qek::replay

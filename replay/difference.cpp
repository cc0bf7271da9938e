#include "replay/difference.hpp"

#include <map>
#include <set>

#include "sim/world/query.hpp"

namespace qek::replay {
namespace {

Difference::Side side_of(const Value* value, const Value* other) {
  if (value == nullptr) return {};
  if (value->kind == Value::Kind::integer && other != nullptr && other->kind == Value::Kind::real) {
    const Value real = as_value("", static_cast<float>(value->bits));
    return side_of(&real, other);
  }
  const bool is_number = value->kind == Value::Kind::real || value->kind == Value::Kind::integer;
  return {leaf_text(*value), is_number ? "0x" + format_hex(value->bits, 8) : ""};
}

Difference difference_at(const Leaf& leaf, const Value* left, const Value* right) {
  Difference difference{leaf.entity, leaf.field, side_of(left, right), side_of(right, left)};
  if (left != nullptr && right != nullptr && left->world && right->world) {
    difference.box = differing_box(*left->world, *right->world);
  }
  return difference;
}

// One side's leaves, found by where they are.
class LeafIndex {
 public:
  explicit LeafIndex(const std::vector<Leaf>& leaves) {
    for (const Leaf& leaf : leaves) entities_[leaf.entity][leaf.field] = leaf.value;
  }

  const Value* find(const Leaf& leaf) const {
    const auto entity = entities_.find(leaf.entity);
    if (entity == entities_.end()) return nullptr;
    const auto field = entity->second.find(leaf.field);
    return field == entity->second.end() ? nullptr : field->second;
  }

  // Whether the leaf's absence here is news: it is not, after the first of a missing entity.
  bool note_missing(const Leaf& leaf) {
    return entities_.contains(leaf.entity) || missing_.insert(leaf.entity).second;
  }

 private:
  std::map<std::string, std::map<std::string, const Value*>> entities_;
  std::set<std::string> missing_;
};

}  // namespace

Differences differences(const Value& left, const Value& right, std::string_view entity) {
  if (left == right) return {};
  const std::vector<Leaf> left_leaves = leaves_of(left, entity);
  const std::vector<Leaf> right_leaves = leaves_of(right, entity);
  LeafIndex on_left(left_leaves);
  LeafIndex on_right(right_leaves);
  Differences found;
  for (const Leaf& leaf : left_leaves) {
    const Value* other = on_right.find(leaf);
    if (other == nullptr ? on_right.note_missing(leaf) : *other != *leaf.value) {
      found.push_back(difference_at(leaf, leaf.value, other));
    }
  }
  for (const Leaf& leaf : right_leaves) {
    if (on_left.find(leaf) == nullptr && on_left.note_missing(leaf)) {
      found.push_back(difference_at(leaf, nullptr, leaf.value));
    }
  }
  return found;
}

Differences differences(const State& left, const State& right) {
  return differences(as_value("", left, left.sim_version), as_value("", right, right.sim_version));
}

Differences input_differences(const Value& left, const Value& right) {
  const auto [on_left, on_right] = std::mismatch(left.children.begin(), left.children.end(),
                                                 right.children.begin(), right.children.end());
  const bool has_left = on_left != left.children.end();
  const bool has_right = on_right != right.children.end();
  if (!has_left && !has_right) return {};

  const auto is_same = [&, &a = on_left, &b = on_right](std::string_view field) {
    const Value* in_left = a->find(field);
    const Value* in_right = b->find(field);
    return in_left == nullptr || in_right == nullptr ? in_left == in_right : *in_left == *in_right;
  };
  std::string entity = concat("input ", on_left - left.children.begin());
  if (has_left && has_right && is_same("type") && is_same("player")) {
    if (const auto player = on_left->integer("player")) entity += concat(" of player ", *player);
    return differences(*on_left, *on_right, entity);
  }
  Difference whole{.entity = entity, .field = "input"};
  if (has_left) whole.left.value = to_text(*on_left);
  if (has_right) whole.right.value = to_text(*on_right);
  return {whole};
}

}  // namespace qek::replay

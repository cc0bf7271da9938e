#pragma once

#include <string>

#include "frontends/client/input/actions.hpp"

namespace qek::client {

// Which key does what. An action has any number of keys, and no key does two things at once.
class KeyMap {
 public:
  KeyMap();  // the standard keys
  static KeyMap empty() { return KeyMap(Keys()); }

  // Between spaces.
  const std::string& keys(Action action) const { return keys_[index_of(action)]; }
  // A button on the screen has no key, and goes by the name of its action.
  std::optional<Action> action(std::string_view key, bool editing) const;

  // False, with no change, if the key is in use or the browser keeps it for itself.
  bool add(Action action, std::string_view key);
  // Those of them that it can.
  void add_all(Action action, std::string_view keys);

  // Puts `key` in the place of the action's `old_key`, and whatever had it gets `old_key`. With no
  // `old_key` it adds, and with no `key` it removes. False, with no change, if the key cannot be
  // used, or the exchange would make two controls clash. An editor's tool goes without instead.
  bool rebind(Action action, std::string_view old_key, std::string_view key);

  bool operator==(const KeyMap&) const = default;

 private:
  using Keys = std::array<std::string, kActions.size()>;  // indexed by Action

  explicit KeyMap(Keys keys) : keys_(std::move(keys)) {}
  bool has(Action action, std::string_view key) const;

  Keys keys_;
};

}  // namespace qek::client

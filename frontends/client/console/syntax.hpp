#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// How a typed line is read, above the level of one command.
namespace qek::client {

// Splits at each `;` outside double quotes. A `login` takes the rest of the line, since a password
// may hold either character. Blanks before a command are dropped, and the last may be empty.
std::vector<std::string_view> split_commands(std::string_view line);

// Without the double quotes around it, if it has them.
std::string_view unquoted(std::string_view text);

// The line up to where a password could start.
std::string_view before_password(std::string_view line);

// The codes that a command can be bound to.
std::span<const std::string> bindable_keys();

// KeyG for "KeyG", "keyg" or "g".
std::optional<std::string> find_bindable_key(std::string_view name);

}  // namespace qek::client

#pragma once

#include <span>
#include <string>
#include <string_view>

#include "schemas/bytes.hpp"

// The little cryptography that the server needs, all of it OpenSSL's.
namespace qek::net {

void fill_unpredictably(std::span<uint8_t> bytes);
uint64_t unpredictable_number();
// 32 hexadecimal digits.
std::string new_secret();

// Takes the same time wherever the two differ.
bool is_same_secret(std::string_view offered, std::string_view secret);

Bytes sha1(ByteView bytes);
Bytes sha256(ByteView bytes);
std::string base64(ByteView bytes);

}  // namespace qek::net

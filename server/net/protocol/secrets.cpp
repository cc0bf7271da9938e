#include "server/net/protocol/secrets.hpp"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include <array>

#include <cstdlib>
#include "schemas/text.hpp"

namespace qek::net {

Bytes sha256(ByteView bytes) {
  Bytes digest(SHA256_DIGEST_LENGTH);
  // Two failures would leave two equal digests, and so accept any password.
  if (SHA256(bytes.data(), bytes.size(), digest.data()) == nullptr) std::abort();
  return digest;
}

void fill_unpredictably(std::span<uint8_t> bytes) {
  if (RAND_bytes(bytes.data(), static_cast<int>(bytes.size())) != 1) std::abort();
}

uint64_t unpredictable_number() {
  std::array<uint8_t, sizeof(uint64_t)> bytes{};
  fill_unpredictably(bytes);
  return ByteReader(bytes).read<uint64_t>();
}

std::string new_secret() {
  return format_hash(unpredictable_number()) + format_hash(unpredictable_number());
}

bool is_same_secret(std::string_view offered, std::string_view secret) {
  // Digests have one length, so the secret's own stays hidden too.
  return CRYPTO_memcmp(sha256(bytes_of(offered)).data(), sha256(bytes_of(secret)).data(),
                       SHA256_DIGEST_LENGTH) == 0;
}

Bytes sha1(ByteView bytes) {
  Bytes digest(SHA_DIGEST_LENGTH);
  SHA1(bytes.data(), bytes.size(), digest.data());
  return digest;
}

std::string base64(ByteView bytes) {
  Bytes text((bytes.size() + 2) / 3 * 4 + 1);  // OpenSSL adds a NUL
  EVP_EncodeBlock(text.data(), bytes.data(), static_cast<int>(bytes.size()));
  text.pop_back();
  return std::string(text_of(text));
}

}  // namespace qek::net

#include "server/net/routes/site.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include "server/net/protocol/secrets.hpp"
#include "server/store/files/files.hpp"

namespace qek::net {
namespace {

bool is_document(std::string_view name) {
  return name.ends_with(".html") || name.ends_with(".svg");
}

// Each file gets only what can apply to it, since headers count in the first download.
std::string security_policy(std::string_view name, std::string_view content) {
  constexpr std::string_view kForWorker =
      "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
  if (name.ends_with(".js")) return std::string(kForWorker);
  if (!is_document(name)) return "default-src 'self'";
  // A page may have one script inside it, to say so when the others fail to load.
  constexpr std::string_view kOpening = "<script>";
  std::string own_script;
  if (const size_t at = name.ends_with(".html") ? content.find(kOpening) : std::string_view::npos;
      at != std::string_view::npos) {
    content.remove_prefix(at + kOpening.size());
    const std::string_view script = content.substr(0, content.find("</script>"));
    own_script = concat(" 'sha256-", base64(sha256(bytes_of(script))), '\'');
  }
  return concat(kForWorker, own_script,
                "; img-src 'self' data: blob:; worker-src 'self' blob:; object-src 'none'; "
                "base-uri 'none'; form-action 'none'; frame-ancestors 'none'");
}

constexpr size_t kMaxSiteFileBytes = 256 << 20;

std::string_view content_type(std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> kTypes[] = {
      {".html", "text/html; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".json", "application/json"},
      {".wasm", "application/wasm"},
      {".svg", "image/svg+xml"},
      {".png", "image/png"},
      {".jpg", "image/jpeg"},
      {".webp", "image/webp"},
      {".avif", "image/avif"},
  };
  for (const auto& [ending, type] : kTypes) {
    if (name.ends_with(ending)) return type;
  }
  return "application/octet-stream";
}

// Nothing if compressing would not make it smaller.
SharedBytes gzip(ByteView content) {
  constexpr int kGzipWindowBits = MAX_WBITS + 16;
  Bytes packed(content.size());
  z_stream stream{};
  if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, kGzipWindowBits, MAX_MEM_LEVEL,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    return nullptr;
  }
  stream.next_in = content.data();
  stream.avail_in = static_cast<uInt>(content.size());
  stream.next_out = packed.data();
  stream.avail_out = static_cast<uInt>(packed.size());
  const bool fits = deflate(&stream, Z_FINISH) == Z_STREAM_END;
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return fits ? share(std::move(packed)) : nullptr;
}

bool is_plain_file_name(const std::string& name) {
  return !name.starts_with('.') && name.find('/') == std::string::npos &&
         name == printable(name, name.size());
}

}  // namespace

Response Site::respond(const Request& request) {
  const std::string name = request.path == "/" ? "index.html" : request.path.substr(1);
  const Prepared* file = find(name);
  if (file == nullptr) {
    const bool has_page = !embedded_.empty() || !folder_.empty();
    return text_response(Status::not_found, has_page ? "There is no such file."
                                                     : "This qek was built without its page.");
  }
  const bool is_gzipped = file->gzipped && request.accepts_gzip();
  const std::string etag = concat('"', file->hash, is_gzipped ? "-gzip" : "", '"');
  Response response{.status = Status::not_modified};
  if (!request.has_cached(etag)) {
    response = content_response(content_type(name), is_gzipped ? file->gzipped : file->plain);
    if (is_gzipped) response.headers.add("Content-Encoding", "gzip");
  }
  response.headers.add("ETag", etag);
  // The browser keeps the file but asks each time, so a rebuilt client is never stale.
  response.headers.add("Cache-Control", "no-cache");
  if (file->gzipped) response.headers.add("Vary", "Accept-Encoding");
  response.headers.add("Content-Security-Policy", security_policy(name, text_of(*file->plain)));
  // Only a document's address can hold an invite.
  if (is_document(name)) response.headers.add("Referrer-Policy", "same-origin");
  return response;
}

const Site::Prepared* Site::find(const std::string& name) {
  if (!folder_.empty()) {
    if (!is_plain_file_name(name)) return nullptr;
    const auto content = store::read_file(folder_ / name, kMaxSiteFileBytes);
    return content ? prepare(name, *content) : nullptr;
  }
  if (const auto known = prepared_.find(name); known != prepared_.end()) return &known->second;
  for (const EmbeddedFile& file : embedded_) {
    if (file.name == name) return prepare(name, bytes_of(file.content));
  }
  return nullptr;
}

const Site::Prepared* Site::prepare(const std::string& name, ByteView content) {
  const Bytes digest = sha1(content);
  const std::string hash = format_hash(ByteReader(digest).read<uint64_t>());
  Prepared& file = prepared_[name];
  if (file.hash != hash) file = {hash, share({content.begin(), content.end()}), gzip(content)};
  return &file;
}

}  // namespace qek::net

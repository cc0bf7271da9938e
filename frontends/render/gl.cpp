#include "frontends/render/gl.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <vector>

#include "schemas/text.hpp"

#ifdef __EMSCRIPTEN__
#include <emscripten/console.h>
#include <emscripten/emscripten.h>

// What glBufferData does, but WebGL 1 takes a typed array, and Emscripten would leave a new one for
// the garbage collector in every frame. This keeps one for each size that the buffer has had.
// clang-format off
EM_JS(void, js_stream_vertices, (GLuint name, const void* data, size_t size), {
  const buffer = GL.buffers[name];
  if (!buffer.views) buffer.views = new Map();
  let view = buffer.views.get(size);
  if (!view || view.buffer !== HEAPU8.buffer || view.byteOffset !== data) {
    buffer.views.set(size, view = HEAPU8.subarray(data, data + size));
  }
  GLctx.bufferData(GLctx.ARRAY_BUFFER, view, GLctx.DYNAMIC_DRAW);
});
// clang-format on
#endif

namespace qek::render::gl {
namespace {

constexpr int kMaxLogBytes = 1024;
// Streamed vertices go in whole steps of this size, so that a buffer has few sizes.
constexpr size_t kStreamStepBytes = 16 << 10;

GLuint attach_shader(GLuint program, GLenum type, const std::string& source) {
  const GLuint shader = glCreateShader(type);
  const char* text = source.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  return shader;
}

void report_if_faulty(GLuint shader) {
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled != GL_FALSE) return;
  std::array<char, kMaxLogBytes> log{};
  glGetShaderInfoLog(shader, kMaxLogBytes, nullptr, log.data());
  const std::string report = concat("A shader did not compile: ", log.data(), "\n");
#ifdef __EMSCRIPTEN__
  emscripten_console_error(report.c_str());
#else
  std::fputs(report.c_str(), stderr);
#endif
}

void point_attribute(GLuint index, int count, GLenum type, size_t stride, size_t offset) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset into its buffer as a pointer.
  const auto* start = reinterpret_cast<const void*>(offset);
  glEnableVertexAttribArray(index);
  glVertexAttribPointer(index, count, type, GL_FALSE, static_cast<GLsizei>(stride), start);
}

}  // namespace

Triangles::Triangles(const VertexLayout& layout) {
  glBindVertexArray(array_.name());
  glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
  point_attribute(0, 3, GL_FLOAT, layout.stride, 0);
  point_attribute(1, 4, layout.first_type, layout.stride, layout.first_offset);
  point_attribute(2, 3, GL_BYTE, layout.stride, layout.second_offset);
}

void Triangles::upload_bytes(std::span<const std::byte> bytes) const {
  glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
  glBufferData(GL_ARRAY_BUFFER, std::ssize(bytes), bytes.data(), GL_STATIC_DRAW);
}

void Triangles::erase(size_t offset, size_t bytes) const {
  const std::vector<uint8_t> zeros(bytes);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
  glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(offset), std::ssize(zeros), zeros.data());
}

void Triangles::stream_bytes(std::span<const std::byte> storage, size_t used) const {
  const size_t steps = (used + kStreamStepBytes - 1) / kStreamStepBytes;
  const std::span bytes = storage.first(std::min(steps * kStreamStepBytes, storage.size()));
  glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
#ifdef __EMSCRIPTEN__
  js_stream_vertices(buffer_.name(), bytes.data(), bytes.size());
#else
  glBufferData(GL_ARRAY_BUFFER, std::ssize(bytes), bytes.data(), GL_DYNAMIC_DRAW);
#endif
}

void Triangles::draw() const {
  glBindVertexArray(array_.name());
  glDrawArrays(GL_TRIANGLES, 0, count_);
}

Program::Program(const std::string& vertex_source, const std::string& fragment_source)
    : name_(glCreateProgram()) {
  const std::array shaders{attach_shader(name_, GL_VERTEX_SHADER, vertex_source),
                           attach_shader(name_, GL_FRAGMENT_SHADER, fragment_source)};
  GLuint index = 0;
  for (const char* attribute : {"a_position", "a_first", "a_second"}) {
    glBindAttribLocation(name_, index++, attribute);
  }
  glLinkProgram(name_);
  // Only now, since asking waits for the driver, which can otherwise compile both at once.
  for (const GLuint shader : shaders) {
    report_if_faulty(shader);
    glDeleteShader(shader);
  }
}

Texture make_texture(int unit, int width, int height, GLenum format, GLint filter) {
  Texture texture;
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture.name());
  glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), width, height, 0, format,
               GL_UNSIGNED_BYTE, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return texture;
}

std::string constant(const char* name, float value) {
  return concat("const float ", name, " = float(", value, ");\n");
}

std::string constant(const char* name, Vec3 value) {
  return concat("const vec3 ", name, " = vec3(", value.x, ", ", value.y, ", ", value.z, ");\n");
}

}  // namespace qek::render::gl

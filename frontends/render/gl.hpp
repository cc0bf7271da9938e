#pragma once

#include <GLES3/gl3.h>

#include <glm/mat4x4.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <utility>

#include "sim/math.hpp"

// Owners for OpenGL ES 2 objects, which is the API that Emscripten maps onto WebGL 1. Only
// vertex arrays come from ES 3; WebGL 1 has them as an extension.
namespace qek::render::gl {

template <auto Generate, auto Delete>
class Object {
 public:
  Object() { Generate(1, &name_); }
  Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  Object& operator=(Object&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~Object() {
    if (name_ != 0) Delete(1, &name_);
  }

  GLuint name() const { return name_; }

 private:
  GLuint name_ = 0;
};

using Texture = Object<glGenTextures, glDeleteTextures>;
using Framebuffer = Object<glGenFramebuffers, glDeleteFramebuffers>;
using Renderbuffer = Object<glGenRenderbuffers, glDeleteRenderbuffers>;

// Every vertex is a position and two groups of up to four bytes, named a_position, a_first and
// a_second in the shaders.
struct VertexLayout {
  size_t stride;
  GLenum first_type;
  size_t first_offset;
  size_t second_offset;
};

// Vertices on the GPU. A vertex array remembers their layout, so drawing them takes two calls.
class Triangles {
 public:
  explicit Triangles(const VertexLayout& layout);

  // For vertices that stay for many frames.
  template <class Vertex>
  void upload(std::span<const Vertex> vertices) {
    count_ = static_cast<GLsizei>(vertices.size());
    if (!is_empty()) upload_bytes(std::as_bytes(vertices));
  }

  // For vertices that change in every frame: the first `count` of `storage`, which should stay at
  // one address. Some of the rest of `storage` may be sent along.
  template <class Vertex>
  void stream(std::span<const Vertex> storage, size_t count) {
    count_ = static_cast<GLsizei>(count);
    if (!is_empty()) stream_bytes(std::as_bytes(storage), count * sizeof(Vertex));
  }

  // Zeroes some of the uploaded bytes, so that their triangles have no area.
  void erase(size_t offset, size_t bytes) const;

  bool is_empty() const { return count_ == 0; }
  void draw() const;

 private:
  void upload_bytes(std::span<const std::byte> bytes) const;
  void stream_bytes(std::span<const std::byte> storage, size_t used) const;

  Object<glGenBuffers, glDeleteBuffers> buffer_;
  Object<glGenVertexArrays, glDeleteVertexArrays> array_;
  GLsizei count_ = 0;
};

class Program {
 public:
  // A shader that does not compile is reported on stderr or the browser's console, and draws
  // nothing.
  Program(const std::string& vertex_source, const std::string& fragment_source);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() { glDeleteProgram(name_); }

  void use() const { glUseProgram(name_); }
  GLint uniform(const char* name) const { return glGetUniformLocation(name_, name); }

 private:
  GLuint name_;
};

// By address: a float that is passed to JavaScript by value is boxed, and becomes garbage.
inline void set(GLint uniform, float value) { glUniform1fv(uniform, 1, &value); }
inline void set(GLint uniform, Vec3 value) { glUniform3fv(uniform, 1, &value.x); }
inline void set(GLint uniform, glm::vec4 value) { glUniform4fv(uniform, 1, &value.x); }
inline void set(GLint uniform, const glm::mat4& value) {
  glUniformMatrix4fv(uniform, 1, GL_FALSE, &value[0][0]);
}

// It stays bound to `unit`, which no other texture uses.
Texture make_texture(int unit, int width, int height, GLenum format, GLint filter);

// A line of GLSL that defines a constant, so that shaders share the numbers of the C++.
std::string constant(const char* name, float value);
std::string constant(const char* name, Vec3 value);

}  // namespace qek::render::gl

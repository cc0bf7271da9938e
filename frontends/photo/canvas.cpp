#include "frontends/photo/canvas.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

namespace qek::photo {
namespace {

constexpr int kChannels = 4;
constexpr int kJpegQuality = 85;
constexpr int kSamples = 4;

// These last as long as the context.
GLuint bind_new_framebuffer() {
  GLuint name = 0;
  glGenFramebuffers(1, &name);
  glBindFramebuffer(GL_FRAMEBUFFER, name);
  return name;
}

void attach(GLenum attachment, GLenum format, render::Viewport size, int samples) {
  GLuint name = 0;
  glGenRenderbuffers(1, &name);
  glBindRenderbuffer(GL_RENDERBUFFER, name);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
}

void append_encoded(void* bytes, void* data, int size) {
  append_bytes(*static_cast<Bytes*>(bytes),
               {static_cast<uint8_t*>(data), static_cast<size_t>(size)});
}

}  // namespace

render::Colour Picture::at(int x, int y) const {
  const uint8_t* pixel = &rgba[(static_cast<size_t>(y) * size.width + x) * kChannels];
  return render::Colour(pixel[0], pixel[1], pixel[2]) / 255.0F;
}

Bytes Picture::to_png() const {
  Bytes file;
  stbi_write_png_to_func(append_encoded, &file, size.width, size.height, kChannels, rgba.data(), 0);
  return file;
}

Bytes Picture::to_jpeg() const {
  Bytes file;
  stbi_write_jpg_to_func(append_encoded, &file, size.width, size.height, kChannels, rgba.data(),
                         kJpegQuality);
  return file;
}

Result<std::unique_ptr<Canvas>> Canvas::open(render::Viewport size, int depth_bits) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) {
    return fail("Mesa's EGL is not installed");
  }
  std::unique_ptr<Canvas> canvas(new Canvas(display, size));

  const std::array<EGLint, 3> version{EGL_CONTEXT_CLIENT_VERSION, 3, EGL_NONE};
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
  if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE ||
      context == EGL_NO_CONTEXT) {
    return fail("EGL offers no OpenGL ES 3");
  }
  // Not a surface of EGL's, because Mesa 25 cannot read a multisampled one back.
  canvas->resolved_ = bind_new_framebuffer();
  attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, size, 0);
  canvas->sampled_ = bind_new_framebuffer();
  attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, size, kSamples);
  attach(GL_DEPTH_ATTACHMENT, depth_bits == 16 ? GL_DEPTH_COMPONENT16 : GL_DEPTH_COMPONENT24, size,
         kSamples);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    return fail("EGL cannot draw a picture of ", size.width, " by ", size.height);
  }
  return canvas;
}

// The display stays: ending it unloads Mesa's driver, and a leak checker then cannot name it.
Canvas::~Canvas() {
  eglDestroyContext(display_, eglGetCurrentContext());
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

Picture Canvas::shoot(render::Renderer& renderer, const client::Scene& scene,
                      render::Frame frame) const {
  frame.viewport = size_;
  do {
    renderer.draw(scene, frame);
  } while (!renderer.is_world_complete());

  const size_t row_bytes = static_cast<size_t>(size_.width) * kChannels;
  Bytes upside_down(row_bytes * size_.height);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_);
  glBlitFramebuffer(0, 0, size_.width, size_.height, 0, 0, size_.width, size_.height,
                    GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, resolved_);
  glReadPixels(0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE, upside_down.data());
  glBindFramebuffer(GL_FRAMEBUFFER, sampled_);
  Picture picture{size_};
  for (size_t row = size_.height; row-- > 0;) {
    append_bytes(picture.rgba, ByteView(upside_down).subspan(row * row_bytes, row_bytes));
  }
  return picture;
}

}  // namespace qek::photo

#include "frontends/photo/canvas.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES2/gl2.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

namespace qek::photo {
namespace {

constexpr int kChannels = 4;
constexpr int kJpegQuality = 85;

void append_encoded(void* bytes, void* data, int size) {
  append_bytes(*static_cast<Bytes*>(bytes),
               {static_cast<uint8_t*>(data), static_cast<size_t>(size)});
}

}  // namespace

web::Colour Picture::at(int x, int y) const {
  const uint8_t* pixel = &rgba[(static_cast<size_t>(y) * size.width + x) * kChannels];
  return web::Colour(pixel[0], pixel[1], pixel[2]) / 255.0F;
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

Result<std::unique_ptr<Canvas>> Canvas::open(web::Viewport size, int depth_bits) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) {
    return fail("Mesa's EGL is not installed");
  }
  std::unique_ptr<Canvas> canvas(new Canvas(display, size));

  // clang-format off
  const std::array<EGLint, 11> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RED_SIZE, 8,
                                      EGL_DEPTH_SIZE, depth_bits, EGL_SAMPLES, 4,
                                      EGL_RENDERABLE_TYPE, EGL_OPENGL_ES2_BIT, EGL_NONE};
  // clang-format on
  const std::array<EGLint, 5> extent{EGL_WIDTH, size.width, EGL_HEIGHT, size.height, EGL_NONE};
  const std::array<EGLint, 3> version{EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint found = 0;
  eglChooseConfig(display, wanted.data(), &config, 1, &found);
  if (found == 0) return fail("EGL offers no multisampled surface");
  EGLSurface surface = eglCreatePbufferSurface(display, config, extent.data());
  EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
  if (surface == EGL_NO_SURFACE ||
      eglMakeCurrent(display, surface, surface, context) == EGL_FALSE) {
    return fail("EGL cannot draw a picture of ", size.width, " by ", size.height);
  }
  return canvas;
}

// The display stays: ending it unloads Mesa's driver, and a leak checker then cannot name it.
Canvas::~Canvas() {
  eglDestroySurface(display_, eglGetCurrentSurface(EGL_DRAW));
  eglDestroyContext(display_, eglGetCurrentContext());
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

Picture Canvas::shoot(web::Renderer& renderer, const client::Scene& scene, web::Frame frame) const {
  frame.viewport = size_;
  do {
    renderer.draw(scene, frame);
  } while (!renderer.is_world_complete());

  const size_t row_bytes = static_cast<size_t>(size_.width) * kChannels;
  Bytes upside_down(row_bytes * size_.height);
  glReadPixels(0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE, upside_down.data());
  Picture picture{size_};
  for (size_t row = size_.height; row-- > 0;) {
    append_bytes(picture.rgba, ByteView(upside_down).subspan(row * row_bytes, row_bytes));
  }
  return picture;
}

}  // namespace qek::photo

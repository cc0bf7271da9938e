// The real renderer and its shaders, on Mesa's software OpenGL ES.

#include <GLES2/gl2.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "frontends/photo/canvas.hpp"
#include "sim/world/edit.hpp"
#include "sim/world/shape.hpp"
#include "tests/support/tools.hpp"

namespace {
thread_local size_t allocations = 0;
}

void* operator new(size_t bytes) {
  ++allocations;
  return std::malloc(bytes);
}
void* operator new(size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return operator new(bytes);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t /*bytes*/) noexcept { std::free(memory); }

// Mesa's software driver keeps one buffer of its own past the end of a context.
// NOLINTNEXTLINE(readability-identifier-naming): LeakSanitizer looks for this name.
extern "C" const char* __lsan_default_suppressions() { return "leak:_dri.so\nleak:libgallium"; }

namespace qek::render {
namespace {

constexpr Viewport kSize{160, 120};
constexpr uint8_t kConcrete = 0;
constexpr uint8_t kBrick = 2;
constexpr uint8_t kCobalt = 6;

float brightness(Colour colour) { return (colour.r + colour.g + colour.b) / 3; }
bool is_reddish(Colour colour) { return colour.r > colour.b + 0.1F; }

int differing_pixels(const photo::Picture& a, const photo::Picture& b, float by = 0) {
  int count = 0;
  for (int y = 0; y < kSize.height; ++y) {
    for (int x = 0; x < kSize.width; ++x) {
      count += glm::distance(a.at(x, y), b.at(x, y)) > by ? 1 : 0;
    }
  }
  return count;
}

class Drawing : public ::testing::Test {
 protected:
  virtual int depth_bits() const { return 24; }
  void SetUp() override {
    auto opened = photo::Canvas::open(kSize, depth_bits());
    if (!opened) QEK_SKIP_WITHOUT_TOOL(opened.error());
    canvas_ = std::move(*opened);
    renderer_.emplace();
  }
  void TearDown() override {
    if (renderer_) {
      EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    }
  }

  void build(const Box& box, uint8_t material) {
    scene_.world = edited(scene_.world, RegionEdit{EditOp::build, box, material});
  }
  void look(Vec3 from, Vec3 at, float fov_degrees = 75) {
    scene_.camera = {from, aim_along(at - from), fov_degrees};
  }
  photo::Picture shoot(const Frame& frame = {.seconds = kTickSeconds}) {
    photo::Picture picture = canvas_->shoot(*renderer_, scene_, frame);
    scene_.events.clear();
    return picture;
  }
  Colour colour_of(const photo::Picture& picture, Vec3 point) const {
    const glm::vec2 place = View(scene_.camera, kSize).project(point).value();
    return picture.at(static_cast<int>(place.x * kSize.width),
                      static_cast<int>(place.y * kSize.height));
  }

  std::unique_ptr<photo::Canvas> canvas_;
  std::optional<Renderer> renderer_;
  client::Scene scene_;
};

TEST_F(Drawing, TheSkyOverheadHasTheColourThatWasSet) {
  scene_.camera = {{500, 64, 500}, {0, kQuarterTurn}};
  for (const Colour sky : {Colour(1, 0, 0), Colour(0), Colour(0.2F, 0.6F, 0.4F)}) {
    EXPECT_LT(glm::distance(shoot({.sky = sky}).at(kSize.width / 2, kSize.height / 2), sky), 0.01F);
  }
}

TEST_F(Drawing, TheFloorPlaneIsLightGreyAndFadesIntoTheFog) {
  look({20, 300, 20}, {500, 16, 500});
  const photo::Picture picture = shoot({.sky = Colour(0)});
  const Colour near = colour_of(picture, {210, 16, 210});
  const Colour far = colour_of(picture, {900, 16, 900});
  EXPECT_NEAR(brightness(near), 0.8F, 0.08F);
  EXPECT_NEAR(near.g, near.b, 0.04F);
  EXPECT_LT(brightness(far), 0.85F * brightness(near));
}

class DrawingAtDepth : public Drawing, public ::testing::WithParamInterface<int> {
  int depth_bits() const override { return GetParam(); }
};
INSTANTIATE_TEST_SUITE_P(Bits, DrawingAtDepth, ::testing::Values(16, 24));

TEST_P(DrawingAtDepth, GeometryLevelWithTheFloorPlaneHidesItFromAnyAngle) {
  GLint bits = 0;
  glGetIntegerv(GL_DEPTH_BITS, &bits);
  ASSERT_EQ(bits, GetParam());
  build({{0, 0, 0}, {kWorldSize, 16, kWorldSize}}, kBrick);
  // A tile of the plane is left out when it is wholly covered, so each gets a hidden dimple.
  for (int tile = 0; tile < 256; ++tile) {
    const IVec3 corner{tile % 16 * 64, 14, tile / 16 * 64};
    const Node dimple = node_with_heights({1, 0, 0, 0}, Shape{}.top, all_faces(kBrick));
    scene_.world = edited(scene_.world, Patch{{{{corner, 2}, dimple}}});
  }
  for (const Vec3 eye : {Vec3(20, 40, 20), Vec3(512, 1000, 513), Vec3(1000, 200, 30)}) {
    look(eye, {512, 16, 512}, 40);
    const photo::Picture picture = shoot();
    for (int y = kSize.height / 2; y < kSize.height; ++y) {
      for (int x = 0; x < kSize.width; ++x) {
        ASSERT_TRUE(is_reddish(picture.at(x, y))) << x << ", " << y;
      }
    }
  }
}

TEST_F(Drawing, TheFloorPlaneShowsInAPit) {
  build({{384, 0, 384}, {640, 16, 640}}, kBrick);
  look({500, 80, 540}, {500, 16, 500});
  EXPECT_TRUE(is_reddish(colour_of(shoot(), {500, 16, 500})));
  scene_.world = edited(scene_.world, RegionEdit{EditOp::carve, {{492, 8, 492}, {508, 16, 508}}});
  EXPECT_FALSE(is_reddish(colour_of(shoot(), {500, 16, 500})));
}

TEST_F(Drawing, FacesShowFromInsideASolid) {
  build({IVec3(256), IVec3(512)}, kBrick);
  look(Vec3(400), {400, 400, 0});
  EXPECT_TRUE(is_reddish(shoot().at(10, 10)));
}

TEST_F(Drawing, AWallDarkensTheCornerAtItsFootAndCastsAShadowAwayFromTheSun) {
  build({{256, 0, 256}, {768, 32, 768}}, kConcrete);
  build({{496, 32, 256}, {528, 160, 768}}, kConcrete);
  look({545, 140, 528}, {545, 32, 527}, 100);
  const photo::Picture sunny = shoot();
  const float open = brightness(colour_of(sunny, {590, 32, 528}));
  EXPECT_LT(brightness(colour_of(sunny, {531, 32, 528})), 0.88F * open);
  look({460, 140, 528}, {460, 32, 527}, 100);
  const photo::Picture shady = shoot();
  EXPECT_LT(brightness(colour_of(shady, {460, 32, 528})), 0.8F * open);
  EXPECT_GT(brightness(colour_of(shady, {400, 32, 528})), 0.93F * open);
}

TEST_F(Drawing, AfterEditsAFreshRendererDrawsTheSamePicture) {
  look({300, 200, 330}, {128, 16, 128});
  Random random;
  for (int edit = 0; edit < 12; ++edit) {
    const IVec3 corner{random.below(200), random.below(100), random.below(200)};
    const EditOp op = edit % 3 == 2 ? EditOp::carve : EditOp::build;
    scene_.world = edited(scene_.world, RegionEdit{op, {corner, corner + 70}, kCobalt});
    shoot();
  }
  const photo::Picture edited_picture = shoot();
  renderer_.reset();
  renderer_.emplace();
  EXPECT_EQ(differing_pixels(edited_picture, shoot()), 0);
}

TEST_F(Drawing, AnEditAmongManyChunksLeavesItsNeighboursAndNoneOfItself) {
  look({150, 110, 170}, {64, 24, 64});
  for (int i = 0; i < 32 * 32; ++i) {
    const IVec3 corner(i % 32 * 4, 16 + i % 7 * 2, i / 32 * 4);
    build({corner, corner + 2}, kBrick);
  }
  const photo::Picture before = shoot();
  scene_.world = edited(scene_.world, RegionEdit{EditOp::carve, {{64, 16, 64}, {128, 64, 128}}});
  const photo::Picture after = shoot();
  EXPECT_GT(differing_pixels(before, after), 100);
  renderer_.reset();
  renderer_.emplace();
  EXPECT_EQ(differing_pixels(after, shoot()), 0);
}

TEST_F(Drawing, APlayerHasTheirColourAShadowAndAPose) {
  look({500, 60, 600}, {500, 45, 500});
  const photo::Picture nobody = shoot();
  scene_.players = {{.id = 1, .position = {500, 16, 500}}};
  const photo::Picture standing = shoot({});
  EXPECT_TRUE(is_reddish(colour_of(standing, {511, 53, 504})));
  EXPECT_LT(brightness(colour_of(standing, {513, 16, 505})),
            0.8F * brightness(colour_of(nobody, {513, 16, 505})));

  scene_.players[0].aim = {kQuarterTurn, 0};
  const photo::Picture turned = shoot({});
  EXPECT_GT(differing_pixels(standing, turned, 0.2F), 200);
  scene_.players[0].aim.pitch = kQuarterTurn / 2;
  EXPECT_GT(differing_pixels(turned, shoot({}), 0.2F), 100);
  scene_.players[0].crouched = true;
  EXPECT_EQ(colour_of(shoot({}), {505, 68, 500}), colour_of(nobody, {505, 68, 500}));
}

TEST_F(Drawing, ARocketLiesAlongItsFlightAndLeavesATrailThatFades) {
  look({500, 300, 660}, {500, 300, 500}, 40);
  const photo::Picture empty = shoot();
  const auto is_covered = [&](const photo::Picture& picture, Vec3 point) {
    return glm::distance(colour_of(picture, point), colour_of(empty, point)) > 0.1F;
  };
  scene_.rockets = {{1, 1, {500, 280, 500}, kUp}};
  const photo::Picture launched = shoot();
  EXPECT_TRUE(is_covered(launched, {500, 270, 500}));
  EXPECT_FALSE(is_covered(launched, {490, 280, 500}));

  scene_.rockets[0].position.y = 500;
  shoot();
  scene_.rockets.clear();
  EXPECT_TRUE(is_covered(shoot(), {500, 300, 500}));
  EXPECT_EQ(differing_pixels(empty, shoot({.seconds = 2})), 0);
}

TEST_F(Drawing, ABlastIsBrightFromAfarButDoesNotBlindTheJumper) {
  build({{400, 0, 400}, {600, 32, 600}}, kCobalt);
  const Vec3 blast{500, 32, 500};
  const auto most_hidden = [&](Vec3 eye, float fov_degrees) {
    look(eye, blast, fov_degrees);
    renderer_->clear_effects();
    const photo::Picture calm = shoot();
    scene_.events = {{Exploded{}, blast}};
    int most = 0;
    for (int i = 0; i < 12; ++i) {
      most = std::max(most, differing_pixels(calm, shoot({.seconds = 0.04F}), 0.6F));
    }
    return static_cast<float>(most) / (kSize.width * kSize.height);
  };
  EXPECT_GT(most_hidden(blast + Vec3(0, 300, 300), 15), 0.3F);
  EXPECT_LT(most_hidden(blast + Vec3(0, kEyeHeight, 5), 75), 0.1F);
  EXPECT_LT(most_hidden(blast + Vec3(0, kCrouchedEyeHeight, 5), 75), 0.1F);
}

TEST_F(Drawing, EachPartOfTheOverlayShowsOnlyWhileEditing) {
  look({500, 90, 620}, {500, 40, 500});
  const Box box{{480, 16, 480}, {512, 48, 512}};
  const std::vector<client::EditorOverlay> overlays{
      {.marks = {{client::MarkKind::cursor, box.min, box.max}}},
      {.spawns = {{{500, 16, 500}}}},
      {.paste_preview = edited({}, RegionEdit{EditOp::build, box, kBrick})}};
  for (const bool editing : {false, true}) {
    scene_.editing = editing;
    scene_.overlay = {};
    const photo::Picture plain = shoot();
    for (const client::EditorOverlay& overlay : overlays) {
      scene_.overlay = overlay;
      EXPECT_EQ(differing_pixels(plain, shoot(), 0.1F) > 50, editing);
    }
  }
}

TEST_F(Drawing, AResetUnderTheWholeWorldIsHatchedNearbyAndTintedOnlyWhileEditing) {
  constexpr int kPixels = kSize.width * kSize.height;
  const auto pixels_marked = [&](float height, int width) {
    look({500, height, 510}, {500, 16, 500});
    scene_.zones = {};
    const photo::Picture bare = shoot();
    scene_.zones = Zones({{ZoneKind::reset, {{0, 16, 0}, {width, 20, kWorldSize}}}});
    return differing_pixels(bare, shoot(), 0.05F);
  };
  EXPECT_EQ(pixels_marked(600, kWorldSize), 0);
  EXPECT_GT(pixels_marked(100, kWorldSize), 0);
  EXPECT_LT(pixels_marked(100, kWorldSize), kPixels / 10);
  EXPECT_GT(pixels_marked(600, kWorldSize - 2), kPixels / 2);
  scene_.editing = true;
  EXPECT_GT(pixels_marked(600, kWorldSize), kPixels / 2);
}

TEST_F(Drawing, ASteadyFightAllocatesNothing) {
  build({{400, 0, 400}, {600, 32, 600}}, kConcrete);
  look({500, 150, 800}, {500, 40, 500});
  for (PlayerId id = 1; id <= 16; ++id) {
    scene_.players.push_back({id, Vec3(400 + 12 * id, 32, 500), {200, 0, 0}});
    scene_.rockets.push_back({id, 1, Vec3(100, 60, 30 * id), {1, 0, 0}});
  }
  scene_.events = {{Exploded{}, {500, 32, 500}}, {Killed{1, 2}, {500, 32, 500}}};
  const auto fight = [&] {
    for (int frame = 0; frame < 10; ++frame) {
      for (client::SceneRocket& rocket : scene_.rockets) rocket.position.x += 23;
      renderer_->draw(scene_, {kSize, kTickSeconds});
    }
  };
  fight();
  const size_t before = allocations;
  ASSERT_GT(before, 0U);
  fight();
  EXPECT_EQ(allocations, before);
}

TEST(Projection, PlacesPointsAsFractionsFromTheTopLeft) {
  const client::Camera camera{{100, 100, 100}, {}, 90};
  const View view(camera, {200, 100});
  EXPECT_EQ(view.project({100, 100, 0}), glm::vec2(0.5F));
  EXPECT_LT(glm::distance(view.project({200, 150, 0}).value(), {0.75F, 0.25F}), 1e-5F);
  EXPECT_FALSE(view.project({100, 100, 200}));
  EXPECT_FALSE(view.project({100, 210, 0}));
}

}  // namespace
}  // namespace qek::render

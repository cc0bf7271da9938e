// qek-photo takes a picture of a map with the game's renderer, and needs no browser or display.

#include <cmath>
#include <cstdio>

#include "frontends/photo/canvas.hpp"
#include "server/store/files/files.hpp"
#include "server/store/files/map_files.hpp"

namespace qek::photo {
namespace {

constexpr const char* kUsage =
    "usage: qek-photo MAP OUT.png|OUT.jpg X Y Z YAW PITCH [FOV [WIDTH HEIGHT]]\n"
    "MAP is a shipped map's name or a file. X Y Z is the eye, and angles are in degrees.\n"
    "A player stands on each spawn point, for scale.";

constexpr size_t kRequiredNumbers = 5;
constexpr double kLargestNumber = 8192;

client::Scene scene_of(const Map& map, const client::Camera& camera) {
  client::Scene scene{.camera = camera};
  // From outside the world, the fog is as thin as it is behind the menu.
  const bool is_inside = glm::clamp(camera.eye, Vec3(0), Vec3(kWorldSize)) == camera.eye;
  if (is_inside) scene.camera.scale = map.rules.scale;
  scene.show_map(map);
  for (const SpawnPoint& spawn : map.spawns) {
    if (glm::distance(spawn.position, camera.eye) < 2 * kEyeHeight * map.rules.scale) continue;
    const auto id = static_cast<PlayerId>(scene.players.size() + 1);
    scene.players.push_back({.id = id, .position = spawn.position, .aim = {spawn.yaw, 0}});
  }
  return scene;
}

Result<> take_photo(const std::vector<std::string>& arguments) {
  std::array<double, 8> numbers{0, 0, 0, 0, 0, client::Camera{}.fov_degrees, 960, 540};
  if (arguments.size() < 2 + kRequiredNumbers || arguments.size() > 2 + numbers.size()) {
    return fail(kUsage);
  }
  for (size_t i = 2; i < arguments.size(); ++i) {
    const std::optional<double> number = parse_number(arguments[i]);
    if (!number || std::abs(*number) > kLargestNumber) {
      return fail(in_quotes(arguments[i]), " is not a number up to ", kLargestNumber);
    }
    numbers[i - 2] = *number;
  }
  const auto [x, y, z, yaw, pitch, fov, width, height] = numbers;
  const client::Camera camera{Vec3(x, y, z),
                              aim_from_radians(glm::radians(yaw), glm::radians(pitch)),
                              static_cast<float>(fov)};

  const auto loaded = store::load_map_or_shipped(arguments[0]);
  if (!loaded) return fail(loaded.error());
  const auto canvas = Canvas::open({static_cast<int>(width), static_cast<int>(height)});
  if (!canvas) return fail(canvas.error());
  render::Renderer renderer;
  const Picture picture = (*canvas)->shoot(renderer, scene_of(*loaded, camera));
  const std::string& output = arguments[1];
  return store::replace_file(output,
                             output.ends_with(".jpg") ? picture.to_jpeg() : picture.to_png());
}

}  // namespace
}  // namespace qek::photo

int main(int argc, char** argv) {
  const qek::Result<> outcome = qek::photo::take_photo({argv + 1, argv + argc});
  if (!outcome) std::fprintf(stderr, "qek-photo: %s\n", outcome.error().c_str());
  return outcome ? 0 : 2;
}

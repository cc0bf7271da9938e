#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

// How much of the picture is given up to hold the frame rate.
namespace qek::client {

enum class Quality : uint8_t { automatic, low, medium, high };
inline constexpr std::array<std::string_view, 4> kQualityNames{"auto", "low", "medium", "high"};

struct Detail {
  int resolution_percent = 100;  // of the screen's pixels, each way
  float effects = 1;             // the share of smoke and sparks that is drawn

  bool operator==(const Detail&) const = default;
};

// Of a setting. Automatic quality starts with full detail.
Detail detail_of(Quality setting);

// Chooses the detail for automatic quality, from the lengths of frames.
class QualityGovernor {
 public:
  void on_frame(double seconds);
  Detail detail(Quality setting) const;

 private:
  // Lowering the detail, step after step.
  struct Descent {
    int first_step = 0;
    double first_frame_seconds = 0;
  };

  static constexpr double kWantedFrameSeconds = 1.0 / 60;
  static constexpr int kLeastPatience = 5;

  void on_slow_spell(double frame_seconds);
  void on_quick_spell(double frame_seconds);

  int step_ = 0;                       // 0 is full detail
  double pace_ = kWantedFrameSeconds;  // the quickest that frames can be expected to come
  std::optional<Descent> descent_;
  int patience_ = kLeastPatience;  // quick spells before it tries more detail
  int quick_spells_ = 0;
  bool is_trying_more_ = false;

  // The spell of frames that is being measured.
  int frames_ = 0;
  double seconds_ = 0;
  double longest_ = 0;
};

}  // namespace qek::client

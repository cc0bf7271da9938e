#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace qek::net {

// How long something took, each time that it happened.
struct Durations {
  static constexpr std::array kBoundsSeconds{0.0001, 0.00025, 0.0005, 0.001, 0.0015, 0.002,
                                             0.004,  0.008,   0.016,  0.032, 0.064,  0.25};

  std::array<uint64_t, kBoundsSeconds.size()> counts_within{};
  uint64_t count = 0;
  double sum_seconds = 0;
  double max_seconds = 0;

  void add(double seconds);
  void add(const Durations& other);
};

// A page in Prometheus's text format.
class MetricsPage {
 public:
  void gauge(std::string_view name, std::string_view help, double value);
  void counter(std::string_view name, std::string_view help, double value);
  // Adds a gauge of the longest duration too, named with `_max`.
  void histogram(std::string_view name, std::string_view help, const Durations& durations);

  void begin_family(std::string_view name, std::string_view type, std::string_view help);
  void sample(std::string_view name_and_labels, double value);

  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

}  // namespace qek::net

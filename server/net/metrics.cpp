#include "server/net/metrics.hpp"

#include <algorithm>
#include <cstdio>

#include "schemas/text.hpp"

namespace qek::net {

void Durations::add(double seconds) {
  for (size_t i = 0; i < kBoundsSeconds.size(); ++i) {
    if (seconds <= kBoundsSeconds[i]) ++counts_within[i];
  }
  ++count;
  sum_seconds += seconds;
  max_seconds = std::max(max_seconds, seconds);
}

void Durations::add(const Durations& other) {
  for (size_t i = 0; i < kBoundsSeconds.size(); ++i) counts_within[i] += other.counts_within[i];
  count += other.count;
  sum_seconds += other.sum_seconds;
  max_seconds = std::max(max_seconds, other.max_seconds);
}

void MetricsPage::gauge(std::string_view name, std::string_view help, double value) {
  begin_family(name, "gauge", help);
  sample(name, value);
}

void MetricsPage::counter(std::string_view name, std::string_view help, double value) {
  begin_family(name, "counter", help);
  sample(name, value);
}

void MetricsPage::histogram(std::string_view name, std::string_view help,
                            const Durations& durations) {
  begin_family(name, "histogram", help);
  for (size_t i = 0; i < Durations::kBoundsSeconds.size(); ++i) {
    sample(concat(name, "_bucket{le=\"", Durations::kBoundsSeconds[i], "\"}"),
           durations.counts_within[i]);
  }
  sample(concat(name, "_bucket{le=\"+Inf\"}"), durations.count);
  sample(concat(name, "_sum"), durations.sum_seconds);
  sample(concat(name, "_count"), durations.count);
  gauge(concat(name, "_max"), "The longest of those.", durations.max_seconds);
}

void MetricsPage::begin_family(std::string_view name, std::string_view type,
                               std::string_view help) {
  text_ += concat("# HELP ", name, ' ', help, "\n# TYPE ", name, ' ', type, '\n');
}

void MetricsPage::sample(std::string_view name_and_labels, double value) {
  std::array<char, 32> number{};  // concat would round a large count to a float
  std::snprintf(number.data(), number.size(), "%.15g", value);
  text_ += concat(name_and_labels, ' ', number.data(), '\n');
}

}  // namespace qek::net

#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>

#include "replay/value.hpp"

// What the sites of sim/operations.hpp mean in the copy of the simulation that takes notes. It is
// included ahead of each of that copy's sources.
namespace qek::notes {

// A place in the source at which notes are taken.
struct Site {
  const char* name;
  const char* file;
  int line;
  const char* expressions;  // as written, with commas between them
};

// Collects the notes that its thread takes while it lives.
class Notebook {
 public:
  Notebook();
  ~Notebook();
  Notebook(const Notebook&) = delete;
  Notebook& operator=(const Notebook&) = delete;

  static Notebook* current();  // null if there is none

  void add(const Site& site, std::initializer_list<replay::Value> values);

  std::vector<replay::Value> notes;
  int depth = 0;  // how many operations are under way
};

// Out of line, to leave the code around a site as it was.
[[gnu::noinline]] void note(const Site& site, const auto&... values) {
  if (Notebook* notebook = Notebook::current()) {
    notebook->add(site, {replay::as_value("", values)...});
  }
}

// The notes that are taken while it lives are within the one before them.
struct Operation {
  Operation();
  ~Operation();
  Operation(const Operation&) = delete;
  Operation& operator=(const Operation&) = delete;
};

// Every site is listed as the program starts, whether or not it is ever reached. That tells a site
// which another build lacks from one which it did not come to.
std::vector<std::string_view>& site_names();
bool list_site(std::string_view name);

template <size_t kSize>
struct SiteName {
  explicit constexpr SiteName(const char (&name)[kSize]) {
    std::copy_n(name, kSize, letters.begin());
  }
  std::array<char, kSize> letters{};
};

template <SiteName kName>
inline const bool kIsListed = list_site(kName.letters.data());

}  // namespace qek::notes

#define QEK_NOTE(name, ...)                                                  \
  (static_cast<void>(::qek::notes::kIsListed<::qek::notes::SiteName{name}>), \
   ::qek::notes::note({name, __FILE__, __LINE__, #__VA_ARGS__}, __VA_ARGS__))

#define QEK_OPERATION(name, ...) \
  QEK_NOTE(name, __VA_ARGS__);   \
  const ::qek::notes::Operation noted_operation

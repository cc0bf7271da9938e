#include "frontends/cli/replay/noting/notes.hpp"

namespace qek::notes {
namespace {

thread_local Notebook* thread_notebook = nullptr;

}  // namespace

Notebook::Notebook() { thread_notebook = this; }
Notebook::~Notebook() { thread_notebook = nullptr; }
Notebook* Notebook::current() { return thread_notebook; }

void Notebook::add(const Site& site, std::initializer_list<replay::Value> values) {
  using replay::as_value;
  constexpr std::string_view kComma = ", ";
  std::vector<replay::Value> named(values);
  std::string_view rest = site.expressions;
  for (replay::Value& value : named) {
    value.name = rest.substr(0, rest.find(kComma));
    rest.remove_prefix(std::min(value.name.size() + kComma.size(), rest.size()));
  }
  notes.push_back(replay::object_value(
      "", {as_value("name", site.name), as_value("place", concat(site.file, ':', site.line)),
           as_value("depth", depth), replay::object_value("values", std::move(named))}));
}

Operation::Operation() {
  if (thread_notebook != nullptr) ++thread_notebook->depth;
}

Operation::~Operation() {
  if (thread_notebook != nullptr) --thread_notebook->depth;
}

std::vector<std::string_view>& site_names() {
  static std::vector<std::string_view> names;
  return names;
}

bool list_site(std::string_view name) {
  site_names().push_back(name);
  return true;
}

}  // namespace qek::notes

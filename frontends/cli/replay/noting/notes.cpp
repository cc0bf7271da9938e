#include "frontends/cli/replay/noting/notes.hpp"

namespace qek::notes {
namespace {

thread_local Notebook* thread_notebook = nullptr;

}  // namespace

Notebook::Notebook() { thread_notebook = this; }
Notebook::~Notebook() { thread_notebook = nullptr; }
Notebook* Notebook::current() { return thread_notebook; }

void Notebook::add(const Mark& mark, std::initializer_list<replay::Value> values) {
  using replay::as_value;
  constexpr std::string_view kComma = ", ";
  std::vector<replay::Value> named(values);
  std::string_view rest = mark.expressions;
  for (replay::Value& value : named) {
    value.name = rest.substr(0, rest.find(kComma));
    rest.remove_prefix(std::min(value.name.size() + kComma.size(), rest.size()));
  }
  notes.push_back(replay::object_value(
      "", {as_value("name", mark.name), as_value("place", concat(mark.file, ':', mark.line)),
           as_value("depth", depth), replay::object_value("values", std::move(named))}));
}

Operation::Operation() {
  if (thread_notebook != nullptr) ++thread_notebook->depth;
}

Operation::~Operation() {
  if (thread_notebook != nullptr) --thread_notebook->depth;
}

std::vector<std::string_view>& mark_names() {
  static std::vector<std::string_view> names;
  return names;
}

bool list_mark(std::string_view name) {
  mark_names().push_back(name);
  return true;
}

}  // namespace qek::notes

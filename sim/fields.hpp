#pragma once

// Each struct in the state, the inputs and the events names its fields once, in `list_fields`.
// Hashing, keyframes, traces and diffs all walk those lists.
//
// A field is a bool, an integer, an enum, a float, a Vec3, an IVec3, a std::string, a Node, Zones,
// another listed struct, a std::vector of fields, or a std::variant of listed structs. The state
// holds no variant, so hashing and keyframes do not take them.
namespace qek {

// A change of behaviour takes the next version, and keeps the old behaviour behind a test of
// State::sim_version. A field added then is listed with that version as a third argument.
inline constexpr int kFirstSimVersion = 1;
inline constexpr int kSimVersion = 2;

namespace detail {
struct IgnoreField {
  void operator()(const char* /*name*/, auto /*member*/, int /*since*/ = 0) const {}
};
}  // namespace detail

template <class T>
concept HasFields = requires {
  T::list_fields(detail::IgnoreField{});
};

// Calls `visit(name, pointer_to_member)` for each field of T that exists in `sim_version`.
template <HasFields T>
void for_each_field(int sim_version, auto&& visit) {
  T::list_fields([&](const char* name, auto member, int since = kFirstSimVersion) {
    if (since <= sim_version) visit(name, member);
  });
}

// Builds one visitor for std::visit out of several lambdas.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace qek

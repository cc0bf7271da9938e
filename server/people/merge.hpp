#pragma once

#include "server/people/person.hpp"

namespace qek::people {

// Two servers have each changed `before`. Gives `theirs` with our changes made to it, so that a
// visit that one of them notes never undoes a ban that the other has imposed.
Person merged(const Person& before, const Person& ours, Person theirs);

}  // namespace qek::people

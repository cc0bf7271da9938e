#pragma once

#include "schemas/wire/extended.hpp"

// Protocol 1's readers refuse a kind of event that they do not know, and a player who could not
// exist in simulation 1. These give them the nearest thing that they take.
namespace qek::wire {

Snapshot for_protocol1(Snapshot snapshot);
OwnState for_protocol1(OwnState own);
Notice for_protocol1(Notice notice);

}  // namespace qek::wire

#pragma once

// Sites for notes in the simulation, by which `qek replay verify --against` finds where two builds
// part. Here they compile to nothing. Only the second copy of the simulation, in
// frontends/cli/replay/noting, gives them a meaning.
//
// QEK_NOTE(name, values...) notes values that have just been worked out. QEK_OPERATION does the
// same for what a function or a block starts with, and the notes until its end are within it.
// Builds are compared by these names, so each is used once. No value may have a comma or an effect.
#ifndef QEK_NOTE
#define QEK_NOTE(...) static_cast<void>(0)
#define QEK_OPERATION(...) static_cast<void>(0)
#endif

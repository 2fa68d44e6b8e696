#pragma once

#include "engine/formats/take/take.hpp"

namespace marionette::sandbox::crowd {

/// Someone at the origin who waves, claps, cheers and the like. Each seed gives another person and another routine, the
/// same on every machine. It ends as it begins, so it can loop.
[[nodiscard]] formats::Take onlooker_take(unsigned seed);

} // namespace marionette::sandbox::crowd

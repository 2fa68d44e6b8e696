// All that the readers do in another process, because a library may crash or run away on a damaged file.
#pragma once

#include "engine/platform/isolation.hpp"

namespace marionette::formats {

extern const platform::IsolatedWork reading_with_assimp;
extern const platform::IsolatedWork decoding_draco;

} // namespace marionette::formats

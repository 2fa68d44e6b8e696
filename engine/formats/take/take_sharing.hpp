#pragma once

#include "engine/formats/take/take.hpp"

#include <memory>

namespace marionette::formats {

/// A function that only our simulator has, found through xrGetInstanceProcAddr. It gives the take that plays, or null,
/// so that the sandbox, which is of the same build, need not read the file again for its keys and performer.
using ShareTake = void (*)(std::shared_ptr<const Take>& take);
inline constexpr const char* share_take_name = "xrShareTakeMARIONETTE";

} // namespace marionette::formats

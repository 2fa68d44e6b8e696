#pragma once

#include "engine/core/picture.hpp"

#include <string>

namespace marionette {

/// The bytes of a PNG file, without alpha.
[[nodiscard]] std::string encode_png(const Picture& picture);

} // namespace marionette

#pragma once

#include "engine/core/picture.hpp"

#include <marionette/mesh.hpp>

#include <string>

namespace marionette {

/// The bytes of a PNG file, without alpha.
[[nodiscard]] std::string encode_png(const Picture& picture);

/// The same, with alpha.
[[nodiscard]] std::string encode_png(const Texture& texture);

} // namespace marionette

#pragma once

#include "engine/draw/picture.hpp"

#include <marionette/mesh.hpp>

#include <string>

namespace marionette::formats {

/// The bytes of a PNG file, without alpha.
[[nodiscard]] std::string encode_png(const Picture& picture);

/// The same, with alpha.
[[nodiscard]] std::string encode_png(const Texture& texture);

} // namespace marionette::formats

#pragma once

#include "engine/formats/io/field.hpp"

#include <array>
#include <cstddef>
#include <string_view>

/// What the reader and the writer of `.marionette` files agree on.
namespace marionette::formats::document_format {

inline constexpr int version = 1;
inline constexpr std::string_view name = "marionette";

inline constexpr double largest_number = Field::largest_number; ///< Meshes and tracks are kept as floats.
inline constexpr std::size_t max_key_values = 50'000'000;       ///< Keys times joints, over all clips.

// In the order of their enumerations.
inline constexpr std::array<std::string_view, 3> properties{"position", "orientation", "scale"};
inline constexpr std::array<std::string_view, 3> interpolations{"step", "linear", "cubic"};
inline constexpr std::array<std::string_view, 5> extrapolations{"constant", "linear", "cycle", "cycle_offset",
                                                                "bounce"};

inline constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

} // namespace marionette::formats::document_format

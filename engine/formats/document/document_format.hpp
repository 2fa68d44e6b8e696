#pragma once

#include "engine/formats/io/field.hpp"

#include <marionette/material.hpp>
#include <marionette/vrm.hpp>

#include <array>
#include <cstddef>
#include <string_view>

/// What the reader and the writer of `.marionette` files agree on.
namespace marionette::formats::document_format {

inline constexpr int version = 2;
inline constexpr int oldest_version = 1; ///< Later ones have only added fields.
inline constexpr std::string_view name = "marionette";

inline constexpr double largest_number = Field::largest_number; ///< Meshes and tracks are kept as floats.
inline constexpr std::size_t max_key_values = 50'000'000;       ///< Keys times joints, over all clips.

// In the order of their enumerations.
inline constexpr std::array<std::string_view, 3> properties{"position", "orientation", "scale"};
inline constexpr std::array<std::string_view, 3> interpolations{"step", "linear", "cubic"};
inline constexpr std::array<std::string_view, 5> extrapolations{"constant", "linear", "cycle", "cycle_offset",
                                                                "bounce"};
inline constexpr std::array<std::string_view, 3> wraps{"repeat", "clamp", "mirror"};
inline constexpr std::array<std::string_view, 2> filters{"linear", "nearest"};
inline constexpr std::array<std::string_view, 3> alpha_modes{"opaque", "mask", "blend"};
inline constexpr std::array<std::string_view, 3> outline_modes{"none", "world", "screen"};
inline constexpr std::array<std::string_view, 3> constraint_kinds{"roll", "aim", "rotation"};
inline constexpr std::array<std::string_view, 4> first_person_rules{"automatic", "both", "first_person_only",
                                                                    "third_person_only"};

template <typename Enum>
[[nodiscard]] std::span<const std::string_view> names_of(Enum /*any*/) {
    if constexpr (std::is_same_v<Enum, Wrap>) {
        return wraps;
    } else if constexpr (std::is_same_v<Enum, Filter>) {
        return filters;
    } else if constexpr (std::is_same_v<Enum, AlphaMode>) {
        return alpha_modes;
    } else if constexpr (std::is_same_v<Enum, OutlineMode>) {
        return outline_modes;
    } else {
        static_assert(std::is_same_v<Enum, ConstraintKind>);
        return constraint_kinds;
    }
}

/// Whether it is one of the six axis directions.
[[nodiscard]] inline bool is_axis(const Vec3& direction) {
    return glm::abs(direction) == Vec3{1, 0, 0} || glm::abs(direction) == Vec3{0, 1, 0} ||
           glm::abs(direction) == Vec3{0, 0, 1};
}

inline constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

} // namespace marionette::formats::document_format

#pragma once

#include "engine/simulator/calls.hpp"

namespace marionette::simulator {

inline constexpr std::uint32_t max_image_size = 8192; ///< Pixels, each way.
inline constexpr std::uint32_t max_layer_count = 16;
inline constexpr std::uint32_t view_count = 2;

/// The optics and the display.
struct Headset {
    std::uint32_t eye_width = 1440;
    std::uint32_t eye_height = 1440;
    double eye_distance = 0.064; ///< Metres.
    double refresh_rate = 90;    ///< Hertz. A take brings its own.

    [[nodiscard]] Rigid head_from_eye(std::size_t side) const;

    /// Wider outward than inward and down than up, as real lenses are, and shaped so that pixels are square.
    [[nodiscard]] XrFovf field_of_view(std::size_t side) const;
};

void check_system(XrSystemId system);
void check_view_configuration(XrViewConfigurationType type);

} // namespace marionette::simulator

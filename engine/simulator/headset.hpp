#pragma once

#include "engine/input/controller_poses.hpp"
#include "engine/simulator/calls.hpp"
#include "engine/simulator/protocol/simulator_setup.hpp"

namespace marionette::simulator {

inline constexpr std::uint32_t max_image_size = protocol::max_eye_size;
inline constexpr std::uint32_t max_layer_count = 16;
inline constexpr std::uint32_t max_sample_count = 4; // Vulkan and OpenGL both guarantee it.
inline constexpr std::uint32_t view_count = 2;

/// In degrees from an eye's own axis.
struct Lens {
    double outward = 0;
    double inward = 0;
    double up = 0;
    double down = 0;
    double cant = 0; ///< How far that axis is turned outward.
};

/// A simulated headset model: its optics, display and controllers.
struct Headset {
    std::string_view name = "Simulated headset";
    Extent eye_size{1440, 1440};
    double refresh_rate = 90; ///< Hertz. A take's own rate overrides it.
    /// If empty, the view has square pixels, and like a real headset's is wider outward than inward and down than up.
    std::optional<Lens> lens;
    /// Interaction profiles, from the most exact. Empty for whichever suits the program.
    std::vector<std::string_view> controllers;
    ControllerKind controller_kind = ControllerKind::generic;
    bool sees_hands = true;                                 ///< Bare ones. Any real controller gives joints of its own.
    std::vector<float> refresh_rates{72, 80, 90, 120, 144}; ///< That a program may ask for.

    /// None of the real ones does.
    [[nodiscard]] bool tracks_eyes() const { return !lens; }
    [[nodiscard]] Rigid head_from_eye(std::size_t side) const;
    [[nodiscard]] XrFovf field_of_view(std::size_t side) const;
};

/// In the order of `device_names`.
[[nodiscard]] Headset headset_preset(std::size_t index);

void check_system(XrSystemId system);
void check_view_configuration(XrViewConfigurationType type);

} // namespace marionette::simulator

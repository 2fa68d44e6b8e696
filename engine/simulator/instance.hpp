#pragma once

#include "engine/simulator/actions.hpp"
#include "engine/simulator/paths.hpp"
#include "engine/simulator/protocol/newer_openxr.hpp"
#include "engine/simulator/world.hpp"

#include <deque>
#include <variant>

namespace marionette::simulator {

inline constexpr std::string_view vulkan_extension = "XR_KHR_vulkan_enable";
inline constexpr std::string_view vulkan2_extension = "XR_KHR_vulkan_enable2";
inline constexpr std::string_view headless_extension = "XR_MND_headless";
inline constexpr std::string_view depth_extension = "XR_KHR_composition_layer_depth";
inline constexpr std::string_view hand_tracking_extension = "XR_EXT_hand_tracking";
inline constexpr std::string_view automation_extension = "XR_EXT_conformance_automation";

struct Session;

using Event = std::variant<XrEventDataSessionStateChanged, XrEventDataInteractionProfileChanged,
                           XrEventDataReferenceSpaceChangePending, XrEventDataInstanceLossPending,
                           XrEventDataUserPresenceChangedEXT>;

/// A loss is announced before one frame, and happens at its end.
enum class Loss : std::uint8_t { none, pending, done };

struct Instance : Object {
    Instance(std::vector<std::string> enabled_extensions, std::unique_ptr<World> its_world);
    ~Instance() override;

    void check_usable() const override;
    [[nodiscard]] bool has_extension(std::string_view name) const;

    std::vector<std::string> extensions;
    std::unique_ptr<World> world;
    Paths paths;
    std::vector<std::unique_ptr<ActionSet>> action_sets;
    SuggestedBindings suggested_bindings;
    bool graphics_requirements_read = false;
    std::deque<Event> events;
    Loss loss = Loss::none;
    std::unique_ptr<Session> session; ///< One at a time.
};

} // namespace marionette::simulator

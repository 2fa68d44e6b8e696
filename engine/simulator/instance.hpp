#pragma once

#include "engine/simulator/actions.hpp"
#include "engine/simulator/paths.hpp"
#include "engine/simulator/settings.hpp"

namespace marionette::simulator {

inline constexpr std::string_view vulkan_extension = "XR_KHR_vulkan_enable";
inline constexpr std::string_view vulkan2_extension = "XR_KHR_vulkan_enable2";
inline constexpr std::string_view headless_extension = "XR_MND_headless";

struct Session;

struct Instance : Object {
    Instance(std::vector<std::string> enabled_extensions, Settings chosen_settings);
    ~Instance() override;

    [[nodiscard]] bool has_extension(std::string_view name) const;

    std::vector<std::string> extensions;
    Settings settings;
    Paths paths;
    std::vector<std::unique_ptr<ActionSet>> action_sets;
    std::map<const Profile*, std::vector<Binding>> suggested_bindings;
    bool graphics_requirements_read = false;
    std::unique_ptr<Session> session; ///< One at a time.
};

} // namespace marionette::simulator

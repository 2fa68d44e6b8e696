#pragma once

#include "app/sandbox/rig/limbs.hpp"
#include "app/sandbox/scene.hpp"

#include <algorithm>

namespace marionette::sandbox {

/// Gives a scene the command `joints`, for the selected target's limb, with the keys A and D.
inline void add_joint_count_command(Scene& scene, std::function<void(int)> set) {
    // A file's limb may start outside the limits, and may then only move toward them.
    const auto least = [&scene] { return std::min(scene.joint_count(), fewest_joints); };
    const auto most = [&scene] { return std::max(scene.joint_count(), most_joints); };
    scene.commands.add(
        "joints", [=, set = std::move(set)](const CommandValue& value) { set(as_integer(value, least(), most())); },
        [&scene] { return static_cast<double>(scene.joint_count()); });
    for (const int change : {-1, 1}) {
        scene.commands.bind(change < 0 ? Key::a : Key::d, "joints", [=, &scene] {
            return static_cast<double>(std::clamp(scene.joint_count() + change, least(), most()));
        });
    }
}

/// For a scene in which limbs of any length reach for cubes.
[[nodiscard]] inline HelpSection limb_help() {
    return {"GRAB AN ORANGE CUBE",
            {key_help::move, key_help::solver, key_help::fewer, key_help::more, key_help::easing}};
}

} // namespace marionette::sandbox

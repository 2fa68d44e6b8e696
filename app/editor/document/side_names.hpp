#pragma once

#include <optional>
#include <string>
#include <string_view>

// Left and right in joints' names: LeftArm, arm_left, thigh.L, l_hip, lShldr, LHipJoint, handL and MMD's 左足.
namespace marionette::editor {

enum class Side { left, right };

struct SidedName {
    Side side = Side::left;
    std::string opposite; ///< The same name for the other side, in the same spelling.
};

/// Nothing for a name with no side, such as "upright" or "Leg".
[[nodiscard]] std::optional<SidedName> read_side(std::string_view name);

/// "rfemur" for "lfemur", and the reverse. A first letter alone is a side only if the rig has both names.
[[nodiscard]] std::optional<SidedName> read_initial_as_side(std::string_view name);

} // namespace marionette::editor

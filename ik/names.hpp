// The command line's names for SolverKind, Weighting and Skinning, in the order of each enumeration.
#pragma once

#include <array>
#include <string_view>

namespace marionette::ik {

inline constexpr std::array<std::string_view, 7> solver_names{
    "auto", "analytic", "ccd", "fabrik", "jacobian", "ccd-textbook", "fabrik-textbook"};
inline constexpr std::array<std::string_view, 3> weighting_names{"rigid", "distance", "smooth"};
inline constexpr std::array<std::string_view, 3> skinning_names{"rigid", "linear", "dual-quaternion"};

} // namespace marionette::ik

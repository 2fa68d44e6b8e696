// OpenXR's own names for its values. One that it does not know is given by its number.
#pragma once

#include "engine/simulator/calls.hpp"

namespace marionette::simulator {

[[nodiscard]] std::string name_of(XrResult result);
[[nodiscard]] std::string name_of(XrStructureType type);
[[nodiscard]] std::string name_of(XrFormFactor form);
[[nodiscard]] std::string name_of(XrViewConfigurationType type);
[[nodiscard]] std::string name_of(XrReferenceSpaceType type);
[[nodiscard]] std::string name_of(XrEnvironmentBlendMode mode);

} // namespace marionette::simulator

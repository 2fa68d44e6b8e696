#include "engine/simulator/enum_names.hpp"

#include "engine/simulator/protocol/newer_openxr.hpp"

#include <openxr/openxr_reflection.h>

#include <limits>

namespace marionette::simulator {
namespace {

struct EnumName {
    std::int32_t value;
    const char* name;
};

std::string find_name(std::int32_t value, std::initializer_list<EnumName> names, const char* unknown_prefix) {
    const auto* const known = std::ranges::find(names, value, &EnumName::value);
    const bool is_padding = value == std::numeric_limits<std::int32_t>::max(); // It makes each enum 32 bits wide.
    return known != names.end() && !is_padding ? known->name : unknown_prefix + std::to_string(value);
}

} // namespace

#define NAMED(name) {name, #name},
#define LISTED(name, value) {name, #name},

std::string name_of(XrResult result) {
    return find_name(result,
                     {NAMED(XR_ERROR_PERMISSION_INSUFFICIENT) NAMED(XR_ERROR_EXTENSION_DEPENDENCY_NOT_ENABLED)
                          XR_LIST_ENUM_XrResult(LISTED)},
                     XR_FAILED(result) ? "XR_UNKNOWN_FAILURE_" : "XR_UNKNOWN_SUCCESS_");
}

std::string name_of(XrStructureType type) {
    // clang-format off
    return find_name(type, {
        NAMED(XR_TYPE_SPACES_LOCATE_INFO)
        NAMED(XR_TYPE_SPACE_LOCATIONS)
        NAMED(XR_TYPE_SPACE_VELOCITIES)
        NAMED(XR_TYPE_INTERACTION_PROFILE_DPAD_BINDING_EXT)
        NAMED(XR_TYPE_HAND_TRACKING_DATA_SOURCE_INFO_EXT)
        NAMED(XR_TYPE_HAND_TRACKING_DATA_SOURCE_STATE_EXT)
        NAMED(XR_TYPE_EVENT_DATA_USER_PRESENCE_CHANGED_EXT)
        NAMED(XR_TYPE_SYSTEM_USER_PRESENCE_PROPERTIES_EXT)
        XR_LIST_ENUM_XrStructureType(LISTED)}, "XR_UNKNOWN_STRUCTURE_TYPE_");
    // clang-format on
}

std::string name_of(XrFormFactor form) {
    return find_name(form, {XR_LIST_ENUM_XrFormFactor(LISTED)}, "form factor ");
}

std::string name_of(XrViewConfigurationType type) {
    return find_name(type, {XR_LIST_ENUM_XrViewConfigurationType(LISTED)}, "view configuration ");
}

std::string name_of(XrReferenceSpaceType type) {
    return find_name(type, {XR_LIST_ENUM_XrReferenceSpaceType(LISTED)}, "reference space ");
}

std::string name_of(XrEnvironmentBlendMode mode) {
    return find_name(mode, {XR_LIST_ENUM_XrEnvironmentBlendMode(LISTED)}, "blend mode ");
}

} // namespace marionette::simulator

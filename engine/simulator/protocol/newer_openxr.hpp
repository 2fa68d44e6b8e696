// What both the sandbox and the simulator use of OpenXR, and Debian 12's headers (1.0.20) lack. The names and numbers
// are those of the Khronos registry.
#pragma once

#include <openxr/openxr.h>

// NOLINTBEGIN(readability-identifier-naming)

#ifndef XR_EXT_palm_pose
inline constexpr const char* XR_EXT_PALM_POSE_EXTENSION_NAME = "XR_EXT_palm_pose";
#endif

#ifndef XR_EXT_hand_interaction
inline constexpr const char* XR_EXT_HAND_INTERACTION_EXTENSION_NAME = "XR_EXT_hand_interaction";
#endif

#ifndef XR_EXT_local_floor
inline constexpr const char* XR_EXT_LOCAL_FLOOR_EXTENSION_NAME = "XR_EXT_local_floor";
inline constexpr auto XR_REFERENCE_SPACE_TYPE_LOCAL_FLOOR_EXT = static_cast<XrReferenceSpaceType>(1000426000);
#endif

#ifndef XR_EXT_user_presence
inline constexpr const char* XR_EXT_USER_PRESENCE_EXTENSION_NAME = "XR_EXT_user_presence";
inline constexpr auto XR_TYPE_EVENT_DATA_USER_PRESENCE_CHANGED_EXT = static_cast<XrStructureType>(1000470000);
inline constexpr auto XR_TYPE_SYSTEM_USER_PRESENCE_PROPERTIES_EXT = static_cast<XrStructureType>(1000470001);

struct XrEventDataUserPresenceChangedEXT {
    XrStructureType type;
    const void* next;
    XrSession session;
    XrBool32 isUserPresent;
};

struct XrSystemUserPresencePropertiesEXT {
    XrStructureType type;
    void* next;
    XrBool32 supportsUserPresence;
};
#endif

// NOLINTEND(readability-identifier-naming)

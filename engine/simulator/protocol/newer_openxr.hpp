// What the sandbox and the simulator use of OpenXR, and Debian 12's headers (1.0.20) lack. The names and numbers are
// those of the Khronos registry.
#pragma once

#include <openxr/openxr.h>

// NOLINTBEGIN(readability-identifier-naming)

#ifndef XR_VERSION_1_1
inline constexpr auto XR_ERROR_PERMISSION_INSUFFICIENT = static_cast<XrResult>(-1000710000);
inline constexpr auto XR_ERROR_EXTENSION_DEPENDENCY_NOT_ENABLED = static_cast<XrResult>(-1000710001);
inline constexpr auto XR_TYPE_SPACES_LOCATE_INFO = static_cast<XrStructureType>(1000471000);
inline constexpr auto XR_TYPE_SPACE_LOCATIONS = static_cast<XrStructureType>(1000471001);
inline constexpr auto XR_TYPE_SPACE_VELOCITIES = static_cast<XrStructureType>(1000471002);
inline constexpr const char* XR_KHR_LOCATE_SPACES_EXTENSION_NAME = "XR_KHR_locate_spaces";
inline constexpr const char* XR_KHR_MAINTENANCE1_EXTENSION_NAME = "XR_KHR_maintenance1";

struct XrSpacesLocateInfo {
    XrStructureType type;
    const void* next;
    XrSpace baseSpace;
    XrTime time;
    uint32_t spaceCount;
    const XrSpace* spaces;
};

struct XrSpaceLocationData {
    XrSpaceLocationFlags locationFlags;
    XrPosef pose;
};

struct XrSpaceLocations {
    XrStructureType type;
    void* next;
    uint32_t locationCount;
    XrSpaceLocationData* locations;
};

struct XrSpaceVelocityData {
    XrSpaceVelocityFlags velocityFlags;
    XrVector3f linearVelocity;
    XrVector3f angularVelocity;
};

struct XrSpaceVelocities {
    XrStructureType type;
    void* next;
    uint32_t velocityCount;
    XrSpaceVelocityData* velocities;
};

using PFN_xrLocateSpaces = XrResult(XRAPI_PTR*)(XrSession, const XrSpacesLocateInfo*, XrSpaceLocations*);
using PFN_xrLocateSpacesKHR = PFN_xrLocateSpaces;
#endif

#ifndef XR_EXT_dpad_binding
inline constexpr const char* XR_EXT_DPAD_BINDING_EXTENSION_NAME = "XR_EXT_dpad_binding";
inline constexpr auto XR_TYPE_INTERACTION_PROFILE_DPAD_BINDING_EXT = static_cast<XrStructureType>(1000078000);

struct XrInteractionProfileDpadBindingEXT {
    XrStructureType type;
    const void* next;
    XrPath binding;
    XrActionSet actionSet;
    float forceThreshold;
    float forceThresholdReleased;
    float centerRegion;
    float wedgeAngle;
    XrBool32 isSticky;
    const XrHapticBaseHeader* onHaptic;
    const XrHapticBaseHeader* offHaptic;
};
#endif

#ifndef XR_EXT_hand_tracking_data_source
inline constexpr const char* XR_EXT_HAND_TRACKING_DATA_SOURCE_EXTENSION_NAME = "XR_EXT_hand_tracking_data_source";
inline constexpr auto XR_TYPE_HAND_TRACKING_DATA_SOURCE_INFO_EXT = static_cast<XrStructureType>(1000428000);
inline constexpr auto XR_TYPE_HAND_TRACKING_DATA_SOURCE_STATE_EXT = static_cast<XrStructureType>(1000428001);

enum XrHandTrackingDataSourceEXT : int32_t {
    XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT = 1,
    XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT = 2
};

struct XrHandTrackingDataSourceInfoEXT {
    XrStructureType type;
    const void* next;
    uint32_t requestedDataSourceCount;
    XrHandTrackingDataSourceEXT* requestedDataSources;
};

struct XrHandTrackingDataSourceStateEXT {
    XrStructureType type;
    void* next;
    XrBool32 isActive;
    XrHandTrackingDataSourceEXT dataSource;
};
#endif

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

// Monado's own, which the registry only reserves. The layout is that of its revision 2.
inline constexpr const char* XR_MNDX_XDEV_SPACE_EXTENSION_NAME = "XR_MNDX_xdev_space";
inline constexpr auto XR_TYPE_SYSTEM_XDEV_SPACE_PROPERTIES_MNDX = static_cast<XrStructureType>(1000444001);
inline constexpr auto XR_TYPE_CREATE_XDEV_LIST_INFO_MNDX = static_cast<XrStructureType>(1000444002);
inline constexpr auto XR_TYPE_GET_XDEV_INFO_MNDX = static_cast<XrStructureType>(1000444003);
inline constexpr auto XR_TYPE_XDEV_PROPERTIES_MNDX = static_cast<XrStructureType>(1000444004);
inline constexpr auto XR_TYPE_CREATE_XDEV_SPACE_INFO_MNDX = static_cast<XrStructureType>(1000444005);

using XrXDevIdMNDX = uint64_t;
using XrXDevListMNDX = struct XrXDevListMNDX_T*;

struct XrSystemXDevSpacePropertiesMNDX {
    XrStructureType type;
    void* next;
    XrBool32 supportsXDevSpace;
};

struct XrCreateXDevListInfoMNDX {
    XrStructureType type;
    const void* next;
};

struct XrGetXDevInfoMNDX {
    XrStructureType type;
    const void* next;
    XrXDevIdMNDX id;
};

struct XrXDevPropertiesMNDX {
    XrStructureType type;
    void* next;
    char name[256];
    char serial[256];
    XrBool32 canCreateSpace;
};

struct XrCreateXDevSpaceInfoMNDX {
    XrStructureType type;
    const void* next;
    XrXDevListMNDX xdevList;
    XrXDevIdMNDX id;
    XrPosef offset;
};

using PFN_xrCreateXDevListMNDX = XrResult(XRAPI_PTR*)(XrSession, const XrCreateXDevListInfoMNDX*, XrXDevListMNDX*);
using PFN_xrGetXDevListGenerationNumberMNDX = XrResult(XRAPI_PTR*)(XrXDevListMNDX, uint64_t*);
using PFN_xrEnumerateXDevsMNDX = XrResult(XRAPI_PTR*)(XrXDevListMNDX, uint32_t, uint32_t*, XrXDevIdMNDX*);
using PFN_xrGetXDevPropertiesMNDX = XrResult(XRAPI_PTR*)(XrXDevListMNDX, const XrGetXDevInfoMNDX*,
                                                         XrXDevPropertiesMNDX*);
using PFN_xrCreateXDevSpaceMNDX = XrResult(XRAPI_PTR*)(XrSession, const XrCreateXDevSpaceInfoMNDX*, XrSpace*);
using PFN_xrDestroyXDevListMNDX = XrResult(XRAPI_PTR*)(XrXDevListMNDX);

// NOLINTEND(readability-identifier-naming)

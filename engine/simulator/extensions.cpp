#include "engine/simulator/extensions.hpp"

#include "engine/simulator/system_extensions.hpp"
#include "engine/simulator/world.hpp"

namespace marionette::simulator {

std::string unmet(const Needs& needs) {
    std::string text;
    for (const std::string_view name : needs) {
        text.append(text.empty() ? ", and has not enabled " : " or ").append(name == version_1_1 ? "OpenXR 1.1" : name);
    }
    return text;
}

std::vector<Extension> offered_extensions() {
    std::vector<Extension> all{// Graphics.
                               {vulkan_extension, 8},
                               {vulkan2_extension, 2},
                               {opengl_extension, 10},
                               {XR_MND_HEADLESS_EXTENSION_NAME, 2},
                               {XR_KHR_SWAPCHAIN_USAGE_INPUT_ATTACHMENT_BIT_EXTENSION_NAME, 3},
                               {XR_KHR_VISIBILITY_MASK_EXTENSION_NAME, 2},
                               {XR_FB_DISPLAY_REFRESH_RATE_EXTENSION_NAME, 1},
                               // Layers.
                               {XR_KHR_COMPOSITION_LAYER_DEPTH_EXTENSION_NAME, 5},
                               {XR_KHR_COMPOSITION_LAYER_CYLINDER_EXTENSION_NAME, 4},
                               {XR_KHR_COMPOSITION_LAYER_CUBE_EXTENSION_NAME, 8},
                               {XR_KHR_COMPOSITION_LAYER_EQUIRECT_EXTENSION_NAME, 3},
                               {XR_KHR_COMPOSITION_LAYER_EQUIRECT2_EXTENSION_NAME, 1},
                               {XR_KHR_COMPOSITION_LAYER_COLOR_SCALE_BIAS_EXTENSION_NAME, 5},
                               // Spaces.
                               {XR_EXT_LOCAL_FLOOR_EXTENSION_NAME, 1},
                               {XR_KHR_LOCATE_SPACES_EXTENSION_NAME, 1},
                               {XR_KHR_MAINTENANCE1_EXTENSION_NAME, 1},
                               // The user.
                               {XR_EXT_HAND_TRACKING_EXTENSION_NAME, 4},
                               {XR_EXT_HAND_TRACKING_DATA_SOURCE_EXTENSION_NAME, 1},
                               {XR_EXT_HAND_INTERACTION_EXTENSION_NAME, 2},
                               {XR_MSFT_HAND_INTERACTION_EXTENSION_NAME, 1},
                               {XR_EXT_PALM_POSE_EXTENSION_NAME, 3},
                               {XR_EXT_EYE_GAZE_INTERACTION_EXTENSION_NAME, 2},
                               {XR_EXT_USER_PRESENCE_EXTENSION_NAME, 1},
                               {XR_HTCX_VIVE_TRACKER_INTERACTION_EXTENSION_NAME, 3},
                               {XR_MNDX_XDEV_SPACE_EXTENSION_NAME, 2},
                               // Controllers.
                               {XR_EXT_CONFORMANCE_AUTOMATION_EXTENSION_NAME, 3},
                               {XR_KHR_BINDING_MODIFICATION_EXTENSION_NAME, 1},
                               {XR_EXT_DPAD_BINDING_EXTENSION_NAME, 1},
                               {"XR_KHR_generic_controller", 1},
                               {"XR_FB_touch_controller_pro", 1},
                               {"XR_FB_touch_controller_proximity", 1},
                               {"XR_META_touch_controller_plus", 1},
                               {"XR_BD_controller_interaction", 2},
                               {"XR_ML_ml2_controller_interaction", 1},
                               {"XR_HTC_vive_focus3_controller_interaction", 2},
                               {XR_HTC_VIVE_COSMOS_CONTROLLER_INTERACTION_EXTENSION_NAME, 1},
                               {XR_EXT_HP_MIXED_REALITY_CONTROLLER_EXTENSION_NAME, 1},
                               {XR_EXT_SAMSUNG_ODYSSEY_CONTROLLER_EXTENSION_NAME, 1}};
    std::ranges::copy(system_extensions(), std::back_inserter(all));
    std::erase_if(all, [](const Extension& extension) { return is_lacking(extension.name); });
    return all;
}

} // namespace marionette::simulator

#include "engine/simulator/headset.hpp"

#include "engine/simulator/enum_names.hpp"
#include "engine/simulator/instance.hpp"

#include <cmath>

namespace marionette::simulator {
namespace {

constexpr XrSystemId headset_id = 1;

const Headset& find_headset(XrInstance instance, XrSystemId system) {
    const Headset& headset = find<Instance>(instance).world->headset;
    check_system(system);
    return headset;
}

XrResult xrGetSystem(XrInstance instance, const XrSystemGetInfo* info, XrSystemId* system) {
    find<Instance>(instance);
    const XrFormFactor form = checked(info, XR_TYPE_SYSTEM_GET_INFO).formFactor;
    if (form != XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY) {
        refuse(XR_ERROR_FORM_FACTOR_UNSUPPORTED, name_of(form) + "; there is only a headset");
    }
    checked(system) = headset_id;
    return XR_SUCCESS;
}

XrResult xrGetSystemProperties(XrInstance instance, XrSystemId system, XrSystemProperties* output) {
    const Headset& headset = find_headset(instance, system);
    XrSystemProperties& properties = checked(output, XR_TYPE_SYSTEM_PROPERTIES);
    properties.systemId = system;
    properties.vendorId = 0;
    fill_field(properties.systemName, headset.name);
    properties.graphicsProperties = {max_image_size, max_image_size, max_layer_count};
    properties.trackingProperties = {.orientationTracking = XR_TRUE, .positionTracking = XR_TRUE};
    const auto answer = [&]<typename T>(XrBool32 T::*field, XrStructureType type, std::string_view extension,
                                        bool value) {
        if (T* part = find_in_chain<T>(properties.next, type);
            part && find<Instance>(instance).has_extension(extension)) {
            part->*field = value;
        }
    };
    answer(&XrSystemHandTrackingPropertiesEXT::supportsHandTracking, XR_TYPE_SYSTEM_HAND_TRACKING_PROPERTIES_EXT,
           XR_EXT_HAND_TRACKING_EXTENSION_NAME, true);
    answer(&XrSystemUserPresencePropertiesEXT::supportsUserPresence, XR_TYPE_SYSTEM_USER_PRESENCE_PROPERTIES_EXT,
           XR_EXT_USER_PRESENCE_EXTENSION_NAME, true);
    answer(&XrSystemXDevSpacePropertiesMNDX::supportsXDevSpace, XR_TYPE_SYSTEM_XDEV_SPACE_PROPERTIES_MNDX,
           XR_MNDX_XDEV_SPACE_EXTENSION_NAME, true);
    answer(&XrSystemEyeGazeInteractionPropertiesEXT::supportsEyeGazeInteraction,
           XR_TYPE_SYSTEM_EYE_GAZE_INTERACTION_PROPERTIES_EXT, XR_EXT_EYE_GAZE_INTERACTION_EXTENSION_NAME,
           headset.tracks_eyes());
    return XR_SUCCESS;
}

XrResult xrEnumerateViewConfigurations(XrInstance instance, XrSystemId system, std::uint32_t capacity,
                                       std::uint32_t* count, XrViewConfigurationType* types) {
    find_headset(instance, system);
    return write_array({XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO}, capacity, count, types);
}

XrResult xrGetViewConfigurationProperties(XrInstance instance, XrSystemId system, XrViewConfigurationType type,
                                          XrViewConfigurationProperties* output) {
    find_headset(instance, system);
    check_view_configuration(type);
    XrViewConfigurationProperties& properties = checked(output, XR_TYPE_VIEW_CONFIGURATION_PROPERTIES);
    properties.viewConfigurationType = type;
    properties.fovMutable = XR_TRUE;
    return XR_SUCCESS;
}

XrResult xrEnumerateViewConfigurationViews(XrInstance instance, XrSystemId system, XrViewConfigurationType type,
                                           std::uint32_t capacity, std::uint32_t* count,
                                           XrViewConfigurationView* views) {
    const Headset& headset = find_headset(instance, system);
    check_view_configuration(type);
    for (XrViewConfigurationView& view : output_array(view_count, capacity, count, views)) {
        require(view.type == XR_TYPE_VIEW_CONFIGURATION_VIEW);
        view.recommendedImageRectWidth = static_cast<std::uint32_t>(headset.eye_size.width);
        view.recommendedImageRectHeight = static_cast<std::uint32_t>(headset.eye_size.height);
        view.maxImageRectWidth = view.maxImageRectHeight = max_image_size;
        view.recommendedSwapchainSampleCount = 1;
        view.maxSwapchainSampleCount = max_sample_count;
    }
    return XR_SUCCESS;
}

XrResult xrEnumerateEnvironmentBlendModes(XrInstance instance, XrSystemId system, XrViewConfigurationType type,
                                          std::uint32_t capacity, std::uint32_t* count, XrEnvironmentBlendMode* modes) {
    find_headset(instance, system);
    check_view_configuration(type);
    return write_array({XR_ENVIRONMENT_BLEND_MODE_OPAQUE}, capacity, count, modes);
}

} // namespace

Headset headset_preset(std::size_t index) {
    constexpr std::string_view touch = "/interaction_profiles/oculus/touch_controller";
    const std::array<Headset, protocol::device_names.size()> presets{{
        {},
        {"Simulated Quest 2",
         {1832, 1920},
         90,
         Lens{52, 45, 48, 50},
         {"/interaction_profiles/meta/touch_controller_quest_2", touch},
         ControllerKind::touch,
         true,
         {72, 80, 90, 120}},
        {"Simulated Quest 3",
         {2064, 2208},
         90,
         Lens{54, 40, 44, 55},
         {"/interaction_profiles/meta/touch_plus_controller", "/interaction_profiles/meta/touch_controller_plus",
          touch},
         ControllerKind::touch,
         true,
         {72, 80, 90, 120}},
        {"Simulated Index",
         {1440, 1600},
         120,
         Lens{49, 51, 55, 55, 5},
         {"/interaction_profiles/valve/index_controller"},
         ControllerKind::index,
         false,
         {80, 90, 120, 144}},
        {"Simulated Vive",
         {1080, 1200},
         90,
         Lens{54, 51, 56, 56},
         {"/interaction_profiles/htc/vive_controller"},
         ControllerKind::vive,
         false,
         {90}},
    }};
    return presets.at(index);
}

Rigid Headset::head_from_eye(std::size_t side) const {
    constexpr double eye_distance = 0.064;
    const double outward = side == left ? -1 : 1;
    return {{outward * eye_distance / 2, 0, 0},
            glm::angleAxis(-outward * glm::radians(lens ? lens->cant : 0), Vec3{0, 1, 0})};
}

XrFovf Headset::field_of_view(std::size_t side) const {
    if (lens) {
        const glm::vec4 angles = glm::radians(glm::dvec4(lens->outward, lens->inward, lens->up, lens->down));
        return {-(side == left ? angles[0] : angles[1]), side == left ? angles[1] : angles[0], angles[2], -angles[3]};
    }
    constexpr double tangent_up = 0.72;
    constexpr double tangent_down = 0.98;
    constexpr double outward_fraction = 0.54;
    const double span = (tangent_up + tangent_down) * eye_size.aspect();
    const double left_fraction = side == left ? outward_fraction : 1 - outward_fraction;
    const auto angle = [](double tangent) { return static_cast<float>(std::atan(tangent)); };
    return {angle(-span * left_fraction), angle(span * (1 - left_fraction)), angle(tangent_up), angle(-tangent_down)};
}

void check_system(XrSystemId system) {
    require(system == headset_id, XR_ERROR_SYSTEM_INVALID);
}

void check_view_configuration(XrViewConfigurationType type) {
    if (type != XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO) {
        refuse(XR_ERROR_VIEW_CONFIGURATION_TYPE_UNSUPPORTED, name_of(type) + "; there is only stereo");
    }
}

Commands headset_commands() {
    return {SIMULATOR_COMMAND(xrGetSystem),
            SIMULATOR_COMMAND(xrGetSystemProperties),
            SIMULATOR_COMMAND(xrEnumerateViewConfigurations),
            SIMULATOR_COMMAND(xrGetViewConfigurationProperties),
            SIMULATOR_COMMAND(xrEnumerateViewConfigurationViews),
            SIMULATOR_COMMAND(xrEnumerateEnvironmentBlendModes)};
}

} // namespace marionette::simulator

// What the simulator offers beyond poses and buttons.

#include "engine/formats/io/text_file.hpp"
#include "tests/engine/simulator/client.hpp"

#include <future>

namespace marionette {
using namespace formats;
using namespace protocol;
namespace {

constexpr const char* headless = XR_MND_HEADLESS_EXTENSION_NAME;
constexpr const char* simple_profile = "/interaction_profiles/khr/simple_controller";

Vec3 to_vec3(const XrVector3f& vector) {
    return {vector.x, vector.y, vector.z};
}

XrResult vibrate(const Client& client, XrAction action, XrPath hand) {
    const XrHapticActionInfo info{XR_TYPE_HAPTIC_ACTION_INFO, nullptr, action, hand};
    const XrHapticVibration pulse{XR_TYPE_HAPTIC_VIBRATION, nullptr, 20'000'000, 160, 0.5F};
    return xrApplyHapticFeedback(client.session, &info, reinterpret_cast<const XrHapticBaseHeader*>(&pulse));
}

} // namespace

TEST_CASE("a velocity is in the base space's axes, and includes an offset's lever arm") {
    // The head rises at 1 m/s and turns left at 90 degrees a second.
    Client client({.take = R"({"t": 0, "head": {"position": [0, 1, 0], "orientation": [0, 0, 0, 1]}}
                              {"t": 1, "head": {"position": [0, 2, 0], "orientation": [0, 1, 0, 1]}})"});
    client.start();
    ok(client.run_frame());
    XrSpaceVelocity velocity{XR_TYPE_SPACE_VELOCITY};
    XrSpaceLocation location{XR_TYPE_SPACE_LOCATION, &velocity};
    ok(xrLocateSpace(client.reference_space(XR_REFERENCE_SPACE_TYPE_VIEW, {{0, 0, 0, 1}, {0, 0, -2}}),
                     client.reference_space(XR_REFERENCE_SPACE_TYPE_STAGE, {{1, 0, 0, 0}, {0, 0, 0}}),
                     client.display_time, &location));
    const double pi = glm::pi<double>();
    CHECK(velocity.velocityFlags == (XR_SPACE_VELOCITY_LINEAR_VALID_BIT | XR_SPACE_VELOCITY_ANGULAR_VALID_BIT));
    CHECK_THAT(glm::distance(to_vec3(velocity.linearVelocity), {-pi, -1, 0}), WithinAbs(0, 1e-3));
    CHECK_THAT(glm::distance(to_vec3(velocity.angularVelocity), {0, -pi / 2, 0}), WithinAbs(0, 1e-3));
}

TEST_CASE("a bare hand has joints that point at the next, and pinches; one that holds a controller has none") {
    Client client({.take = R"({"t": 0, "left": {"position": [0, 1, 0], "bare": true, "trigger": 1}}
                              {"t": 1, "left": {"position": [3, 1, 0]}})",
                   .extensions = {headless, XR_EXT_HAND_TRACKING_EXTENSION_NAME}});
    client.start();
    ok(client.run_frame());
    std::array<XrHandJointLocationEXT, XR_HAND_JOINT_COUNT_EXT> joints{};
    std::array<XrHandJointVelocityEXT, XR_HAND_JOINT_COUNT_EXT> speeds{};
    const auto is_seen = [&](XrHandEXT hand) {
        const XrHandTrackerCreateInfoEXT info{XR_TYPE_HAND_TRACKER_CREATE_INFO_EXT, nullptr, hand};
        XrHandTrackerEXT tracker = XR_NULL_HANDLE;
        ok(client.function<PFN_xrCreateHandTrackerEXT>("xrCreateHandTrackerEXT")(client.session, &info, &tracker));
        const XrHandJointsLocateInfoEXT where{XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT, nullptr,
                                              client.reference_space(XR_REFERENCE_SPACE_TYPE_STAGE),
                                              client.display_time};
        // Debian 13's validation layer reads these outputs, and refuses flags of zero.
        speeds.fill({.velocityFlags = XR_SPACE_VELOCITY_ANGULAR_VALID_BIT});
        XrHandJointVelocitiesEXT velocities{XR_TYPE_HAND_JOINT_VELOCITIES_EXT, nullptr, speeds.size(), speeds.data()};
        XrHandJointLocationsEXT locations{XR_TYPE_HAND_JOINT_LOCATIONS_EXT, &velocities, XR_FALSE, joints.size(),
                                          joints.data()};
        ok(client.function<PFN_xrLocateHandJointsEXT>("xrLocateHandJointsEXT")(tracker, &where, &locations));
        ok(client.function<PFN_xrDestroyHandTrackerEXT>("xrDestroyHandTrackerEXT")(tracker));
        return locations.isActive == XR_TRUE;
    };
    CHECK((!is_seen(XR_HAND_RIGHT_EXT) && joints[0].locationFlags == 0));
    REQUIRE(is_seen(XR_HAND_LEFT_EXT));
    const auto at = [&](std::size_t joint) { return to_vec3(joints[joint].pose.position); };
    const auto axis = [&](std::size_t joint, const Vec3& which) {
        const XrQuaternionf& turn = joints[joint].pose.orientation;
        return Quat(turn.w, turn.x, turn.y, turn.z) * which;
    };
    for (std::size_t joint = XR_HAND_JOINT_THUMB_METACARPAL_EXT; joint < XR_HAND_JOINT_LITTLE_TIP_EXT; ++joint) {
        if (joint % 5 != 0) { // Not a tip.
            CHECK_THAT(glm::dot(axis(joint, {0, 0, -1}), glm::normalize(at(joint + 1) - at(joint))),
                       WithinAbs(1, 1e-4));
        }
    }
    // A grip's +X leaves the left palm, and its -Z runs from the little finger to the thumb.
    CHECK_THAT(axis(XR_HAND_JOINT_PALM_EXT, {0, 1, 0}).x, WithinAbs(-1, 1e-6));
    CHECK(at(XR_HAND_JOINT_INDEX_PROXIMAL_EXT).z < at(XR_HAND_JOINT_LITTLE_PROXIMAL_EXT).z - 0.04);
    CHECK(glm::distance(at(XR_HAND_JOINT_THUMB_TIP_EXT), at(XR_HAND_JOINT_INDEX_TIP_EXT)) < 0.015);
    CHECK_THAT(speeds[XR_HAND_JOINT_WRIST_EXT].linearVelocity.x, WithinAbs(3, 1e-4));
}

TEST_CASE("conformance automation switches devices, and sets their inputs") {
    Client client({.extensions = {headless, XR_EXT_CONFORMANCE_AUTOMATION_EXTENSION_NAME}});
    XrAction select = client.add_action(XR_ACTION_TYPE_FLOAT_INPUT);
    XrAction tilt = client.add_action(XR_ACTION_TYPE_FLOAT_INPUT);
    XrAction grip = client.add_action(XR_ACTION_TYPE_POSE_INPUT);
    ok(client.suggest(touch_profile, {{tilt, "left/input/thumbstick/y"}}));
    ok(client.suggest(simple_profile, {{select, "left/input/select"}, {grip, "left/input/grip/pose"}}));
    client.start();
    const XrPath hand = client.path("/user/hand/left");
    const auto part = [&](const std::string& name) { return client.path("/user/hand/left/input/" + name); };
    const auto set_active = [&](XrBool32 active) {
        ok(client.function<PFN_xrSetInputDeviceActiveEXT>("xrSetInputDeviceActiveEXT")(
            client.session, client.path(simple_profile), hand, active));
        ok(client.run_frame());
    };
    ok(client.function<PFN_xrSetInputDeviceStateVector2fEXT>("xrSetInputDeviceStateVector2fEXT")(
        client.session, hand, part("thumbstick"), {0.5F, -0.25F}));
    ok(client.run_frame());
    CHECK(level_of(client, tilt).currentState == -0.25F);
    ok(client.function<PFN_xrSetInputDeviceStateFloatEXT>("xrSetInputDeviceStateFloatEXT")(
        client.session, hand, part("thumbstick/y"), 0.75F));
    ok(client.run_frame());
    CHECK(level_of(client, tilt).currentState == 0.75F);

    ok(client.function<PFN_xrSetInputDeviceStateBoolEXT>("xrSetInputDeviceStateBoolEXT")(
        client.session, hand, part("select/click"), XR_TRUE));
    ok(client.function<PFN_xrSetInputDeviceLocationEXT>("xrSetInputDeviceLocationEXT")(
        client.session, hand, part("grip/pose"), client.reference_space(XR_REFERENCE_SPACE_TYPE_LOCAL),
        {{0, 0, 0, 1}, {1, 0, 0}}));
    set_active(XR_TRUE);
    CHECK((level_of(client, select).currentState == 1 && level_of(client, tilt).isActive == XR_FALSE));
    check_position(
        locate(client.action_space(grip), client.reference_space(XR_REFERENCE_SPACE_TYPE_STAGE), client.display_time)
            .pose,
        {1, 1.6, 0});
    set_active(XR_FALSE);
    CHECK(level_of(client, select).isActive == XR_FALSE);
}

TEST_CASE("a debug messenger hears what is submitted") {
    const Client client({.extensions = {headless, XR_EXT_DEBUG_UTILS_EXTENSION_NAME}, .validated = false});
    std::string heard;
    constexpr XrDebugUtilsMessageSeverityFlagsEXT severity = XR_DEBUG_UTILS_MESSAGE_SEVERITY_INFO_BIT_EXT;
    constexpr XrDebugUtilsMessageTypeFlagsEXT type = XR_DEBUG_UTILS_MESSAGE_TYPE_CONFORMANCE_BIT_EXT;
    const auto hear = [](XrFlags64, XrFlags64, const XrDebugUtilsMessengerCallbackDataEXT* data,
                         void* text) -> XrBool32 {
        *static_cast<std::string*>(text) += data->message;
        return XR_FALSE;
    };
    const XrDebugUtilsMessengerCreateInfoEXT info{
        XR_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT, nullptr, severity, type, hear, &heard};
    XrDebugUtilsMessengerEXT messenger = XR_NULL_HANDLE;
    ok(client.function<PFN_xrCreateDebugUtilsMessengerEXT>("xrCreateDebugUtilsMessengerEXT")(client.instance, &info,
                                                                                             &messenger));
    const XrDebugUtilsMessengerCallbackDataEXT message{XR_TYPE_DEBUG_UTILS_MESSENGER_CALLBACK_DATA_EXT, nullptr, "id",
                                                       "test", "hello"};
    ok(client.function<PFN_xrSubmitDebugUtilsMessageEXT>("xrSubmitDebugUtilsMessageEXT")(client.instance, severity,
                                                                                         type, &message));
    ok(client.function<PFN_xrDestroyDebugUtilsMessengerEXT>("xrDestroyDebugUtilsMessengerEXT")(messenger));
    CHECK(heard == "hello");
}

TEST_CASE("every interaction profile of OpenXR 1.0 takes its own paths, and not another's") {
    using Case = std::pair<const char*, const char*>;
    const Case known =
        GENERATE(values<Case>({{"google/daydream_controller", "/user/hand/left/input/trackpad/touch"},
                               {"oculus/go_controller", "/user/hand/right/input/back/click"},
                               {"htc/vive_pro", "/user/head/input/mute_mic/click"},
                               {"microsoft/xbox_controller", "/user/gamepad/output/haptic_left_trigger"},
                               {"microsoft/xbox_controller", "/user/gamepad/input/thumbstick_right/y"}}));
    Client client({.validated = false});
    const XrActionSuggestedBinding binding{client.add_action(XR_ACTION_TYPE_BOOLEAN_INPUT), client.path(known.second)};
    XrInteractionProfileSuggestedBinding info{XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING, nullptr,
                                              client.path(std::string("/interaction_profiles/") + known.first), 1,
                                              &binding};
    ok(xrSuggestInteractionProfileBindings(client.instance, &info));
    info.interactionProfile = client.path(simple_profile);
    CHECK(xrSuggestInteractionProfileBindings(client.instance, &info) == XR_ERROR_PATH_UNSUPPORTED);
}

TEST_CASE("a device brings its panels, its rate and its controllers") {
    Client client({.variables = {{simulator_variable::device, "index"}}});
    XrAction trigger = client.add_action(XR_ACTION_TYPE_FLOAT_INPUT);
    ok(client.suggest(touch_profile, {{trigger, "left/input/trigger"}}));
    ok(client.suggest("/interaction_profiles/valve/index_controller", {{trigger, "left/input/trigger"}}));
    client.start();
    ok(client.run_frame());
    XrInteractionProfileState state{XR_TYPE_INTERACTION_PROFILE_STATE};
    ok(xrGetCurrentInteractionProfile(client.session, client.path("/user/hand/left"), &state));
    CHECK(state.interactionProfile == client.path("/interaction_profiles/valve/index_controller"));
    CHECK_THAT(1e9 / static_cast<double>(client.wait_frame().predictedDisplayPeriod), WithinAbs(120, 1e-4));
    std::array<XrViewConfigurationView, 2> eyes{{{XR_TYPE_VIEW_CONFIGURATION_VIEW}, {XR_TYPE_VIEW_CONFIGURATION_VIEW}}};
    std::uint32_t count = 0;
    ok(xrEnumerateViewConfigurationViews(client.instance, client.system, XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO, 2,
                                         &count, eyes.data()));
    CHECK((eyes[left].recommendedImageRectWidth == 1440 && eyes[left].recommendedImageRectHeight == 1600));
}

TEST_CASE("the log has each pulse that reaches a hand, and each refused call") {
    const ScratchFile file("");
    Client client({.variables = {{simulator_variable::log, file.path().string()}}, .validated = false});
    XrAction motor = client.add_action(XR_ACTION_TYPE_VIBRATION_OUTPUT);
    ok(client.suggest(touch_profile, {{motor, "left/output/haptic"}, {motor, "right/output/haptic"}}));
    ok(client.create_session());
    ok(client.attach());
    ok(vibrate(client, motor, XR_NULL_PATH)); // Too early to be felt.
    ok(client.begin_session());
    ok(client.run_frame());
    ok(vibrate(client, motor, client.path("/user/hand/right")));
    CHECK(xrBeginFrame(client.session, nullptr) == XR_ERROR_CALL_ORDER_INVALID);
    CHECK_THAT(read_text_file(file.path()).or_throw(), mentions(R"("state": "focused"}
{"t": 0, "type": "haptic", "hand": "right", "action": "1", "amplitude": 0.5, "seconds": 0.02, "frequency": 160}
{"t": 0, "type": "error", "command": "xrBeginFrame", "result": "XR_ERROR_CALL_ORDER_INVALID"}
)") && !mentions(R"("left")"));
}

TEST_CASE("threads make, locate and destroy spaces while frames run") {
    Client client({.validated = false});
    XrAction grip = client.start_with_action(XR_ACTION_TYPE_POSE_INPUT, "right/input/grip/pose");
    ok(client.run_frame());
    XrSpace stage = client.reference_space(XR_REFERENCE_SPACE_TYPE_STAGE);
    const auto count_located = [&, time = client.display_time] {
        const XrActionSpaceCreateInfo info{XR_TYPE_ACTION_SPACE_CREATE_INFO, nullptr, grip, XR_NULL_PATH,
                                           identity_pose};
        int located = 0;
        for (int turn = 0; turn < 500; ++turn) {
            XrSpace space = XR_NULL_HANDLE;
            XrSpaceLocation location{XR_TYPE_SPACE_LOCATION};
            xrCreateActionSpace(client.session, &info, &space);
            xrLocateSpace(space, stage, time, &location);
            located += location.locationFlags != 0 && xrDestroySpace(space) == XR_SUCCESS ? 1 : 0;
        }
        return located;
    };
    std::array others{std::async(std::launch::async, count_located), std::async(std::launch::async, count_located)};
    for (int frame = 0; frame < 500; ++frame) {
        ok(client.run_frame());
    }
    CHECK(others[0].get() + others[1].get() == 1000);
}

} // namespace marionette

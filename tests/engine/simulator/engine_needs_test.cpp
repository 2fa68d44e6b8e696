// Extensions that game engines ask for at start-up.

#include "tests/engine/simulator/client.hpp"

namespace marionette {
using namespace protocol;
namespace {

constexpr const char* headless = XR_MND_HEADLESS_EXTENSION_NAME;

XrSpace stage_of(const Client& client) {
    return client.reference_space(XR_REFERENCE_SPACE_TYPE_STAGE);
}

} // namespace

TEST_CASE("a space with no subaction path stays with its first hand, even while that sleeps") {
    Client client({.take = R"({"rate": 1}
                              {"t": 0, "left": {"position": [-1, 1, 0], "asleep": true}, "right": {"position": [1, 1, 0]}}
                              {"t": 1, "left": {"asleep": false}}
                              {"t": 2, "right": {"asleep": true}}
                              {"t": 3, "right": {"asleep": false}}
                              {"t": 9})"});
    XrAction grip = client.add_action(XR_ACTION_TYPE_POSE_INPUT);
    ok(client.suggest(touch_profile, {{grip, "left/input/grip/pose"}, {grip, "right/input/grip/pose"}}));
    client.start();
    XrSpace space = client.action_space(grip);
    for (const bool is_awake : {true, true, false, true}) {
        ok(client.run_frame());
        const XrSpaceLocation found = locate(space, stage_of(client), client.display_time);
        CHECK((found.locationFlags != 0) == is_awake);
        check_position(found.pose, is_awake ? Vec3{1, 1, 0} : Vec3(0));
    }
}

TEST_CASE("the gaze is straight ahead, or at the take's point; a real device has none") {
    const std::string device = GENERATE("generic", "quest3");
    Client client({R"({"rate": 1}
                      {"t": 0, "head": {"position": [0, 1.5, 0], "orientation": [0, 1, 0, 1]}}
                      {"t": 1, "head": {"gaze": [-3, 5.5, 0]}}
                      {"t": 9})",
                   {{simulator_variable::device, device}},
                   {headless, XR_EXT_EYE_GAZE_INTERACTION_EXTENSION_NAME}});
    XrSystemEyeGazeInteractionPropertiesEXT eyes{XR_TYPE_SYSTEM_EYE_GAZE_INTERACTION_PROPERTIES_EXT};
    XrSystemProperties properties{XR_TYPE_SYSTEM_PROPERTIES, &eyes};
    ok(xrGetSystemProperties(client.instance, client.system, &properties));
    const bool has_gaze = device == "generic";
    CHECK((eyes.supportsEyeGazeInteraction == XR_TRUE) == has_gaze);
    XrAction gaze = client.add_action(XR_ACTION_TYPE_POSE_INPUT, false);
    ok(client.suggest("/interaction_profiles/ext/eye_gaze_interaction",
                      {{gaze, "/user/eyes_ext/input/gaze_ext/pose"}}));
    client.start();
    const XrActionSpaceCreateInfo five_metres_on{
        XR_TYPE_ACTION_SPACE_CREATE_INFO, nullptr, gaze, XR_NULL_PATH, {{0, 0, 0, 1}, {0, 0, -5}}};
    XrSpace seen = XR_NULL_HANDLE;
    ok(xrCreateActionSpace(client.session, &five_metres_on, &seen));
    for (const Vec3& point : {Vec3{-5, 1.5, 0}, Vec3{-3, 5.5, 0}}) {
        ok(client.run_frame());
        check_position(locate(seen, stage_of(client), client.display_time).pose, has_gaze ? point : Vec3(0));
    }
}

TEST_CASE("a program may change the refresh rate, unless the take has its own") {
    const bool is_fixed = GENERATE(false, true);
    Client client({.take = std::string(is_fixed ? R"({"rate": 90})" : "") + "\n" + R"({"t": 100})",
                   .extensions = {headless, XR_FB_DISPLAY_REFRESH_RATE_EXTENSION_NAME}});
    client.start();
    const auto request = client.function<PFN_xrRequestDisplayRefreshRateFB>("xrRequestDisplayRefreshRateFB");
    CHECK(request(client.session, 61) == XR_ERROR_DISPLAY_REFRESH_RATE_UNSUPPORTED_FB);
    ok(client.run_frame());
    ok(request(client.session, 80));
    ok(client.run_frame());
    const XrTime before = client.display_time;
    ok(client.run_frame());
    const float expected = is_fixed ? 90 : 80;
    CHECK_THAT(1e9 / static_cast<double>(client.display_time - before), WithinAbs(expected, 1e-4));
    float rate = 0;
    ok(client.function<PFN_xrGetDisplayRefreshRateFB>("xrGetDisplayRefreshRateFB")(client.session, &rate));
    CHECK(rate == expected);
    client.poll();
    const auto changes =
        client.events_of<XrEventDataDisplayRefreshRateChangedFB>(XR_TYPE_EVENT_DATA_DISPLAY_REFRESH_RATE_CHANGED_FB);
    REQUIRE(changes.size() == (is_fixed ? 0 : 1));
    CHECK((is_fixed || (changes[0].fromDisplayRefreshRate == 90 && changes[0].toDisplayRefreshRate == 80)));
}

TEST_CASE("a tracker is announced once, when the take first names it, and every role can be bound") {
    Client client({.take = R"({"rate": 1}
                              {"t": 1, "waist": {"position": [0, 1, 0]}}
                              {"t": 9})",
                   .extensions = {headless, XR_HTCX_VIVE_TRACKER_INTERACTION_EXTENSION_NAME}});
    ok(client.suggest("/interaction_profiles/htc/vive_tracker_htcx",
                      {{client.add_action(XR_ACTION_TYPE_POSE_INPUT, false),
                        "/user/vive_tracker_htcx/role/right_ankle/input/grip/pose"}}));
    client.start();
    for (const std::size_t count : {0U, 1U, 1U}) {
        ok(client.run_frame());
        client.poll();
        const auto events =
            client.events_of<XrEventDataViveTrackerConnectedHTCX>(XR_TYPE_EVENT_DATA_VIVE_TRACKER_CONNECTED_HTCX);
        REQUIRE(events.size() == count);
        CHECK((events.empty() || events[0].paths->rolePath == client.path("/user/vive_tracker_htcx/role/waist")));
    }
}

TEST_CASE("a hand tracker gives only the kinds of joints that the program accepts") {
    Client client({R"({"t": 0, "left": {"bare": true}})",
                   {{simulator_variable::device, "quest3"}},
                   {headless, XR_EXT_HAND_TRACKING_EXTENSION_NAME, XR_EXT_HAND_TRACKING_DATA_SOURCE_EXTENSION_NAME},
                   has_recent_validation()});
    client.start();
    const auto is_active = [&](XrHandEXT hand, XrHandTrackingDataSourceEXT source) {
        const XrHandTrackingDataSourceInfoEXT accepted{XR_TYPE_HAND_TRACKING_DATA_SOURCE_INFO_EXT, nullptr, 1, &source};
        const XrHandTrackerCreateInfoEXT info{XR_TYPE_HAND_TRACKER_CREATE_INFO_EXT, &accepted, hand};
        XrHandTrackerEXT tracker = XR_NULL_HANDLE;
        ok(client.function<PFN_xrCreateHandTrackerEXT>("xrCreateHandTrackerEXT")(client.session, &info, &tracker));
        std::array<XrHandJointLocationEXT, XR_HAND_JOINT_COUNT_EXT> joints{};
        XrHandTrackingDataSourceStateEXT state{XR_TYPE_HAND_TRACKING_DATA_SOURCE_STATE_EXT, nullptr, XR_FALSE,
                                               XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT};
        XrHandJointLocationsEXT locations{XR_TYPE_HAND_JOINT_LOCATIONS_EXT, &state, XR_FALSE, joints.size(),
                                          joints.data()};
        const XrHandJointsLocateInfoEXT where{XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT, nullptr, stage_of(client), 1};
        ok(client.function<PFN_xrLocateHandJointsEXT>("xrLocateHandJointsEXT")(tracker, &where, &locations));
        return locations.isActive == XR_TRUE && state.isActive == XR_TRUE && state.dataSource == source;
    };
    CHECK(is_active(XR_HAND_LEFT_EXT, XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT));
    CHECK(is_active(XR_HAND_RIGHT_EXT, XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT));
    CHECK(!is_active(XR_HAND_LEFT_EXT, XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT));
    CHECK(!is_active(XR_HAND_RIGHT_EXT, XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT));
}

} // namespace marionette

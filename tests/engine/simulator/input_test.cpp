#include "tests/engine/simulator/client.hpp"

#include <sstream>

namespace marionette {
using namespace protocol;
namespace {

constexpr const char* simple_profile = "/interaction_profiles/khr/simple_controller";
constexpr const char* index_profile = "/interaction_profiles/valve/index_controller";
constexpr const char* vive_profile = "/interaction_profiles/htc/vive_controller";
constexpr const char* wmr_profile = "/interaction_profiles/microsoft/motion_controller";

XrActionStateGetInfo request(const Client& client, XrAction action, const char* user_path) {
    return {XR_TYPE_ACTION_STATE_GET_INFO, nullptr, action,
            user_path != nullptr ? client.path(user_path) : XR_NULL_PATH};
}

XrActionStateFloat read_float(const Client& client, XrAction action, const char* user_path = nullptr) {
    const XrActionStateGetInfo info = request(client, action, user_path);
    XrActionStateFloat state{XR_TYPE_ACTION_STATE_FLOAT};
    ok(xrGetActionStateFloat(client.session, &info, &state));
    return state;
}

bool read_boolean(const Client& client, XrAction action, const char* user_path) {
    const XrActionStateGetInfo info = request(client, action, user_path);
    XrActionStateBoolean state{XR_TYPE_ACTION_STATE_BOOLEAN};
    ok(xrGetActionStateBoolean(client.session, &info, &state));
    return state.currentState == XR_TRUE;
}

XrPath current_profile(const Client& client) {
    XrInteractionProfileState state{XR_TYPE_INTERACTION_PROFILE_STATE};
    ok(xrGetCurrentInteractionProfile(client.session, client.path("/user/hand/left"), &state));
    return state.interactionProfile;
}

} // namespace

TEST_CASE("a squeeze at half a second arrives on frame 45, and goes with the focus") {
    Client client({.take = R"({"t": 0.5, "right": {"squeeze": 1}}
                              {"t": 0.6, "session": "visible"}
                              {"t": 0.7, "session": "focused"}
                              {"t": 1})"});
    XrAction squeeze = client.start_with_action(XR_ACTION_TYPE_FLOAT_INPUT, "right/input/squeeze/value");
    XrTime pressed_at = 0;
    for (int frame = 0; frame <= 90; ++frame) {
        CAPTURE(frame);
        const bool focused = frame < 54 || frame >= 63;
        CHECK(client.run_frame() == (focused ? XR_SUCCESS : XR_SESSION_NOT_FOCUSED));
        const XrActionStateFloat state = read_float(client, squeeze);
        CHECK((state.isActive == XR_TRUE) == focused);
        CHECK(state.currentState == (focused && frame >= 45 ? 1 : 0));
        CHECK((state.changedSinceLastSync == XR_TRUE) == (frame == 45));
        pressed_at = frame == 45 ? client.display_time : pressed_at;
        CHECK((frame != 50 || state.lastChangeTime == pressed_at));
    }
}

TEST_CASE("actions convert and combine their sources as the specification says") {
    Client client({.take = R"({"t": 0, "left": {"trigger": 0.25, "primary": true, "stick": [0.5, 0.25]}}
                              {"t": 0, "right": {"trigger": 0.75, "stick": [-0.75, 0]}})"});
    XrAction pull = client.add_action(XR_ACTION_TYPE_FLOAT_INPUT);
    XrAction pulled = client.add_action(XR_ACTION_TYPE_BOOLEAN_INPUT);
    XrAction button = client.add_action(XR_ACTION_TYPE_FLOAT_INPUT);
    XrAction sideways = client.add_action(XR_ACTION_TYPE_FLOAT_INPUT);
    XrAction stick = client.add_action(XR_ACTION_TYPE_VECTOR2F_INPUT);
    ok(client.suggest(touch_profile, {{pull, "left/input/trigger/value"},
                                      {pull, "right/input/trigger"},
                                      {pulled, "left/input/trigger/value"},
                                      {pulled, "right/input/trigger"},
                                      {button, "left/input/x/click"},
                                      {sideways, "left/input/thumbstick/x"},
                                      {sideways, "right/input/thumbstick/x"},
                                      {stick, "left/input/thumbstick"}}));
    client.start();
    ok(client.run_frame());
    CHECK(read_float(client, pull, "/user/hand/left").currentState == 0.25f);
    CHECK(read_float(client, pull).currentState == 0.75f);
    CHECK(!read_boolean(client, pulled, "/user/hand/left"));
    CHECK(read_boolean(client, pulled, nullptr));
    CHECK(read_float(client, button).currentState == 1);
    CHECK(read_float(client, button, "/user/hand/right").isActive == XR_FALSE);
    CHECK(read_float(client, sideways).currentState == -0.75f);
    const XrActionStateGetInfo info = request(client, stick, nullptr);
    XrActionStateVector2f state{XR_TYPE_ACTION_STATE_VECTOR2F};
    ok(xrGetActionStateVector2f(client.session, &info, &state));
    CHECK((state.currentState.x == 0.5f && state.currentState.y == 0.25f));
}

TEST_CASE("an active set of higher priority takes a source from a lower one") {
    Client client;
    XrAction low = client.add_action(XR_ACTION_TYPE_FLOAT_INPUT);
    client.add_action_set(1);
    XrAction high = client.add_action(XR_ACTION_TYPE_FLOAT_INPUT);
    ok(client.suggest(touch_profile, {{low, "left/input/trigger/value"}, {high, "left/input/trigger/touch"}}));
    client.start();
    ok(client.run_frame());
    CHECK((read_float(client, high).isActive && !read_float(client, low).isActive));
    client.action_sets.pop_back();
    ok(client.run_frame());
    CHECK((!read_float(client, high).isActive && read_float(client, low).isActive));
}

TEST_CASE("each profile takes its own paths and refuses those of others") {
    struct Case {
        const char* profile;
        std::string legal;
        std::string illegal;
    };
    const Case paths = GENERATE(values<Case>(
        {{simple_profile, "select/click menu/click", "trigger/value select/value selectx"},
         {touch_profile,
          "trigger/value trigger/touch squeeze/value thumbstick thumbstick/x thumbstick/y thumbstick/click "
          "thumbstick/touch x/click x/touch y/click y/touch menu/click thumbrest/touch",
          "a/click b/touch system/click trigger/click squeeze/click"},
         {index_profile,
          "trigger/value trigger/click trigger/touch squeeze/value squeeze/force thumbstick thumbstick/click "
          "thumbstick/touch trackpad trackpad/x trackpad/force trackpad/touch a/click b/touch system/touch",
          "menu/click trackpad/click"},
         {vive_profile,
          "trigger/value trigger/click squeeze/click trackpad trackpad/click trackpad/touch menu/click system/click",
          "squeeze/value thumbstick"},
         {wmr_profile,
          "trigger/value squeeze/click thumbstick thumbstick/click trackpad trackpad/click trackpad/touch menu/click",
          "trigger/click thumbstick/touch"}}));
    Client client;
    XrAction action = client.add_action(XR_ACTION_TYPE_BOOLEAN_INPUT);
    for (const bool legal : {true, false}) {
        std::istringstream words(legal ? paths.legal + " grip/pose aim/pose" : paths.illegal);
        for (std::string word; words >> word;) {
            CAPTURE(paths.profile, word);
            CHECK(client.suggest(paths.profile, {{action, "right/output/haptic"}, {action, "left/input/" + word}}) ==
                  (legal ? XR_SUCCESS : XR_ERROR_PATH_UNSUPPORTED));
        }
    }
}

TEST_CASE("the current profile is the one presented, or the best that was suggested") {
    struct Case {
        const char* presented;
        std::vector<const char*> suggested;
        const char* expected;
    };
    const Case choice = GENERATE(values<Case>({{"", {simple_profile, touch_profile, vive_profile}, touch_profile},
                                               {"", {simple_profile, wmr_profile}, wmr_profile},
                                               {index_profile, {touch_profile, index_profile}, index_profile},
                                               {vive_profile, {touch_profile, vive_profile}, vive_profile},
                                               {vive_profile, {touch_profile, simple_profile}, simple_profile},
                                               {vive_profile, {touch_profile}, nullptr}}));
    Client client({.take = R"({"t": 0, "left": {"trigger": 1}})",
                   .variables = {{simulator_variable::profile, choice.presented}}});
    XrAction action = client.add_action(XR_ACTION_TYPE_FLOAT_INPUT);
    for (const char* profile : choice.suggested) {
        ok(client.suggest(profile, {{action, profile == simple_profile ? "left/input/select" : "left/input/trigger"}}));
    }
    client.start();
    CHECK(current_profile(client) == XR_NULL_PATH);
    ok(client.run_frame());
    client.poll();
    const bool present = choice.expected != nullptr;
    CHECK(current_profile(client) == (present ? client.path(choice.expected) : XR_NULL_PATH));
    CHECK(client.profile_changes == (present ? 1 : 0));
    CHECK(read_float(client, action).currentState == (present ? 1 : 0));
}

TEST_CASE("a haptic action is bound, named, and pulsed while focused") {
    Client client;
    XrAction action = client.start_with_action(XR_ACTION_TYPE_VIBRATION_OUTPUT, "left/output/haptic");
    ok(client.run_frame());
    const XrBoundSourcesForActionEnumerateInfo bound{XR_TYPE_BOUND_SOURCES_FOR_ACTION_ENUMERATE_INFO, nullptr, action};
    XrInputSourceLocalizedNameGetInfo source{XR_TYPE_INPUT_SOURCE_LOCALIZED_NAME_GET_INFO, nullptr, XR_NULL_PATH,
                                             XR_INPUT_SOURCE_LOCALIZED_NAME_USER_PATH_BIT |
                                                 XR_INPUT_SOURCE_LOCALIZED_NAME_COMPONENT_BIT};
    std::uint32_t count = 0;
    ok(xrEnumerateBoundSourcesForAction(client.session, &bound, 1, &count, &source.sourcePath));
    CHECK(source.sourcePath == client.path("/user/hand/left/output/haptic"));
    std::array<char, 64> name{};
    ok(xrGetInputSourceLocalizedName(client.session, &source, name.size(), &count, name.data()));
    CHECK(std::string(name.data()) == "Left Hand Haptic");

    const XrHapticActionInfo info{XR_TYPE_HAPTIC_ACTION_INFO, nullptr, action};
    const XrHapticVibration vibration{XR_TYPE_HAPTIC_VIBRATION, nullptr, XR_MIN_HAPTIC_DURATION, 0, 1};
    const auto* pulse = reinterpret_cast<const XrHapticBaseHeader*>(&vibration);
    ok(xrApplyHapticFeedback(client.session, &info, pulse));
    ok(xrStopHapticFeedback(client.session, &info));
    ok(xrRequestExitSession(client.session));
    CHECK(xrApplyHapticFeedback(client.session, &info, pulse) == XR_SESSION_NOT_FOCUSED);
}

TEST_CASE("actions keep the rules on names, attachment, types and subaction paths") {
    Client client({.validated = false});
    XrAction action = client.add_action(XR_ACTION_TYPE_FLOAT_INPUT);
    const auto create = [&](const XrActionCreateInfo& info) {
        XrAction created = XR_NULL_HANDLE;
        return xrCreateAction(client.action_sets[0], &info, &created);
    };
    constexpr auto type = XR_TYPE_ACTION_CREATE_INFO;
    constexpr auto pose = XR_ACTION_TYPE_POSE_INPUT;
    const XrPath foot = client.path("/user/foot");
    ok(create({type, nullptr, "grab", pose, 0, nullptr, "Grab"}));
    CHECK(create({type, nullptr, "grab", pose, 0, nullptr, "Other"}) == XR_ERROR_NAME_DUPLICATED);
    CHECK(create({type, nullptr, "other", pose, 0, nullptr, "Grab"}) == XR_ERROR_LOCALIZED_NAME_DUPLICATED);
    CHECK(create({type, nullptr, "", pose, 0, nullptr, "Other"}) == XR_ERROR_NAME_INVALID);
    CHECK(create({type, nullptr, "other", pose, 0, nullptr, ""}) == XR_ERROR_LOCALIZED_NAME_INVALID);
    CHECK(create({type, nullptr, "Other", pose, 0, nullptr, "Other"}) == XR_ERROR_PATH_FORMAT_INVALID);
    CHECK(create({type, nullptr, "other", pose, 1, &foot, "Other"}) == XR_ERROR_PATH_UNSUPPORTED);
    CHECK(client.suggest("/interaction_profiles/no/such", {{action, "left/input/grip"}}) == XR_ERROR_PATH_UNSUPPORTED);

    ok(client.create_session());
    const XrActionStateGetInfo on_head = request(client, action, "/user/head");
    XrActionStateFloat state{XR_TYPE_ACTION_STATE_FLOAT};
    XrActionStatePose pose_state{XR_TYPE_ACTION_STATE_POSE};
    CHECK(xrGetActionStateFloat(client.session, &on_head, &state) == XR_ERROR_ACTIONSET_NOT_ATTACHED);
    ok(client.attach());
    CHECK(xrGetActionStateFloat(client.session, &on_head, &state) == XR_ERROR_PATH_UNSUPPORTED);
    CHECK(xrGetActionStatePose(client.session, &on_head, &pose_state) == XR_ERROR_ACTION_TYPE_MISMATCH);
    CHECK(client.attach() == XR_ERROR_ACTIONSETS_ALREADY_ATTACHED);
    CHECK(create({type, nullptr, "other", pose, 0, nullptr, "Other"}) == XR_ERROR_ACTIONSETS_ALREADY_ATTACHED);
    CHECK(client.suggest(touch_profile, {{action, "left/input/trigger"}}) == XR_ERROR_ACTIONSETS_ALREADY_ATTACHED);
}

TEST_CASE("an action space outlives its action's handle") {
    Client client;
    XrAction grip = client.start_with_action(XR_ACTION_TYPE_POSE_INPUT, "left/input/grip/pose");
    XrSpace hand = client.action_space(grip);
    ok(xrDestroyAction(grip));
    ok(client.run_frame());
    check_position(locate(hand, client.reference_space(XR_REFERENCE_SPACE_TYPE_STAGE), client.display_time).pose,
                   standing_rig().hands[left].grip.position);
}

} // namespace marionette

// What OpenXR 1.1 took over from extensions. Debian 12's loader refuses 1.1, so the cases that ask for it are hidden:
// tests/end_to_end/test_simulator_library.py runs them through Debian 13's.

#include "tests/engine/simulator/client.hpp"

namespace marionette {
using namespace protocol;
namespace {

constexpr XrVersion version_1_1 = XR_MAKE_VERSION(1, 1, 0);
constexpr const char* touch_plus = "/interaction_profiles/meta/touch_plus_controller";
constexpr const char* walk =
    R"({"t": 0, "head": {"position": [1, 1.5, 2]}, "left": {"position": [0, 1, 0], "trigger": 0.75}}
                                {"t": 1, "left": {"position": [2, 1, 0]}})";

/// In local floor space, whose origin is under the head.
void check_locating(Client& client, const char* command) {
    XrAction surface = client.start_with_action(XR_ACTION_TYPE_POSE_INPUT, "left/input/grip_surface/pose");
    ok(client.run_frame());
    const std::array spaces{client.reference_space(XR_REFERENCE_SPACE_TYPE_VIEW), client.action_space(surface)};
    const XrSpacesLocateInfo info{
        XR_TYPE_SPACES_LOCATE_INFO, nullptr, client.reference_space(XR_REFERENCE_SPACE_TYPE_LOCAL_FLOOR_EXT),
        client.display_time,        2,       spaces.data()};
    // Debian 13's validation layer reads these outputs, and refuses flags of zero.
    std::array<XrSpaceVelocityData, 2> speeds{
        {{XR_SPACE_VELOCITY_ANGULAR_VALID_BIT}, {XR_SPACE_VELOCITY_ANGULAR_VALID_BIT}}};
    std::array<XrSpaceLocationData, 2> places{};
    XrSpaceVelocities velocities{XR_TYPE_SPACE_VELOCITIES, nullptr, 2, speeds.data()};
    XrSpaceLocations locations{XR_TYPE_SPACE_LOCATIONS, &velocities, 2, places.data()};
    ok(client.function<PFN_xrLocateSpaces>(command)(client.session, &info, &locations));
    check_position(places[0].pose, {0, 1.5, 0});
    const XrVector3f& palm = places[1].pose.position;
    CHECK((palm.x < -1 && glm::distance(Vec3{palm.x, palm.y, palm.z}, Vec3{-1, 1, -2}) < 0.1)); // Left of a left grip.
    CHECK_THAT(speeds[0].linearVelocity.x, WithinAbs(0, 1e-4));
    CHECK_THAT(speeds[1].linearVelocity.x, WithinAbs(2, 1e-4));
}

} // namespace

TEST_CASE("OpenXR 1.0 has none of what 1.1 added") {
    Client client({.validated = false});
    XrAction action = client.add_action(XR_ACTION_TYPE_POSE_INPUT);
    CHECK(client.suggest(touch_profile, {{action, "left/input/grip_surface/pose"}}) == XR_ERROR_PATH_UNSUPPORTED);
    CHECK(client.suggest(touch_plus, {{action, "left/input/grip/pose"}}) == XR_ERROR_PATH_UNSUPPORTED);
    ok(client.create_session());
    CHECK(client.function<PFN_xrLocateSpaces>("xrLocateSpaces")(client.session, nullptr, nullptr) ==
          XR_ERROR_FUNCTION_UNSUPPORTED);
    std::uint32_t count = 0;
    ok(xrEnumerateReferenceSpaces(client.session, 0, &count, nullptr));
    CHECK(count == 3);
}

TEST_CASE("extensions give OpenXR 1.0 the local floor, the grip surface and many spaces in one call") {
    Client client({walk,
                   {},
                   {XR_MND_HEADLESS_EXTENSION_NAME, XR_EXT_LOCAL_FLOOR_EXTENSION_NAME,
                    XR_KHR_LOCATE_SPACES_EXTENSION_NAME, XR_KHR_MAINTENANCE1_EXTENSION_NAME},
                   has_recent_validation()});
    check_locating(client, "xrLocateSpacesKHR");
}

TEST_CASE("OpenXR 1.1 has those with no extension", "[.][1.1]") {
    Client client({.take = walk, .version = version_1_1});
    check_locating(client, "xrLocateSpaces");
}

TEST_CASE("in OpenXR 1.1 a device has its own profile, if the program knows that", "[.][1.1]") {
    Client client({.take = walk, .variables = {{simulator_variable::device, "quest3"}}, .version = version_1_1});
    XrAction old = client.add_action(XR_ACTION_TYPE_FLOAT_INPUT);
    XrAction curl = client.add_action(XR_ACTION_TYPE_FLOAT_INPUT);
    XrAction proximity = client.add_action(XR_ACTION_TYPE_FLOAT_INPUT);
    ok(client.suggest(touch_profile, {{old, "left/input/trigger/value"}}));
    ok(client.suggest(touch_plus,
                      {{curl, "left/input/trigger_curl/value"}, {proximity, "left/input/trigger/proximity"}}));
    client.start();
    ok(client.run_frame());
    CHECK(level_of(client, old).isActive == XR_FALSE);
    CHECK((level_of(client, curl).currentState == 0.75F && level_of(client, proximity).currentState == 1));
}

} // namespace marionette

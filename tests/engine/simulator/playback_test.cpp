#include "tests/engine/simulator/client.hpp"

#include "engine/formats/io/text_file.hpp"
#include "engine/input/controller_poses.hpp"

#include <cmath>
#include <thread>

namespace marionette {
using namespace protocol;
namespace {

using States = Client::States;
constexpr XrDuration second = 1'000'000'000;
constexpr XrSpaceLocationFlags valid_and_tracked = 0xF;
const States way_down{XR_SESSION_STATE_VISIBLE, XR_SESSION_STATE_SYNCHRONIZED, XR_SESSION_STATE_STOPPING};

struct Views {
    XrViewState state{XR_TYPE_VIEW_STATE};
    std::array<XrView, 2> eyes{{{XR_TYPE_VIEW}, {XR_TYPE_VIEW}}};
};

Views locate_views(const Client& client, XrReferenceSpaceType base) {
    const XrViewLocateInfo info{XR_TYPE_VIEW_LOCATE_INFO, nullptr, XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO,
                                client.display_time, client.reference_space(base)};
    Views views;
    std::uint32_t count = 0;
    ok(xrLocateViews(client.session, &info, &views.state, 2, &count, views.eyes.data()));
    return views;
}

/// The display times of the frames up to the next change of state, which must be `expected`.
std::vector<XrTime> run_until(Client& client, const States& expected) {
    std::vector<XrTime> times;
    States states;
    while (states.empty() && times.size() < 1000) {
        client.run_frame();
        times.push_back(client.display_time);
        states = client.poll();
    }
    REQUIRE(states == expected);
    return times;
}

std::vector<XrTime> play_to_end(const std::string& take) {
    Client client({.take = take});
    client.start();
    std::vector times = run_until(client, way_down);
    ok(xrEndSession(client.session));
    CHECK(client.poll() == States{XR_SESSION_STATE_IDLE, XR_SESSION_STATE_EXITING});
    return times;
}

} // namespace

TEST_CASE("a take of one second is 91 frames with no drift, the same each run") {
    const std::vector times = play_to_end(R"({"t": 1})");
    REQUIRE(times.size() == 91);
    for (XrDuration frame = 0; frame <= 90; ++frame) {
        CHECK(times[frame] - times[0] == (frame * second + 45) / 90);
    }
    CHECK(play_to_end(R"({"t": 1})") == times);
}

TEST_CASE("the last frame is the first at or past the take's end") {
    CHECK(play_to_end(R"({"t": 0})").size() == 1);
    CHECK(play_to_end(R"({"t": 0.7})").size() == 64);
    CHECK(play_to_end(R"({"t": 1.1})").size() == 100); // 1.1 * 90 rounds to just over 99.
    CHECK(play_to_end("{\"rate\": 10}\n{\"t\": 0.21}").size() == 4);
}

TEST_CASE("a take loses focus, stops the session, and brings it back at the next change") {
    Client client({.take = R"({"rate": 10}
                              {"t": 0.3, "session": "visible"}
                              {"t": 0.5, "session": "focused"}
                              {"t": 1, "session": "stopped"}
                              {"t": 2, "session": "stopped"}
                              {"t": 3, "session": "focused"}
                              {"t": 3.2, "session": "stopped"}
                              {"t": 9})"});
    client.start();
    const std::vector focused = run_until(client, {XR_SESSION_STATE_VISIBLE});
    CHECK(focused.size() == 3);
    CHECK(run_until(client, {XR_SESSION_STATE_FOCUSED}).size() == 2);
    CHECK(run_until(client, way_down).size() == 5);
    ok(xrEndSession(client.session));
    CHECK(client.poll() == States{XR_SESSION_STATE_IDLE, XR_SESSION_STATE_READY});
    ok(client.begin_session());
    CHECK(client.poll().back() == XR_SESSION_STATE_FOCUSED);
    CHECK(run_until(client, way_down) == std::vector{focused[0] + 3 * second, focused[0] + 31 * second / 10});
    ok(xrEndSession(client.session));
    CHECK(client.poll() == States{XR_SESSION_STATE_IDLE, XR_SESSION_STATE_EXITING});
}

TEST_CASE("a program that asks to exit is led down to EXITING") {
    Client client;
    client.start();
    ok(xrRequestExitSession(client.session));
    CHECK(client.run_frame() == XR_SESSION_NOT_FOCUSED);
    CHECK(client.poll() == way_down);
    ok(xrEndSession(client.session));
    CHECK(client.poll() == States{XR_SESSION_STATE_IDLE, XR_SESSION_STATE_EXITING});
}

TEST_CASE("a hand is where the take has it at the time asked for, and nowhere while untracked") {
    Client client({.take = R"({"t": 0, "right": {"position": [0, 1, 0], "orientation": [0, 1, 0, 0]}}
                              {"t": 1, "right": {"position": [2, 1, 0], "tracked": false}})"});
    XrAction grip = client.add_action(XR_ACTION_TYPE_POSE_INPUT);
    XrAction aim = client.add_action(XR_ACTION_TYPE_POSE_INPUT);
    ok(client.suggest(touch_profile, {{grip, "right/input/grip/pose"}, {aim, "right/input/aim"}}));
    client.start();
    XrSpace stage = client.reference_space(XR_REFERENCE_SPACE_TYPE_STAGE);
    XrSpace hand = client.action_space(grip);
    CHECK(locate(hand, stage, second).locationFlags == 0); // Nothing is located before a sync.
    ok(client.run_frame());

    const XrSpaceLocation moving = locate(hand, stage, client.display_time + second / 8);
    CHECK(moving.locationFlags == valid_and_tracked);
    check_position(moving.pose, {0.25, 1, 0});
    CHECK(std::abs(moving.pose.orientation.y) == 1);
    // Half a turn about Y negates x and z.
    const Vec3 offset = controller_poses(ControllerKind::generic, right).aim.position;
    check_position(locate(client.action_space(aim), stage, client.display_time).pose,
                   {-offset.x, 1 + offset.y, -offset.z});
    XrSpace shifted = client.reference_space(XR_REFERENCE_SPACE_TYPE_STAGE, {{0, 0, 0, 1}, {1, 0, 3}});
    check_position(locate(shifted, hand, client.display_time).pose, {-1, -1, -3});

    const XrSpaceLocation lost = locate(hand, stage, client.display_time + second);
    CHECK(lost.locationFlags == 0);
    check_position(lost.pose, {0, 0, 0});
}

TEST_CASE("the eyes are 64 mm apart, with square pixels and more view outward and down") {
    Client client({.take = R"({"t": 1, "head": {"position": [1, 2, 3], "orientation": [0, 1, 0, 1]}})",
                   .variables = {{simulator_variable::eye_size, "1280x640"}}});
    std::array<XrViewConfigurationView, 2> sizes{
        {{XR_TYPE_VIEW_CONFIGURATION_VIEW}, {XR_TYPE_VIEW_CONFIGURATION_VIEW}}};
    std::uint32_t count = 0;
    ok(xrEnumerateViewConfigurationViews(client.instance, client.system, XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO, 2,
                                         &count, sizes.data()));
    CHECK((sizes[right].recommendedImageRectWidth == 1280 && sizes[right].recommendedImageRectHeight == 640));
    client.start();
    ok(client.run_frame());
    const auto [state, eyes] = locate_views(client, XR_REFERENCE_SPACE_TYPE_STAGE);
    // The head faces -X, so its left is +Z.
    check_position(eyes[left].pose, {1, 2, 3.032});
    check_position(eyes[right].pose, {1, 2, 2.968});
    const XrFovf fov = eyes[left].fov;
    CHECK_THAT(std::tan(fov.angleUp), WithinAbs(0.72, 1e-6));
    CHECK_THAT(std::tan(fov.angleDown), WithinAbs(-0.98, 1e-6));
    CHECK_THAT(std::tan(fov.angleLeft), WithinAbs(-0.54 * 3.4, 1e-5));
    CHECK_THAT(std::tan(fov.angleRight), WithinAbs(0.46 * 3.4, 1e-5));
    CHECK_THAT(eyes[right].fov.angleRight, WithinAbs(-fov.angleLeft, 1e-6));
}

TEST_CASE("an untracked head has views only in its own space") {
    Client client({.take = R"({"t": 0, "head": {"tracked": false}})"});
    client.start();
    ok(client.run_frame());
    CHECK(locate_views(client, XR_REFERENCE_SPACE_TYPE_LOCAL).state.viewStateFlags == 0);
    check_position(locate_views(client, XR_REFERENCE_SPACE_TYPE_VIEW).eyes[left].pose, {-0.032, 0, 0});
}

TEST_CASE("with no stage, local space starts at the head") {
    Client client({.take = R"({"t": 0, "head": {"position": [1, 1.5, 0]}}
                              {"t": 1, "head": {"position": [1, 1.0, 2]}})",
                   .variables = {{simulator_variable::no_stage, "1"}}});
    client.start();
    ok(client.run_frame());
    std::uint32_t count = 0;
    ok(xrEnumerateReferenceSpaces(client.session, 0, &count, nullptr));
    CHECK(count == 2);
    const XrReferenceSpaceCreateInfo stage{XR_TYPE_REFERENCE_SPACE_CREATE_INFO, nullptr, XR_REFERENCE_SPACE_TYPE_STAGE,
                                           identity_pose};
    XrSpace space = XR_NULL_HANDLE;
    CHECK(xrCreateReferenceSpace(client.session, &stage, &space) == XR_ERROR_REFERENCE_SPACE_UNSUPPORTED);
    check_position(locate(client.reference_space(XR_REFERENCE_SPACE_TYPE_VIEW),
                          client.reference_space(XR_REFERENCE_SPACE_TYPE_LOCAL), client.display_time + second)
                       .pose,
                   {0, -0.5, 2});
}

TEST_CASE("live control takes effect at the next xrWaitFrame") {
    ControlSender sender;
    Client client({.take = "", .variables = {{simulator_variable::control, sender.address()}}});
    client.start();
    XrSpace head = client.reference_space(XR_REFERENCE_SPACE_TYPE_VIEW);
    XrSpace stage = client.reference_space(XR_REFERENCE_SPACE_TYPE_STAGE);
    ok(client.run_frame());
    sender.send({.rig = {.head = {.position = {3, 2, 1}}}});
    check_position(locate(head, stage, client.display_time).pose, {0, 1.6, 0});
    for (int frame = 0; frame < 2; ++frame) {
        ok(client.run_frame());
        check_position(locate(head, stage, client.display_time).pose, {3, 2, 1});
    }
}

// These are lower bounds only, which hold on a machine of any speed.
TEST_CASE("live frames come no faster than 90 a second, and follow the real clock") {
    using namespace std::chrono_literals;
    Client client({.take = ""});
    client.start();
    const auto start = std::chrono::steady_clock::now();
    for (int frame = 0; frame <= 9; ++frame) {
        ok(client.run_frame());
    }
    CHECK(std::chrono::steady_clock::now() - start >= 99ms);
    const XrTime before = client.display_time;
    std::this_thread::sleep_for(50ms);
    CHECK(client.wait_frame().predictedDisplayTime - before >= second / 20);
}

TEST_CASE("a file's name may have letters that are in no one code page") {
    const ScratchFile unique("");
    const std::filesystem::path folder = unique.path().u8string() + u8"-żółw-日本";
    std::filesystem::create_directory(folder);
    std::ofstream(folder / "take") << R"({"t": 100})";
    const auto named = [&](const char* file) {
        const std::u8string name = (folder / file).u8string();
        return std::string(name.begin(), name.end());
    };
    Client({.take = "",
            .variables = {{simulator_variable::take, named("take")},
                          {simulator_variable::log, named("log")},
                          {simulator_variable::screenshot, named("eyes.png")}}})
        .start();
    CHECK_THAT(formats::read_text_file(folder / "log").or_throw(), mentions(R"("state": "focused")"));
    std::filesystem::remove_all(folder);
}

TEST_CASE("a bad setting or take makes xrCreateInstance fail") {
    using namespace simulator_variable;
    ClientOptions options = GENERATE(values<ClientOptions>({{.take = "nonsense"},
                                                            {.variables = {{eye_size, "1280"}}},
                                                            {.variables = {{eye_size, "8193x10"}}},
                                                            {.variables = {{eye_size, "64x64px"}}},
                                                            {.variables = {{no_stage, "maybe"}}},
                                                            {.variables = {{profile, "touch"}}},
                                                            {.variables = {{device, "rift"}}},
                                                            {.variables = {{screenshot, "/no/such/folder/eyes.png"}}},
                                                            {.take = "", .variables = {{control, "none"}}}}));
    options.validated = false;
    XrInstance instance = XR_NULL_HANDLE;
    CHECK(create_instance(options, instance) == XR_ERROR_INITIALIZATION_FAILED);
}

} // namespace marionette

#include "tests/engine/simulator/client.hpp"

namespace marionette {
namespace {

using States = Client::States;
constexpr XrDuration second = 1'000'000'000;

/// At 10 frames a second, with the right hand moving along X at 1 m/s, and `line` at half a second.
ClientOptions with_fault(const std::string& members, bool validated = true) {
    return {.take = R"({"rate": 10}
                       {"t": 0, "right": {"position": [0, 1, 0]}}
                       {"t": 0.5, )" +
                    members + R"(}
                       {"t": 10, "right": {"position": [10, 1, 0]}})",
            .validated = validated};
}

/// A client that has run the frames before the fault.
struct FaultClient : Client {
    explicit FaultClient(const ClientOptions& options)
        : Client(options), grip(start_with_action(XR_ACTION_TYPE_POSE_INPUT, "right/input/grip/pose")) {
        for (int frame = 0; frame < 5; ++frame) {
            ok(run_frame());
        }
        fault_time = display_time + second / 10;
    }

    [[nodiscard]] XrSpaceLocation hand() const {
        return locate(action_space(grip), reference_space(XR_REFERENCE_SPACE_TYPE_STAGE), display_time);
    }

    XrAction grip;
    XrTime fault_time = 0;
};

} // namespace

TEST_CASE("a controller that sleeps loses its profile, and has it back on waking") {
    FaultClient client(with_fault(R"("right": {"asleep": true}}
                                {"t": 0.6, "right": {"asleep": false})"));
    const auto profile = [&](const char* hand) {
        XrInteractionProfileState state{XR_TYPE_INTERACTION_PROFILE_STATE};
        ok(xrGetCurrentInteractionProfile(client.session, client.path(hand), &state));
        return state.interactionProfile;
    };
    ok(client.run_frame());
    CHECK(profile("/user/hand/right") == XR_NULL_PATH);
    CHECK(profile("/user/hand/left") == client.path(touch_profile));
    CHECK(client.hand().locationFlags == 0);
    ok(client.run_frame());
    check_position(client.hand().pose, {0.6, 1, 0});
    client.poll();
    CHECK(client.profile_changes == 3);
}

TEST_CASE("latency shows the past") {
    FaultClient client(with_fault(R"("latency": 0.25)"));
    ok(client.run_frame());
    check_position(client.hand().pose, {0.25, 1, 0});
}

TEST_CASE("jitter fills its bounds, and is the same each time that it is asked for") {
    FaultClient client(with_fault(R"("jitter": 0.01)"));
    float lowest = 1;
    float highest = 1;
    for (int frame = 0; frame < 80; ++frame) {
        ok(client.run_frame());
        const float height = client.hand().pose.position.y;
        CHECK(client.hand().pose.position.y == height);
        lowest = std::min(lowest, height);
        highest = std::max(highest, height);
    }
    CHECK_THAT(lowest, WithinAbs(0.991, 0.001));
    CHECK_THAT(highest, WithinAbs(1.009, 0.001));
}

TEST_CASE("with the headset off, frames go on unseen") {
    FaultClient client(with_fault(R"("session": "hidden"}
                                {"t": 0.6, "session": "focused")"));
    CHECK(client.poll() == States{XR_SESSION_STATE_VISIBLE, XR_SESSION_STATE_SYNCHRONIZED});
    CHECK(client.run_frame() == XR_SESSION_NOT_FOCUSED);
    CHECK(client.poll() == States{XR_SESSION_STATE_VISIBLE, XR_SESSION_STATE_FOCUSED});
}

TEST_CASE("a recentre moves local space to the head, from its time on") {
    FaultClient client(with_fault(R"("head": {"position": [0, 1.6, 0], "orientation": [0, 1, 0, 1]}}
                                {"t": 0.5, "head": {"position": [1, 1.2, 0]}, "recentre": true)"));
    client.poll();
    REQUIRE(client.space_changes.size() == 1);
    const XrEventDataReferenceSpaceChangePending& change = client.space_changes[0];
    CHECK(change.referenceSpaceType == XR_REFERENCE_SPACE_TYPE_LOCAL);
    CHECK((change.changeTime == client.fault_time && change.poseValid == XR_TRUE));
    check_position(change.poseInPreviousSpace, {1, -0.4, 0});
    XrSpace stage = client.reference_space(XR_REFERENCE_SPACE_TYPE_STAGE);
    XrSpace local = client.reference_space(XR_REFERENCE_SPACE_TYPE_LOCAL);
    check_position(locate(stage, local, client.fault_time - 1).pose, {0, -1.6, 0});
    check_position(locate(stage, local, client.fault_time).pose, {0, -1.2, -1}); // The head faces -X.
}

TEST_CASE("a frame may be late, or report a wrong period once") {
    FaultClient client(with_fault(R"("late": 2, "period": 1e8)"));
    const XrFrameState frame = client.wait_frame();
    CHECK(frame.predictedDisplayTime == client.fault_time + 2 * second);
    CHECK(frame.predictedDisplayPeriod == 100'000'000 * second);
    ok(xrBeginFrame(client.session, nullptr));
    CHECK(client.wait_frame().predictedDisplayPeriod == second / 10);
}

TEST_CASE("a session's loss is announced, then happens, and the next session finds the take further on") {
    FaultClient client(with_fault(R"("lose": "session")", false));
    XrSpace space = client.reference_space(XR_REFERENCE_SPACE_TYPE_VIEW);
    CHECK(client.poll() == States{XR_SESSION_STATE_LOSS_PENDING});
    XrFrameState frame{XR_TYPE_FRAME_STATE};
    CHECK(xrWaitFrame(client.session, nullptr, &frame) == XR_SESSION_LOSS_PENDING);
    CHECK(xrBeginFrame(client.session, nullptr) == XR_SESSION_LOSS_PENDING);
    CHECK(client.end_frame() == XR_SESSION_LOSS_PENDING);
    CHECK(xrWaitFrame(client.session, nullptr, &frame) == XR_ERROR_SESSION_LOST);
    XrSpaceLocation location{XR_TYPE_SPACE_LOCATION};
    CHECK(xrLocateSpace(space, space, 1, &location) == XR_ERROR_SESSION_LOST);
    ok(xrDestroySpace(space));
    ok(xrDestroySession(client.session));
    client.start();
    ok(client.run_frame());
    check_position(client.hand().pose, {1, 1, 0});
}

TEST_CASE("a lost instance can only be destroyed") {
    FaultClient client(with_fault(R"("lose": "instance")", false));
    client.poll();
    CHECK(client.instance_losses == 1);
    ok(client.run_frame());
    XrEventDataBuffer event{XR_TYPE_EVENT_DATA_BUFFER};
    CHECK(xrPollEvent(client.instance, &event) == XR_ERROR_INSTANCE_LOST);
    CHECK(xrRequestExitSession(client.session) == XR_ERROR_INSTANCE_LOST);
    ok(xrDestroySession(client.session));
    CHECK(client.create_session() == XR_ERROR_INSTANCE_LOST);
}

} // namespace marionette

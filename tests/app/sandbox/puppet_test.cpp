#include "app/sandbox/scenes/puppet/lay_figure.hpp"
#include "tests/app/sandbox/running_sandbox.hpp"
#include "tests/support/catch.hpp"

#include <random>

namespace marionette::sandbox {
namespace {

struct PuppetRun : RunningSandbox {
    PuppetRun() : RunningSandbox("puppet") {}

    std::size_t index(const char* name) {
        send("part", name);
        return sandbox.scene().selected;
    }
    const Target& part(const char* name) { return sandbox.targets()[index(name)]; }
    bool is_pinned(const char* name) {
        index(name);
        return std::get<bool>(sandbox.scene().commands.value_of("pinned"));
    }
    [[nodiscard]] const Pose& pose() const { return *sandbox.scene().status().pose; }

    void run(
        int frames, const std::function<void()>& check = [] {}) {
        for (int frame = 0; frame < frames; ++frame) {
            step();
            check();
        }
    }

    /// Long enough afterwards for the hand to have eased into sight.
    void touch(std::size_t side, const Vec3& place) {
        input.hands[side] = {.tracked = true, .grip = {place}};
        run(50);
    }

    void grab(std::size_t side, const Vec3& place) {
        touch(side, place);
        input.hands[side].buttons.squeeze = 1;
        step();
    }

    void click(std::size_t side, float squeeze_with_it = 0) {
        Buttons& buttons = input.hands[side].buttons;
        const Buttons before = buttons;
        run(20);
        buttons = {.trigger = 1, .squeeze = std::max(before.squeeze, squeeze_with_it)};
        run(30);
        buttons = before;
        step();
    }

    /// Moves the hands evenly, and calls `check` after each frame.
    void move(
        const std::array<Rigid, 2>& to, int frames, const std::function<void()>& check = [] {}) {
        const std::array from{input.hands[left].grip, input.hands[right].grip};
        for (int frame = 1; frame <= frames; ++frame) {
            for (const std::size_t side : both_sides) {
                input.hands[side].grip = blend(from[side], to[side], static_cast<double>(frame) / frames);
            }
            step();
            check();
        }
    }
};

double widest_turn(const Pose& a, const Pose& b) {
    double widest = 0;
    for (std::size_t joint = 0; joint < a.size(); ++joint) {
        widest = std::max(widest, angle_between(a[joint].orientation, b[joint].orientation));
    }
    return widest;
}

/// The height of the lowest vertex, in the figure's own metres.
double lowest_point(const Model& figure, const Pose& pose) {
    const std::vector<glm::dmat4> frames = world_matrices(figure.skeleton, pose);
    double lowest = 1e9;
    for (const Part& part : figure.parts) {
        for (const glm::vec3& position : part.mesh.positions) {
            lowest = std::min(lowest, (frames[part.joint] * glm::dvec4(position, 1)).y);
        }
    }
    return lowest;
}

} // namespace

TEST_CASE("random pulls, however far and fast, keep the puppet's pins and limits, and keep it out of its plinth") {
    const Model figure = puppet::make_lay_figure();
    const Skeleton& skeleton = figure.skeleton;
    const std::vector<glm::dmat4> at_rest = world_matrices(skeleton, rest_pose(skeleton));
    PuppetRun run;
    std::mt19937 random(7);
    const auto any = [&] { return static_cast<double>(random()) / std::mt19937::max() * 2 - 1; };
    double foot_drift = 0;
    double past_limit = 0;
    double lowest = 0;
    double most_bent = 0;
    const auto check = [&] {
        const std::vector<glm::dmat4> frames = world_matrices(skeleton, run.pose());
        for (const int foot : {figure.humanoid.at("leftFoot"), figure.humanoid.at("rightFoot")}) {
            for (int column = 0; column < 4; ++column) {
                foot_drift = std::max(foot_drift, glm::distance(frames[foot][column], at_rest[foot][column]));
            }
        }
        Pose clamped = run.pose();
        for (int joint = 0; joint < skeleton.size(); ++joint) {
            clamped[joint] = clamp_to_limits(skeleton[joint], clamped[joint]);
        }
        past_limit = std::max(past_limit, widest_turn(clamped, run.pose()));
    };
    for (int pull = 0; pull < 60; ++pull) {
        CAPTURE(pull);
        std::array<Rigid, 2> to;
        for (const std::size_t side : both_sides) {
            run.grab(side, run.sandbox.targets()[random() % run.sandbox.targets().size()].effector);
            const double reach = std::array{0.1, 0.4, 5.0}[pull % 3];
            to[side] = {run.input.hands[side].grip.position + reach * Vec3{any(), any(), any()},
                        euler_rotation(2.0 * Vec3{any(), any(), any()})};
        }
        run.move(to, pull % 2 == 0 ? 1 : 40, check);
        run.run(110, check);
        lowest = std::min(lowest, lowest_point(figure, run.pose()));
        most_bent = std::max(most_bent, widest_turn(run.pose(), rest_pose(skeleton)));
        const Pose settled = run.pose();
        run.run(5);
        CHECK(run.pose() == settled);
    }
    CHECK(foot_drift < 1e-4);
    CHECK(past_limit < 1e-9);
    CHECK(lowest > -0.006); // 2 mm as it is shown: a round part dips a little between the points that are tested.
    CHECK(most_bent > 2);
}

TEST_CASE("after a violent pull, the puppet is back as it stood when the hands are") {
    PuppetRun run;
    const Pose standing = run.pose();
    run.grab(left, run.part("rightHand").effector);
    run.grab(right, run.part("leftHand").effector);
    const std::array home{run.input.hands[left].grip, run.input.hands[right].grip};
    const Vec3 away = GENERATE(Vec3{2, 0, 0}, Vec3{0.3, -2, 0}, Vec3{0.2, 2, 0}, Vec3{0.1, 0, 2});
    const std::array far{Rigid{home[left].position + away * Vec3{-1, 1, -1}}, Rigid{home[right].position + away}};
    run.move(far, 3);
    run.run(60);
    REQUIRE(widest_turn(run.pose(), standing) > 0.5);
    run.move(home, 90);
    run.run(60);
    CHECK(widest_turn(run.pose(), standing) < 0.02);
}

TEST_CASE("a hand's tremor does not shake the puppet, in reach or out of it") {
    PuppetRun run;
    run.grab(right, run.part("leftHand").effector);
    const Vec3 held = run.input.hands[right].grip.position +
                      GENERATE(Vec3{0.03, -0.1, 0.03}, Vec3{0.5, 0.1, 0.1}, Vec3{0, -0.6, 0.1});
    run.move({Rigid{}, Rigid{held}}, 90);
    run.run(90);
    const Pose steady = run.pose();
    double shaken = 0;
    for (int frame = 0; frame < 180; ++frame) {
        run.input.hands[right].grip.position = held + 2e-4 * glm::sin(Vec3{0.7, 1.1, 1.9} * static_cast<double>(frame));
        run.step();
        shaken = std::max(shaken, widest_turn(run.pose(), steady));
    }
    CHECK(shaken < 0.02); // 0.3 mm at the end of a hand that is 25 mm long.
}

TEST_CASE("a part is grabbed anywhere along it, with ticks and no jump") {
    PuppetRun run;
    const Pose standing = run.pose();
    const Capsule shin = *run.part("leftLowerLeg").capsule;
    const Vec3 beside = glm::mix(shin.from, shin.to, GENERATE(0.15, 0.85)) + Vec3{shin.radius, 0, 0};
    run.touch(right, beside + Vec3{0.06, 0, 0});
    CHECK(std::ranges::none_of(run.sandbox.targets(), &Target::highlighted));
    run.input.hands[right].grip = {beside + Vec3{0.02, 0, 0}, euler_rotation({1, 2, 3})};
    run.step();
    CHECK(run.part("leftLowerLeg").highlighted);
    const float touch = run.sandbox.feedback().haptics[right].amplitude;
    CHECK(touch > 0);
    run.input.hands[right].buttons.squeeze = 1;
    run.step();
    CHECK(run.part("leftLowerLeg").held_by == right);
    CHECK(run.sandbox.feedback().haptics[right].amplitude > touch);
    run.run(30);
    CHECK(widest_turn(run.pose(), standing) < 1e-9);
}

TEST_CASE("a part turns with the hand, but under the mouse only once the hand is turned") {
    PuppetRun run;
    const bool by_mouse = GENERATE(false, true);
    run.send("by_mouse", by_mouse);
    const Rigid start = run.part("leftHand").pose;
    run.grab(right, start.position);
    const Vec3 raised = start.position + Vec3{0, 0.04, 0.06};
    run.move({Rigid{}, Rigid{raised}}, 45);
    const auto orientation = [&] { // While it is held, its target shows the hand's wish instead.
        const SceneStatus status = run.sandbox.scene().status();
        return glm::quat_cast(world_matrices(*status.skeleton, *status.pose)[*status.skeleton->find("leftHand")]);
    };
    const Quat dragged = orientation();
    CHECK((angle_between(dragged, start.orientation) > 0.1) == by_mouse);
    const Quat turn = euler_rotation({0, 0.4, 0});
    run.move({Rigid{}, Rigid{raised, turn}}, 10);
    run.run(30);
    CHECK(angle_between(orientation(), turn * dragged) < 0.01);
}

TEST_CASE("both hands hold one part, and either may let go first") {
    PuppetRun run;
    const Vec3 chest = run.part("chest").effector;
    run.grab(left, chest - Vec3{0.02, 0, 0});
    run.grab(right, chest + Vec3{0.02, 0, 0});
    REQUIRE((run.part("chest").is_held_by(left) && run.part("chest").is_held_by(right)));
    const std::size_t first = GENERATE(left, right);
    run.input.hands[first].buttons.squeeze = 0;
    run.step();
    CHECK(run.part("chest").held_by == 1 - first);
    CHECK_FALSE(run.part("chest").is_held_by(first));
    const double head = run.part("head").effector.y;
    run.input.hands[1 - first].grip.position.y -= 0.04;
    run.run(30);
    CHECK(std::abs(head - run.part("head").effector.y - 0.04) < 2e-3);
}

TEST_CASE("a click of the trigger pins and unpins, and one that comes with a grab does not") {
    PuppetRun run;
    const Vec3 hand = run.part("leftHand").effector;
    run.touch(right, hand);
    run.click(right, /*squeeze_with_it=*/1); // A pinch, or a fist.
    CHECK_FALSE(run.is_pinned("leftHand"));
    run.click(right);
    CHECK(run.is_pinned("leftHand"));

    const Vec3 head = run.part("head").effector;
    run.grab(left, head);
    run.move({Rigid{head + Vec3{0, -0.08, 0.03}}, Rigid{hand}}, 45);
    CHECK(run.part("head").effector.y < head.y - 0.075);
    CHECK(glm::distance(run.part("leftHand").effector, hand) < 1e-4);
    run.click(left);
    CHECK(run.is_pinned("head"));
    run.click(right);
    CHECK_FALSE(run.is_pinned("leftHand"));

    run.send("rest");
    run.step();
    CHECK_FALSE(run.is_pinned("head"));
    CHECK(run.is_pinned("leftFoot"));
    CHECK(glm::distance(run.part("head").effector, head) < 1e-9);
    REQUIRE(run.sandbox.feedback().events.size() == 1);
    CHECK(run.sandbox.feedback().events.front().type == "release");
}

TEST_CASE("a pinned part that is pulled stays, says why, and does not leap when it is unpinned") {
    PuppetRun run;
    const Pose standing = run.pose();
    const Vec3 foot = run.part("leftFoot").effector;
    run.grab(right, foot);
    run.move({Rigid{}, Rigid{foot + Vec3{0.1, 0.1, 0}}}, 20);
    CHECK(run.sandbox.prompt().starts_with("It is pinned"));
    run.click(right);
    run.run(10);
    CHECK_FALSE(run.is_pinned("leftFoot"));
    CHECK(widest_turn(run.pose(), standing) < 1e-9);
}

TEST_CASE("the arrow keys' command moves the selected part") {
    PuppetRun run;
    const Vec3 before = run.part("rightHand").effector;
    run.send("move_target", std::vector{-0.02, 0.1, 0.05});
    run.run(30);
    CHECK(glm::distance(run.part("rightHand").effector, before + Vec3{-0.02, 0.1, 0.05}) < 1e-3);
}

TEST_CASE("the puppet is within reach of a user who sits or stands, wherever they face") {
    PuppetRun run;
    run.input.head = {{1, GENERATE(1.1, 1.8), 2}, euler_rotation({0, 2, 0})};
    run.send("place_scene");
    run.step();
    for (const Target& part : run.sandbox.targets()) {
        const Vec3 from_chest = inverse(run.input.head) * part.effector - Vec3{0, -0.25, 0.05};
        CHECK(from_chest.z < -0.3);
        CHECK(glm::length(from_chest) < 0.65);
    }
}

} // namespace marionette::sandbox

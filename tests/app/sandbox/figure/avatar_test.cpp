#include "app/sandbox/figure/figure.hpp"
#include "engine/input/bare_hand.hpp"
#include "tests/app/sandbox/figure/long_haired.hpp"
#include "tests/ik/allocation_count.hpp"
#include "tests/support/catch.hpp"

namespace marionette::figure {
namespace {

/// Each of its parts is a point at a joint, and is known by its colour's red.
struct Wearing {
    HumanoidModel person = long_haired();
    MeshLibrary meshes;
    std::optional<Humanoid> humanoid;
    std::unique_ptr<Figure> figure;
    DrawList list;
    HandPose hand{right_grip_for(right_shoulder + Vec3{0.1, -0.45, -0.1})};

    Part& mark(const std::string& joint, const Vec3& offset = Vec3(0)) {
        Part& part = person.add_box(joint, person.places[person.joint(joint)] + offset, Vec3(0));
        part.colour.r = static_cast<float>(person.model.parts.size());
        return part;
    }

    void step(const Rigid& head, double seconds = frame_s) {
        if (!figure) {
            figure = std::make_unique<Figure>(meshes, ASSETS_DIR, &humanoid.emplace(*as_humanoid(person.model)));
        }
        figure->step(head, {{{ik::mirrored(hand.grip)}, hand}}, SolverKind::automatic, seconds);
        list.clear();
        figure->draw(list);
    }

    /// Where the mark of this number, from 1, is drawn for a camera.
    [[nodiscard]] std::optional<Vec3> seen(int number, unsigned camera) const {
        for (const DrawItem& item : list.items) {
            if (item.colour.r == static_cast<float>(number) && (item.cameras & camera) != 0) {
                return item.world_from_mesh * list.joints[item.first_joint.value_or(0)] *
                       glm::vec4(meshes[item.mesh].mesh->positions[0], 1);
            }
        }
        return std::nullopt;
    }
};

} // namespace

TEST_CASE("an aimed sleeve lies along the upper arm for onlookers, for its wearer and in a copy") {
    Wearing run;
    run.mark("sleeve0", {0.1, 0, 0});
    run.step({eyes});
    const ArmJoints arm = run.figure->arm(right);
    const auto is_along_arm = [&](unsigned camera) {
        const Vec3 way = glm::normalize(run.seen(1, camera).value() - arm.shoulder);
        return glm::distance(way, glm::normalize(arm.elbow - arm.shoulder)) < 1e-3;
    };
    REQUIRE(arm.elbow.y < arm.shoulder.y - 0.2);
    CHECK(is_along_arm(seen_by::onlooker));
    CHECK(is_along_arm(seen_by::eyes));

    Avatar copy(*run.humanoid, run.meshes);
    copy.retarget().step({eyes}, run.figure->pose(), {}, 0);
    run.list.clear();
    copy.draw_copy(copy.retarget(), glm::dmat4(1), run.list);
    CHECK(is_along_arm(seen_by::onlooker));
}

TEST_CASE("each part obeys its first-person rule") {
    Wearing run;
    for (const FirstPerson rule :
         {FirstPerson::automatic, FirstPerson::both, FirstPerson::first_person_only, FirstPerson::third_person_only}) {
        run.mark("head", {0, 0.3, 0}).first_person = rule;
    }
    run.step({eyes});
    const Vec3 nape = run.figure->joints()[BodyJoint::head].position;
    const Vec3 top = run.seen(1, seen_by::onlooker).value();
    REQUIRE(top.y > nape.y + 0.2);
    CHECK(glm::distance(run.seen(1, seen_by::eyes).value(), nape) < 1e-5);
    CHECK(glm::distance(run.seen(2, seen_by::eyes).value(), top) < 1e-5);
    CHECK(glm::distance(run.seen(2, seen_by::onlooker).value(), top) < 1e-5);
    CHECK(glm::distance(run.seen(3, seen_by::eyes).value(), top) < 1e-5);
    CHECK_FALSE(run.seen(3, seen_by::onlooker));
    CHECK_FALSE(run.seen(4, seen_by::eyes));
    CHECK(run.seen(4, seen_by::onlooker));
}

TEST_CASE("a worn avatar blinks, its hair trails behind it, and a steady frame allocates nothing") {
    Wearing run;
    run.person.model.vrm.colliders.clear();
    for (Spring& spring : run.person.model.vrm.springs) {
        spring.colliders.clear();
    }
    run.mark("hair0");
    run.mark("hair4");
    run.step({eyes}, 0);
    const auto lean = [&] {
        return run.seen(2, seen_by::onlooker).value().z - run.seen(1, seen_by::onlooker).value().z;
    };
    CHECK(std::abs(lean()) < 1e-3);
    float most_shut = 0;
    const std::size_t before = allocation_count();
    for (int frame = 0; frame < 4 * 90; ++frame) {
        run.step({eyes - frame * frame_s * z_axis});
        most_shut = std::max(most_shut, run.list.morph_weights.at(0));
    }
    const std::size_t allocations = allocation_count() - before;
    CHECK(allocations == 0);
    CHECK(most_shut == 1);
    CHECK(run.list.morph_weights[0] == 0);
    CHECK(lean() > 0.03);
}

TEST_CASE("a clip's morph tracks are played, and one that works the eyelids stops the blinks") {
    SecondaryMotion motion(long_haired().model);
    const Clip clip{.morphs = {{0, Interpolation::linear, {0, 4}, {0, 0.4F}}}};
    for (int frame = 0; frame < 360; ++frame) {
        motion.step_face(frame_s, &clip, frame * frame_s);
        REQUIRE_THAT(motion.morph_weights()[0], WithinAbs(0.1 * frame * frame_s, 1e-6));
    }
}

TEST_CASE("a tracked finger that spreads takes the avatar's along") {
    Wearing run;
    run.mark("rightIndex1");
    run.mark("rightIndex2");
    HandJoints joints = pose_bare_hand(right, run.hand.grip, 0);
    const Rigid& knuckle = joints[hand_joint::index + 1];
    for (const double degrees : {0.0, 20.0}) {
        const Rigid spread = knuckle * Rigid{.orientation = turn(degrees, y_axis)} * inverse(knuckle);
        for (std::size_t joint = hand_joint::index + 1; joint <= hand_joint::index_tip; ++joint) {
            joints[joint] = spread * joints[joint];
        }
        run.hand.joints = &joints;
        run.step({eyes});
        const Vec3 drawn = run.seen(2, seen_by::eyes).value() - run.seen(1, seen_by::eyes).value();
        const Vec3 tracked = joints[hand_joint::index + 2].position - knuckle.position;
        CHECK(glm::distance(glm::normalize(drawn), glm::normalize(tracked)) < 1e-3);
    }
}

} // namespace marionette::figure

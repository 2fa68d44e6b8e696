#include "ik/body/network.hpp"
#include "ik/body/torso.hpp"
#include "tests/ik/allocation_count.hpp"
#include "tests/ik/body/poses.hpp"
#include "tests/ik/rigs.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
using namespace ik;
namespace {

constexpr BodyJoint hips = BodyJoint::hips;
constexpr BodyJoint head = BodyJoint::head;
constexpr BodyJoint left_upper_arm = BodyJoint::left_upper_arm;
constexpr BodyJoint left_lower_arm = BodyJoint::left_lower_arm;
constexpr BodyJoint right_lower_arm = BodyJoint::right_lower_arm;
constexpr BodyJoint left_lower_leg = BodyJoint::left_lower_leg;
constexpr BodyJoint left_foot = BodyJoint::left_foot;
constexpr BodyJoint left_toes = BodyJoint::left_toes;
constexpr BodyJoint right_lower_leg = BodyJoint::right_lower_leg;
constexpr BodyJoint right_foot = BodyJoint::right_foot;
constexpr BodyJoint right_toes = BodyJoint::right_toes;

using Script = std::function<BodyInput(double)>;

const Profile usual{.eye_height = 1.6};

/// The hands are held out in front of a trunk that is pitched as the head is.
BodyInput person(const Vec3& at, double pitch = 0, double yaw = 0) {
    const Rigid head_pose{at, turn(yaw, y_axis) * turn(pitch, x_axis)};
    const Rigid grip = right_grip_for(right_shoulder - eyes + Vec3{0.04, -0.32, -0.24});
    return {head_pose, {head_pose * mirrored(grip), head_pose * grip}};
}

BodyInput moved(const Rigid& by, BodyInput input) {
    input.head = by * input.head;
    for (const std::span<std::optional<Rigid>> poses :
         {std::span<std::optional<Rigid>>(input.grips), {input.trackers}}) {
        for (std::optional<Rigid>& pose : poses) {
            pose = pose ? std::optional(by * *pose) : pose;
        }
    }
    return input;
}

/// Sways, ducks, looks about and swings a hand.
BodyInput playing(double t) {
    BodyInput input =
        person(eyes + Vec3{0.08 * std::sin(1.7 * t), -0.2 * std::pow(std::sin(0.6 * t), 4), 0.04 * std::sin(1.1 * t)});
    input.head.orientation = turn(45 * std::sin(1.3 * t), y_axis) * turn(-15 * std::sin(t), x_axis);
    input.grips[1] = Rigid{{0.25 * std::sin(5 * t), 0.3 * std::sin(4 * t), 0}} * input.grips[1].value_or(Rigid{});
    return input;
}

/// As in a rhythm game: dips on each of two beats a second, sways on every fourth, and cuts with both hands.
BodyInput dancing(double t) {
    const double beat = 2 * full_turn * t;
    BodyInput input = person(eyes + Vec3{0.1 * std::sin(beat / 4), 0.015 * std::cos(beat) - 0.035, 0}, -10);
    for (std::size_t side = 0; side < 2; ++side) {
        const double cut = std::sin(beat / 2 + half_turn * static_cast<double>(side));
        input.grips[side] = Rigid{0.25 * cut * y_axis} * input.grips[side].value_or(Rigid{});
    }
    return input;
}

/// Walks a curve with a bob in each step, looks about, and then crouches.
BodyInput stroll(double t) {
    const double walked = t - glm::smoothstep(0.0, 1.0, t) * 0.5 * std::sin(t);
    const double crouch = 0.4 * glm::smoothstep(6.0, 8.0, t);
    return person(eyes + Vec3{2 * std::cos(0.3 * walked) + 0.02 * std::sin(5 * t),
                              -0.03 - 0.015 * std::cos(10 * t) - crouch, -2 * std::sin(0.3 * walked)},
                  -10 * std::sin(t), glm::degrees(0.3 * walked) + 10 * std::sin(1.3 * t));
}

std::vector<BodyJoints> play(const Script& script, double seconds, const Profile& profile = usual,
                             double step = frame_s) {
    Body body(profile);
    std::vector<BodyJoints> poses;
    for (int frame = 0; frame * step <= seconds; ++frame) {
        poses.push_back(body.follow(script(frame * step), step).joints);
    }
    return poses;
}

double farthest_apart(const BodyJoints& a, const BodyJoints& b) {
    double farthest = 0;
    for (std::size_t joint = 0; joint < a.size(); ++joint) {
        farthest = std::max(farthest, glm::distance(a[joint].position, b[joint].position));
    }
    return farthest;
}

double lowest_of(const BodyJoints& joints) {
    return std::ranges::min(joints, {}, [](const Rigid& joint) { return joint.position.y; }).position.y;
}

/// Of the stillest ankle or toes.
double least_foot_travel(const BodyJoints& a, const BodyJoints& b) {
    double least = std::numeric_limits<double>::infinity();
    for (const BodyJoint joint : {left_foot, left_toes, right_foot, right_toes}) {
        least = std::min(least, glm::distance(a[joint].position, b[joint].position));
    }
    return least;
}

/// Bones keep their length, nothing is under the floor, and no joint moves more than `most_travel` in a frame.
void require_sound(const std::vector<BodyJoints>& poses, double most_travel) {
    const BodyJoints rest = t_pose({});
    for (std::size_t frame = 0; frame < poses.size(); ++frame) {
        const BodyJoints& pose = poses[frame];
        for (std::size_t joint = 1; joint < pose.size(); ++joint) {
            const BodyJoint parent = parent_of(static_cast<BodyJoint>(joint)).value_or(hips);
            const double travel =
                frame == 0 ? 0 : glm::distance(pose[joint].position, poses[frame - 1][joint].position);
            CAPTURE(frame, body_joint_names[joint]);
            REQUIRE_THAT(glm::distance(pose[joint].position, pose[parent].position),
                         WithinAbs(glm::distance(rest[joint].position, rest[parent].position), 1e-6));
            REQUIRE(travel < most_travel);
        }
        CAPTURE(frame);
        for (const BodyJoint joint :
             {hips, left_lower_leg, left_foot, left_toes, right_lower_leg, right_foot, right_toes}) {
            REQUIRE(pose[joint].position.y > -0.01);
        }
    }
}

/// Where each part is in the default T-pose, with the eyes over the origin.
Trackers resting_parts() {
    const BodyJoints rest = t_pose({});
    Trackers parts{{rest[hips], Rigid{{0, rest[left_upper_arm].position.y, 0}}, rest[left_foot], rest[right_foot],
                    rest[left_lower_leg], rest[right_lower_leg], rest[left_lower_arm], rest[right_lower_arm]}};
    return moved({{0, 0, neck_in_head.z}}, {.trackers = parts}).trackers;
}

} // namespace

TEST_CASE("a layer of a network is a product of a matrix, on either instruction set") {
    constexpr std::size_t rows = 5;
    constexpr std::size_t columns = 48;
    Random random;
    Layer<rows, columns> layer{};
    Twins<rows> inputs{};
    std::ranges::generate(layer.weights, [&] { return static_cast<signed char>(random.between(-127, 127)); });
    for (const std::span<float> numbers : {std::span<float>(layer.scales), {layer.biases}, {inputs[0]}, {inputs[1]}}) {
        std::ranges::generate(numbers, [&] { return static_cast<float>(random.between(-1, 1)); });
    }
    const Kernels& kernels = kernels_for(GENERATE(InstructionSet::fastest, InstructionSet::portable));
    Twins<columns> outputs{};
    kernels.apply_layer({layer.weights,
                         layer.scales,
                         layer.biases,
                         rows,
                         columns,
                         {inputs[0].data(), inputs[1].data()},
                         {outputs[0].data(), outputs[1].data()}});
    for (std::size_t i = 0; i < 2 * columns; ++i) {
        double sum = 0;
        for (std::size_t row = 0; row < rows; ++row) {
            sum += inputs[i / columns][row] * static_cast<double>(layer.weights[row * columns + i % columns]);
        }
        REQUIRE_THAT(outputs[i / columns][i % columns],
                     WithinAbs(sum * layer.scales[i % columns] + layer.biases[i % columns], 1e-3));
    }

    const std::array<float, 3> from_input{0.3F, -0.8F, 1.1F};
    const std::array<float, 3> from_memory{-0.9F, 0.2F, 0.6F};
    float memory = 0.5F;
    kernels.update_memory(from_input.data(), from_memory.data(), &memory, 1);
    const double gate = 1 / (1 + std::exp(0.6));
    CHECK_THAT(memory, WithinAbs(glm::mix(std::tanh(1.1 + gate * 0.6), 0.5, gate), 1e-4));
}

TEST_CASE("in a T-pose every joint is about where the T-pose has it, with no turn") {
    const Rigid grip = right_grip_for(right_shoulder + Vec3{0.55, 0, 0}, turn(90, z_axis));
    const BodyJoints pose = play([&](double) { return BodyInput{{eyes}, with_its_mirror_image(grip)}; }, 2).back();
    const BodyJoints rest = t_pose({});
    for (std::size_t joint = 0; joint < pose.size(); ++joint) {
        CAPTURE(body_joint_names[joint]);
        CHECK(glm::distance(pose[joint].position, rest[joint].position + Vec3{0, 0, neck_in_head.z}) < 0.09);
        CHECK(glm::degrees(angle_between(pose[joint].orientation, {1, 0, 0, 0})) < 25);
    }
}

TEST_CASE("someone who stands and plays takes no step") {
    const std::vector<BodyJoints> poses = play(GENERATE(Script(playing), Script(dancing)), 60);
    require_sound(poses, 0.04);
    for (const BodyJoints& pose : poses) {
        for (const BodyJoint toes : {left_toes, right_toes}) {
            REQUIRE(glm::distance(pose[toes].position, poses[0][toes].position) < 0.02);
        }
    }
}

TEST_CASE("a joystick's travel, or a head that glides, makes steps on a foot that stays still") {
    const Vec3 velocity = GENERATE(Vec3{0, 0, -1}, Vec3{0.7, 0, 0}, Vec3{0, 0, 0.6}, Vec3{1, 0, -1.5});
    const bool is_told = GENERATE(true, false);
    CAPTURE(velocity.x, velocity.z, is_told);
    const std::vector<BodyJoints> poses = play(
        [&](double t) {
            BodyInput input = person(eyes + velocity * t);
            input.travel = is_told ? velocity : Vec3(0);
            return input;
        },
        6);
    require_sound(poses, 0.12);
    double skated = 0;
    double highest = 0;
    for (std::size_t frame = 90; frame < poses.size(); ++frame) {
        const BodyJoints& pose = poses[frame];
        skated += least_foot_travel(pose, poses[frame - 1]);
        highest = std::max(highest, std::min(pose[left_foot].position.y, pose[left_toes].position.y));
        REQUIRE(lowest_of(pose) < 0.08);
        REQUIRE(glm::length((pose[left_foot].position - pose[hips].position) * Vec3{1, 0, 1}) < 0.6);
    }
    CHECK(skated < 0.1 * 5 * glm::length(velocity));
    CHECK(highest > 0.05);
}

TEST_CASE("turning round on the spot takes the feet and the hips round") {
    const std::vector<BodyJoints> poses =
        play([](double t) { return person(eyes, 0, 180 * glm::smoothstep(0.5, 2.5, t)); }, 5);
    require_sound(poses, 0.05);
    for (const BodyJoint joint : {hips, left_foot, right_foot}) {
        CHECK((poses.back()[joint].orientation * z_axis).z < -std::cos(glm::radians(40.0)));
    }
}

TEST_CASE("a jump takes both feet off the floor, and they land again") {
    const auto jumping = [](double t) { // It dips, pushes off at 2.2 m/s, and flies for 0.45 s.
        const double flight = t - 1.6;
        const double height =
            flight < 0      ? -0.3 * std::pow(std::sin(half_turn * std::pow(std::max(t - 1, 0.0) / 0.6, 1.4)), 1.2)
            : flight < 0.45 ? 2.2 * flight - 4.9 * flight * flight
                            : -0.2 * std::sin(half_turn * std::min((flight - 0.45) / 0.4, 1.0));
        return person(eyes + height * y_axis);
    };
    const std::vector<BodyJoints> poses = play(jumping, 4);
    require_sound(poses, 0.06);
    CHECK(lowest_of(poses[164]) > 0.1);
    CHECK(lowest_of(poses.back()) < 0.035);
}

TEST_CASE("the body sits on a chair or the floor, kneels and lies down, and stays above the floor") {
    const auto ending_at = [](const Vec3& at, double pitch) {
        const std::vector<BodyJoints> poses = play(
            [&](double t) {
                const double done = glm::smoothstep(0.5, 3.0, t);
                return person(glm::mix(eyes, at, done), pitch * done * done);
            },
            6);
        CAPTURE(at.y, pitch);
        // A head that goes straight down flings the feet a metre and a half, which no person could do.
        require_sound(poses, at.z == 0 ? 0.15 : 0.06);
        return poses.back();
    };
    const BodyJoints on_chair = ending_at({0, 1.22, 0.4}, 0);
    CHECK_THAT(on_chair[hips].position.y, WithinAbs(0.52, 0.08));
    CHECK(on_chair[left_foot].position.z < on_chair[hips].position.z - 0.2);

    const BodyJoints on_floor = ending_at({0, 0.8, 0.35}, 0);
    CHECK(on_floor[hips].position.y < 0.2);
    CHECK(on_floor[left_foot].position.z < on_floor[hips].position.z - 0.25);

    const BodyJoints on_all_fours = ending_at({0, 0.5, -0.6}, -70);
    CHECK(on_all_fours[left_lower_leg].position.y < 0.12);

    for (const auto& [pitch, back] : {std::pair(90.0, 0.9), {-85.0, -0.85}, {90.0, 0.0}, {-85.0, 0.0}}) {
        const BodyJoints lying = ending_at({0, pitch > 0 ? 0.2 : 0.12, back}, pitch);
        CHECK(lying[hips].position.y < 0.25);
        CHECK((lying[head].position.z - lying[left_foot].position.z) * pitch / std::abs(pitch) > 1);
    }
}

TEST_CASE("a seated profile sits, and a head with no floor stands") {
    const BodyJoints seated = play([](double) { return person({0, 1.2, 0}); }, 2, {.seated = true}).back();
    CHECK_THAT(seated[hips].position.y, WithinAbs(0.5, 0.08));
    CHECK(seated[left_lower_leg].position.z < seated[hips].position.z - 0.3);

    Body body;
    const BodyPose& floorless = body.follow(person(Vec3(0)), 0);
    CHECK_THAT(floorless.floor, WithinAbs(-1.6, 1e-9));
    CHECK_THAT(lowest_of(floorless.joints), WithinAbs(-1.6 + 0.025, 0.01));
}

TEST_CASE("moving, turning or mirroring a take does the same to the whole body, and the frame rate hardly matters") {
    constexpr double step = 1.0 / 144;
    const Rigid move{{5, 0.7, 2}, turn(170, y_axis)};
    const std::vector<BodyJoints> plain = play(stroll, 10, usual, step);
    const std::vector<BodyJoints> slow = play(stroll, 10, usual, 4 * step);
    const std::vector<BodyJoints> elsewhere = play(
        [&](double t) {
            BodyInput input = moved(move, stroll(t));
            input.floor = move.position.y;
            return input;
        },
        10, usual, step);
    const std::vector<BodyJoints> reflected = play(
        [](double t) {
            const BodyInput input = stroll(t);
            return BodyInput{mirrored(input.head),
                             {mirrored(input.grips[1].value_or(Rigid{})), mirrored(input.grips[0].value_or(Rigid{}))}};
        },
        10, usual, step);
    require_sound(plain, 0.04);
    double drift = 0;
    for (std::size_t frame = 0; frame < plain.size(); ++frame) {
        BodyJoints expected{};
        std::ranges::transform(plain[frame], expected.begin(), [&](const Rigid& joint) { return move * joint; });
        CAPTURE(frame);
        REQUIRE(farthest_apart(elsewhere[frame], expected) < 1e-5);
        std::ranges::transform(plain[frame], expected.begin(), [](const Rigid& joint) { return mirrored(joint); });
        std::swap_ranges(&expected[BodyJoint::left_shoulder], &expected[BodyJoint::right_shoulder],
                         &expected[BodyJoint::right_shoulder]);
        std::swap_ranges(&expected[BodyJoint::left_upper_leg], &expected[BodyJoint::right_upper_leg],
                         &expected[BodyJoint::right_upper_leg]);
        REQUIRE(farthest_apart(reflected[frame], expected) < 1e-5);
        drift += frame % 4 == 0 ? farthest_apart(slow[frame / 4], plain[frame]) : 0;
    }
    CHECK(drift / static_cast<double>(slow.size()) < 0.005);

    const std::vector<BodyJoints> on_the_spot = play(playing, 10, usual, step);
    const std::vector<BodyJoints> slow_on_the_spot = play(playing, 10, usual, 4 * step);
    for (std::size_t frame = 0; frame < on_the_spot.size(); frame += 4) {
        REQUIRE(farthest_apart(slow_on_the_spot[frame / 4], on_the_spot[frame]) < 0.01);
    }
}

TEST_CASE("a teleport takes the whole body along") {
    const Rigid jump{{3, 1, -4}, turn(45, y_axis)};
    Body still(usual);
    Body teleported(usual);
    for (int frame = 0; frame < 400; ++frame) {
        const BodyJoints expected = still.follow(stroll(frame * frame_s), frame_s).joints;
        const Rigid by = frame < 200 ? Rigid{} : jump;
        if (frame == 200) {
            teleported.teleport(jump);
        }
        BodyInput input = moved(by, stroll(frame * frame_s));
        input.floor = by.position.y;
        BodyJoints pose = teleported.follow(input, frame_s).joints;
        std::ranges::transform(pose, pose.begin(), [&](const Rigid& joint) { return inverse(by) * joint; });
        REQUIRE(farthest_apart(pose, expected) < 1e-5);
    }
}

TEST_CASE("a body that stands for an hour neither creeps nor allocates, and outlives any input") {
    Body body(usual);
    BodyInput input = person(eyes);
    input.trackers[TrackerRole::waist] = resting_parts()[TrackerRole::waist];
    body.follow(input, 0);
    const auto allocated = allocation_count();
    for (int second = 0; second < 60; ++second) {
        body.follow(input, 1);
    }
    const BodyJoints settled = body.follow(input, 1).joints;
    double farthest = 0;
    for (int second = 0; second < 3600; ++second) {
        farthest = std::max(farthest, farthest_apart(body.follow(input, 1).joints, settled));
    }
    const auto allocations = allocation_count() - allocated;
    CHECK(allocations == 0);
    CHECK(farthest < 1e-4);

    Random random;
    for (int frame = 0; frame < 3000; ++frame) {
        const auto anywhere = [&] {
            return Rigid{eyes + random.direction() * std::pow(10.0, random.between(-2, 2)), random.rotation()};
        };
        BodyInput wild{anywhere(), {anywhere(), anywhere()}};
        wild.trackers[frame % wild.trackers.size()] = frame % 7 == 0 ? Rigid{Vec3(std::nan(""))} : anywhere();
        for (const Rigid& joint : body.follow(wild, frame % 3 * 0.1).joints) {
            REQUIRE(std::isfinite(glm::length(joint.position)));
            REQUIRE_THAT(glm::length(joint.orientation), WithinAbs(1, 1e-9));
        }
    }
}

TEST_CASE("any trackers come and go without a pop, and while one is there its part is on it") {
    Random random;
    Trackers parts = resting_parts();
    parts[TrackerRole::waist] = Rigid{{0.05, 0.84, 0.14}, turn(20, y_axis)};
    parts[TrackerRole::left_foot] = Rigid{{-0.25, 0.25, -0.1}, turn(30, y_axis)};
    parts[TrackerRole::right_foot] = Rigid{{0.2, 0.063, 0.25}, turn(-25, y_axis)};
    Profile profile = usual;
    for (std::optional<Rigid>& mount : profile.mounts) {
        mount = {0.08 * random.direction(), random.rotation()};
    }
    std::array<bool, tracker_names.size()> worn{};
    const std::vector<BodyJoints> poses = play(
        [&](double t) {
            BodyInput input = person(eyes - 0.04 * y_axis);
            for (std::size_t role = 0; role < worn.size(); ++role) {
                worn[role] = t < 20 ? worn[role] != (random.between(0, 1) < 0.02) : role == 0 || role == 2 || role == 3;
                input.trackers[role] =
                    worn[role] ? std::optional(parts[role].value_or(Rigid{}) * profile.mounts[role].value_or(Rigid{}))
                               : std::nullopt;
            }
            return input;
        },
        21, profile);
    require_sound(poses, 0.04);
    for (const auto& [role, joint] : {std::pair(TrackerRole::waist, hips),
                                      {TrackerRole::left_foot, left_foot},
                                      {TrackerRole::right_foot, right_foot}}) {
        const Rigid part = parts[role].value_or(Rigid{});
        CHECK(glm::distance(poses.back()[joint].position, part.position) < 0.005);
        CHECK(angle_between(poses.back()[joint].orientation, part.orientation) < 1e-6);
    }
}

TEST_CASE("a tracker on an elbow or a knee turns that limb toward it") {
    const Vec3 elbow = right_shoulder + Vec3{0.3, 0, 0};
    const Vec3 knee{0.09 + 0.2, 0.4, -0.08};
    const BodyJoints pose =
        play(
            [&](double) {
                BodyInput input = person(eyes - 0.2 * y_axis);
                input.grips[1] = right_grip_for(elbow + Vec3{0, -0.2, -0.25});
                input.trackers[TrackerRole::right_elbow] = {elbow - 0.2 * y_axis};
                input.trackers[TrackerRole::right_knee] = {knee, turn(-45, y_axis) * turn(40, x_axis)};
                return input;
            },
            2)
            .back();
    CHECK(glm::distance(pose[right_lower_arm].position, elbow - 0.2 * y_axis) < 0.01);
    CHECK(glm::distance(pose[right_lower_leg].position, knee) < 0.06);
}

TEST_CASE("one T-pose finds the trackers' roles and mounts, in any order and facing any way") {
    Random random;
    const Rigid grip = right_grip_for(right_shoulder + Vec3{0.55, 0, 0}, turn(90, z_axis));
    constexpr std::array<Vec3, 8> straps{{{0, 0.07, -0.11},
                                          {0, -0.1, -0.12},
                                          {0, 0.03, -0.08},
                                          {0, 0.03, -0.08},
                                          {0, 0.065, -0.07},
                                          {0, 0.065, -0.07},
                                          {0.06, 0.04, 0},
                                          {-0.06, 0.04, 0}}};
    for (unsigned subset = 1; subset < 256; ++subset) {
        const Rigid place{{random.between(-2, 2), 0, 1}, turn(random.between(-180, 180), y_axis)};
        std::vector<Rigid> trackers{place * Rigid{{1.5, 0.8, -1}}}; // On a table.
        std::vector<std::optional<TrackerRole>> roles{std::nullopt};
        Trackers mounts{};
        for (std::size_t role = mounts.size(); role-- > 0;) {
            if ((subset >> role & 1U) != 0) {
                trackers.push_back(place * resting_parts()[role].value_or(Rigid{}) *
                                   mounts[role].emplace(Rigid{straps[role], random.rotation()}));
                roles.emplace_back(static_cast<TrackerRole>(role));
            }
        }
        const TrackerCalibration found =
            calibrate_trackers(usual, place * Rigid{eyes}, {place * mirrored(grip), place * grip}, trackers);
        REQUIRE(found.roles == roles);
        REQUIRE_THAT(found.profile.thigh.value_or(0) + found.profile.shin.value_or(0), WithinAbs(0.82, 0.005));
        for (std::size_t role = 0; role < mounts.size(); ++role) {
            REQUIRE(found.profile.mounts[role].has_value() == mounts[role].has_value());
            const Rigid error = inverse(mounts[role].value_or(Rigid{})) * found.profile.mounts[role].value_or(Rigid{});
            REQUIRE(glm::length(error.position) + angle_between(error.orientation, {1, 0, 0, 0}) < 0.005);
        }
    }
}

TEST_CASE("a belt that is worn higher means longer legs") {
    const Rigid grip = right_grip_for(right_shoulder + Vec3{0.55, 0, 0}, turn(90, z_axis));
    const auto leg_for = [&](double belt) {
        return proportions_for(
                   calibrate_trackers(usual, {eyes}, {mirrored(grip), grip}, std::array{Rigid{{0, belt, -0.02}}})
                       .profile,
                   0)
            .leg();
    };
    CHECK(leg_for(1.0) > leg_for(0.92) + 0.03);
}

} // namespace marionette

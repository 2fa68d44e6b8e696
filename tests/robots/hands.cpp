#include "tests/robots/hands.hpp"

#include "ik/skeleton/rotation.hpp"
#include "ik/skeleton/rotation_vector.hpp"

#include <random>

namespace marionette::trials {
namespace {

constexpr double return_s = 0.6;

Vec3 random_vector(std::mt19937& random, auto&& distribution) {
    return {distribution(random), distribution(random), distribution(random)};
}

Hand returning(const Hand& hand, double seconds) {
    return [=](double time) {
        const double last = seconds - return_s;
        return blend(hand(std::min(time, last)), {}, std::clamp((time - last) / return_s, 0.0, 1.0));
    };
}

} // namespace

Hand rough_hand(unsigned seed, double seconds, double reach, double turn) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> any(-1, 1);
    std::map<double, Rigid> keys{{0, {}}};
    while (keys.rbegin()->first < seconds) {
        const auto [time, last] = *keys.rbegin();
        const Rigid next{reach * random_vector(random, any), ik::rotation_by(turn * random_vector(random, any))};
        const bool pauses = any(random) > 0.6;
        keys[time + 0.65 + 0.45 * any(random)] = pauses ? last : next;
    }
    return returning(
        [keys](double time) {
            const auto after = keys.upper_bound(time);
            const auto before = std::prev(after);
            return blend(before->second, after->second, (time - before->first) / (after->first - before->first));
        },
        seconds);
}

Hand captured_hand(const Model& performer, bool right, double seconds) {
    constexpr double metres_a_unit = 0.056444;
    constexpr double after_t_pose_s = 0.05;
    const Quat robot_from_clip(glm::dmat3{0, 1, 0, 0, 0, 1, 1, 0, 0});
    const int joint = performer.skeleton.find(right ? "RightHand" : "LeftHand").value_or(0);
    const auto pose_at = [=, &performer](double time) {
        Pose pose = rest_pose(performer.skeleton);
        sample(performer.clips.front(), performer.skeleton, time + after_t_pose_s, pose);
        pose.front().position *= Vec3{0, 1, 0};
        std::vector<Transform> frames(pose.size());
        forward_kinematics(performer.skeleton, pose, frames);
        return Rigid{{}, robot_from_clip} * Rigid{metres_a_unit * frames[joint].position, frames[joint].orientation};
    };
    return returning(
        [pose_at, first = pose_at(0)](double time) {
            const Rigid now = pose_at(time);
            return Rigid{now.position - first.position, now.orientation * glm::conjugate(first.orientation)};
        },
        seconds);
}

Hand circling_hand(unsigned seed, double radius, double speed) {
    std::mt19937 random(seed);
    const Vec3 u = glm::normalize(random_vector(random, std::normal_distribution()));
    const Vec3 v = ik::any_perpendicular(u);
    return [=](double time) {
        const double angle = time * speed / radius;
        return Rigid{radius * std::min(time, 1.0) * (u * std::cos(angle) + v * std::sin(angle))};
    };
}

Hand jittering_hand(unsigned seed, double metres, double radians) {
    auto sample = [=, random = std::mt19937(seed), noise = std::normal_distribution()]() mutable {
        return Rigid{metres * random_vector(random, noise), ik::rotation_by(radians * random_vector(random, noise))};
    };
    const Rigid at_grab = sample();
    return [=](double) mutable {
        const Rigid now = sample();
        return Rigid{now.position - at_grab.position, now.orientation * glm::conjugate(at_grab.orientation)};
    };
}

} // namespace marionette::trials

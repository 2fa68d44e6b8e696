#include "ik/body/heading.hpp"
#include "ik/body/sides.hpp"
#include "ik/body/tracking.hpp"
#include "ik/skeleton/rotation.hpp"

namespace marionette {
using namespace ik;
namespace {

using Places = EnumArray<TrackerRole, Vec3, tracker_names.size()>;

Places part_origins(const Proportions& body) {
    using enum BodyJoint;
    const BodyJoints joints = t_pose(body);
    return {{joints[hips].position, (joints[left_upper_arm].position + joints[right_upper_arm].position) / 2.0,
             joints[left_foot].position, joints[right_foot].position, joints[left_lower_leg].position,
             joints[right_lower_leg].position, joints[left_lower_arm].position, joints[right_lower_arm].position}};
}

/// How far above the origin of its part a tracker is usually worn, in eye heights.
constexpr EnumArray<TrackerRole, double, tracker_names.size()> usual_rise{
    {0.045, -0.06, 0.015, 0.015, 0.04, 0.04, 0, 0}};

/// Pairs the nearest tracker and role, again and again.
std::vector<std::optional<TrackerRole>> find_roles(const Proportions& body, std::span<const Rigid> trackers) {
    const double farthest = 0.19 * body.eye_height;
    const Places origins = part_origins(body);
    std::multimap<double, std::pair<std::size_t, TrackerRole>> pairs;
    for (std::size_t tracker = 0; tracker < trackers.size(); ++tracker) {
        for (std::size_t role = 0; role < origins.size(); ++role) {
            const Vec3 usual = origins[role] + Vec3{0, usual_rise[role] * body.eye_height, 0};
            // A strap may have the tracker in front or behind.
            if (const double distance = glm::length((trackers[tracker].position - usual) * Vec3{1, 1, 0.7});
                distance < farthest && is_finite(trackers[tracker])) {
                pairs.emplace(distance, std::pair(tracker, static_cast<TrackerRole>(role)));
            }
        }
    }
    std::vector<std::optional<TrackerRole>> roles(trackers.size());
    for (const auto& [distance, pair] : pairs) {
        if (!roles[pair.first] && std::ranges::find(roles, pair.second) == roles.end()) {
            roles[pair.first] = pair.second;
        }
    }
    return roles;
}

/// A strap's place varies about as much as legs do among people of one height, so each has half the say.
void measure_legs(const Proportions& average, const Trackers& worn, Profile& profile) {
    const Places origins = part_origins(average);
    const auto excess = [&](TrackerRole role, double otherwise) {
        const double height = worn[role] ? worn[role]->position.y - usual_rise[role] * average.eye_height : 0;
        return worn[role] ? std::clamp((height - origins[role].y) / 2, -0.06 * average.leg(), 0.06 * average.leg())
                          : otherwise;
    };
    const double at_hips = excess(TrackerRole::waist, 0);
    const double at_knees =
        (excess(TrackerRole::left_knee, at_hips / 2) + excess(TrackerRole::right_knee, at_hips / 2)) / 2;
    profile.thigh = average.thigh + at_hips - at_knees;
    profile.shin = average.shin + at_knees;
}

} // namespace

TrackerCalibration calibrate_trackers(const Profile& profile, const Rigid& head, const std::array<Rigid, 2>& grips,
                                      std::span<const Rigid> trackers) {
    constexpr Vec3 up{0, 1, 0};
    const Rigid body_from_world = inverse(
        {across(chest_under(head), up), yawed(angle_about(up, {1, 0, 0}, grips[1].position - grips[0].position))});
    std::vector<Rigid> in_body;
    for (const Rigid& tracker : trackers) {
        in_body.push_back(body_from_world * tracker);
    }
    TrackerCalibration found{profile};
    found.profile.mounts = {};
    found.profile.tracker_devices = {};
    const Proportions guessed = proportions_for(profile, head.position.y);
    found.roles =
        profile.seated ? std::vector<std::optional<TrackerRole>>(trackers.size()) : find_roles(guessed, in_body);
    Trackers worn{};
    for (std::size_t tracker = 0; tracker < trackers.size(); ++tracker) {
        if (const std::optional<TrackerRole> role = found.roles[tracker]) {
            worn[*role] = in_body[tracker];
        }
    }
    if (std::ranges::count(worn, false, &std::optional<Rigid>::has_value) == std::ssize(worn)) {
        return found;
    }
    measure_legs(guessed, worn, found.profile);

    // People stand with their feet apart, and hold their arms a little low, so the limbs go through what is tracked.
    Places origins = part_origins(proportions_for(found.profile, head.position.y));
    for (std::size_t side = 0; side < 2; ++side) {
        if (const TrackerRole foot = on_side(side, TrackerRole::left_foot); worn[foot]) {
            origins[on_side(side, TrackerRole::left_knee)].x += (worn[foot]->position.x - origins[foot].x) / 2;
            origins[foot].x = worn[foot]->position.x;
        }
        const Vec3 shoulder = origins[TrackerRole::chest] + Vec3{sign_of_side(side) * guessed.shoulder_width / 2, 0, 0};
        const Vec3 wrist = body_from_world * grips[side] * as_right(side, Rigid{guessed.wrist_in_grip}).position;
        origins[on_side(side, TrackerRole::left_elbow)] = glm::mix(shoulder, wrist, guessed.upper_arm / guessed.arm());
    }
    for (std::size_t role = 0; role < worn.size(); ++role) {
        found.profile.mounts[role] = worn[role] ? std::optional(Rigid{-origins[role]} * *worn[role]) : std::nullopt;
    }
    return found;
}

} // namespace marionette

#include "engine/formats/take/take_from_clip.hpp"

#include "engine/formats/take/clip_person.hpp"
#include "ik/body/foot.hpp"
#include "ik/body/sides.hpp"
#include "ik/quantile.hpp"
#include "ik/retarget/humanoid.hpp"

#include <marionette/body.hpp>

#include <fmt/format.h>
#include <marionette/retarget.hpp>

#include <algorithm>
#include <cmath>

namespace marionette::formats {
namespace {

constexpr Vec3 eyes_in_head{0, 0.09, -0.09};        // From the joint at the base of the skull.
constexpr double usual_pitch = glm::radians(-10.0); // People look a little down.
constexpr double sampling_rate = 90;                // For a clip with no frames of its own.
constexpr Vec3 up{0, 1, 0};

/// In metres, with Y up.
struct Moment {
    double time = 0;
    Rigid skull;
    std::array<Quat, 2> grips{};
    PerformerPose truth;
    std::array<Quat, tracker_names.size()> parts{};
    double lowest = 0;
};

std::vector<Moment> follow(const Skeleton& skeleton, const Clip& clip, const Person& person) {
    Pose pose = rest_pose(skeleton);
    Pose world = pose;
    sample(clip, skeleton, clip.start, pose);
    forward_kinematics(skeleton, pose, world);
    const Vec3 spine = world[person.head.joint].position - world[0].position;
    const bool z_up = person.rests_z_up && spine.z > std::abs(spine.y);
    const Quat y_up = z_up ? y_up_from_z_up() : Rigid{}.orientation;
    const auto place = [&](const Transform& joint) { return y_up * joint.position * person.metres_per_unit; };
    const auto facing = [&](const Mount& mount) {
        return y_up * world[mount.joint].orientation * mount.joint_from_device;
    };

    const std::size_t rows = clip.frames.rows();
    std::vector<double> times(rows);
    for (std::size_t row = 0; row < rows; ++row) {
        times[row] = clip.start + static_cast<double>(row) * clip.frames.interval;
    }
    std::vector<Moment> moments;
    for (const double time : rows > 0 ? times : even_times(clip.start, clip.end, sampling_rate)) {
        sample(clip, skeleton, time, pose);
        forward_kinematics(skeleton, pose, world);
        Moment& moment = moments.emplace_back(Moment{time, {place(world[person.head.joint]), facing(person.head)}});
        moment.lowest = moment.skull.position.y;
        for (const int joint : person.flesh) {
            moment.lowest = std::min(moment.lowest, place(world[joint]).y);
        }
        for (const std::size_t side : both_sides) {
            moment.grips[side] = facing(person.hands[side]);
            std::transform(person.arms[side].begin(), person.arms[side].end(), moment.truth.arms[side].begin(),
                           [&](int joint) { return place(world[joint]); });
        }
        if (person.legs) {
            auto* next = moment.truth.body.emplace().begin();
            *next++ = moment.skull.position;
            for (const std::array<int, 4>& leg : *person.legs) {
                next = std::ranges::transform(leg, next, [&](int joint) { return place(world[joint]); }).out;
            }
            std::ranges::transform(person.parts, moment.parts.begin(), facing);
        }
    }
    return moments;
}

/// Converters often put a T-pose before the motion. It shows as one leap of the hands.
bool begins_with_still_pose(const std::vector<Moment>& moments) {
    constexpr double shortest_leap_m = 0.1;
    constexpr double times_the_next_step = 5;
    const auto step = [&](std::size_t from) {
        const auto moved = [&](std::size_t side) {
            return glm::distance(moments[from].truth.arms[side][2], moments[from + 1].truth.arms[side][2]);
        };
        return moved(left) + moved(right);
    };
    return moments.size() > 2 && step(0) > std::max(shortest_leap_m, times_the_next_step * step(1));
}

template <typename Measure>
double quantile(const std::vector<Moment>& moments, double share, Measure measure) {
    std::vector<double> values(moments.size());
    std::transform(moments.begin(), moments.end(), values.begin(), measure);
    return ik::quantile(std::move(values), share);
}

void add_moment(Moment moment, double time, const Rigid& stage_from_clip, const Rigid& skull_from_eyes, Take& take) {
    const auto add = [&](DeviceTracks& device, const Rigid& pose) {
        device.given = true;
        device.position.push_back({time, stage_from_clip * pose.position});
        device.orientation.push_back({time, glm::normalize(stage_from_clip.orientation * pose.orientation)});
    };
    auto& [arms, body] = moment.truth;
    add(take.head, moment.skull * skull_from_eyes);
    for (const std::size_t side : both_sides) {
        add(take.hands[side],
            Rigid{arms[side][2], moment.grips[side]} * ik::as_right(side, Rigid{-wrist_in_right_grip}));
    }
    if (body) {
        const auto& [head, left_hip, left_knee, left_ankle, left_toes, right_hip, right_knee, right_ankle, right_toes] =
            *body;
        const std::array origins{(left_hip + right_hip) / 2.0,
                                 (arms[left][0] + arms[right][0]) / 2.0,
                                 left_ankle,
                                 right_ankle,
                                 left_knee,
                                 right_knee,
                                 arms[left][1],
                                 arms[right][1]};
        for (std::size_t role = 0; role < origins.size(); ++role) {
            add(take.trackers[role], {origins[role], moment.parts[role]});
            take.trackers[role].serial.resize(1);
        }
    }
    for (const std::span<Vec3> joints :
         {std::span<Vec3>(arms[left]), {arms[right]}, body ? std::span<Vec3>(*body) : std::span<Vec3>()}) {
        std::ranges::transform(joints, joints.begin(), [&](const Vec3& joint) { return stage_from_clip * joint; });
    }
    take.duration = take.line_times.emplace_back(time);
    take.performer.push_back({time, moment.truth});
}

/// A profile's foot has an ankle at the usual height for its length. So that a taller foot does not seem lifted, its
/// tracker is moved down to there, and the shin is made that much longer.
void fit_feet_to_profile(const Person& person, double sole, Take& take) {
    constexpr Range feet_m{0.06, 0.25};
    Profile& profile = take.profile.value();
    const double bone = person.ball.z / ik::foot_shape(1).ball.z;
    profile.foot = feet_m.contains(bone) ? std::optional(bone) : std::nullopt;
    const Proportions body = proportions_for(profile, 0);
    const double extra =
        std::max(person.ankle_over_lowest + sole - ik::foot_shape(body.foot).ankle_height, -body.shin / 2);
    profile.shin = body.shin + extra;
    for (const TrackerRole role : {TrackerRole::left_foot, TrackerRole::right_foot}) {
        DeviceTracks& foot = take.trackers[static_cast<std::size_t>(role)];
        for (std::size_t key = 0; key < foot.position.size(); ++key) {
            foot.position[key].value -= foot.orientation[key].value * (extra * up);
        }
    }
}

} // namespace

double guess_metres_per_unit(double arm_length) {
    constexpr double shortest_m = 0.36;
    constexpr double longest_m = 0.70;
    constexpr double inch = 0.0254;
    for (const double unit : {1.0, 0.01, inch, inch / 0.45, 0.001, 0.1}) { // The fourth is CMU's.
        if (arm_length * unit >= shortest_m && arm_length * unit <= longest_m) {
            return unit;
        }
    }
    return Proportions().arm() / arm_length;
}

Result<Take> take_from_clip(const Model& model, const Clip& clip, ClipUse use) {
    const Skeleton& skeleton = model.skeleton;
    if (clip.end - clip.start > max_take_time) {
        return Error{fmt::format("the clip is longer than a take's limit of {} seconds", max_take_time)};
    }
    const Result<Person> person = find_person(skeleton, model.humanoid);
    if (!person) {
        return person.error();
    }
    std::vector<Moment> moments = follow(skeleton, clip, *person);
    if (use == ClipUse::as_take && begins_with_still_pose(moments)) {
        moments.erase(moments.begin());
    }
    // Head markers may sit far from level; a headset does not.
    const double pitch = quantile(moments, 0.5, [](const Moment& moment) {
        return std::asin(std::clamp((moment.skull.orientation * Vec3{0, 0, -1}).y, -1.0, 1.0));
    });
    const Rigid skull_from_eyes =
        Rigid{.orientation = glm::angleAxis(use == ClipUse::as_take ? usual_pitch - pitch : 0, Vec3{1, 0, 0})} *
        Rigid{eyes_in_head};
    constexpr double true_floor_within_m = 0.1;
    constexpr double highest_seat_m = 0.6;
    const double resting_floor = person->figure.floor * person->metres_per_unit;
    double floor = person->has_legs
                       ? quantile(moments, 0.1, [](const Moment& moment) { return moment.lowest; }) - sole_m
                       : quantile(moments, 0.5, [](const Moment& moment) { return moment.skull.position.y; }) +
                             eyes_in_head.y - standing_rig().head.position.y;
    // A rig that rests on its origin has its floor there, even in a clip that is all in a jump or on a chair.
    const bool is_on_origin = use == ClipUse::as_captured && std::abs(resting_floor) < true_floor_within_m / 2 &&
                              floor > -true_floor_within_m / 2 && floor < highest_seat_m;
    floor = is_on_origin ? 0 : floor;
    const Rigid first = moments.front().skull * skull_from_eyes;
    const Rigid origin = use == ClipUse::as_take
                             ? Rigid{{first.position.x, floor, first.position.z},
                                     glm::angleAxis(2 * std::atan2(first.orientation.y, first.orientation.w), up)}
                             : Rigid{{0, std::abs(floor) < true_floor_within_m ? 0 : floor, 0}};
    Take take{.profile = profile_of(person->figure, person->metres_per_unit), .floor = floor - origin.position.y};
    for (const Moment& moment : moments) {
        add_moment(moment, moment.time - moments.front().time, inverse(origin), skull_from_eyes, take);
    }
    if (use == ClipUse::as_captured && person->legs) {
        fit_feet_to_profile(*person, is_on_origin ? sole_m + resting_floor : sole_m, take);
    }
    if (std::optional<std::string> guesses = ik::describe_guesses(skeleton, person->figure)) {
        take.warnings.push_back(std::move(*guesses));
    }
    return take;
}

} // namespace marionette::formats

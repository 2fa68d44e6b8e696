#include "engine/formats/take/take_from_clip.hpp"

#include "engine/formats/io/words.hpp"
#include "ik/body/sides.hpp"
#include "ik/quantile.hpp"
#include "ik/retarget/humanoid.hpp"
#include "ik/skeleton/rotation.hpp"

#include <marionette/body.hpp>

#include <fmt/format.h>
#include <marionette/retarget.hpp>

#include <algorithm>
#include <cmath>

namespace marionette::formats {
namespace {

constexpr Vec3 eyes_in_head{0, 0.09, -0.09};        // From the joint at the base of the skull.
constexpr double usual_pitch = glm::radians(-10.0); // People look a little down.
constexpr double sole_m = 0.02;                     // Below the lowest joint.
constexpr double sampling_rate = 90;                // For a clip with no frames of its own.
constexpr Vec3 up{0, 1, 0};

Quat y_up_from_z_up() {
    return glm::angleAxis(-glm::half_pi<double>(), Vec3{1, 0, 0});
}

/// In CMU's skeletons the hand only twists, and the wrist's bend is in a joint below it.
int joint_that_turns_hand(const Skeleton& skeleton, int hand) {
    for (int index = hand; index < skeleton.size(); ++index) {
        if (skeleton[index].parent == hand && lower_case(skeleton[index].name).ends_with("fingerbase")) {
            return index;
        }
    }
    return hand;
}

/// A joint that a device rides on.
struct Mount {
    int joint = no_joint;
    Quat joint_from_device{1, 0, 0, 0};
};

struct Person {
    Mount head;
    std::array<Mount, 2> hands;
    std::array<std::array<int, 3>, 2> arms{};              ///< Shoulder, elbow and wrist.
    std::optional<std::array<std::array<int, 4>, 2>> legs; ///< Hip, knee, ankle and toes, if they were found.
    std::array<Mount, tracker_names.size()> parts;         ///< What turns each tracker, if there are legs.
    RestingFigure figure;
    double metres_per_unit = 1;
    bool has_legs = false;
    bool rests_z_up = false;
};

/// Of a frame with these Y and Z axes; Z is adjusted if they are not perpendicular.
Quat frame_of(const Vec3& y_axis, const Vec3& z_axis) {
    const Vec3 y = glm::normalize(y_axis);
    const Vec3 x = glm::normalize(glm::cross(y, z_axis));
    return glm::quat_cast(glm::dmat3(x, y, glm::cross(x, y)));
}

/// The head and both arms, by names and by the tree's shape. The skeleton may stand along Y or along Z.
Result<Person> find_joints(const Skeleton& skeleton, const Pose& rest) {
    constexpr std::array arm_parts{"UpperArm", "LowerArm", "Hand"};
    std::string missing;
    for (const Quat& upright : {Rigid{}.orientation, y_up_from_z_up()}) {
        std::vector<Vec3> places(rest.size());
        std::transform(rest.begin(), rest.end(), places.begin(),
                       [&](const Transform& joint) { return upright * joint.position; });
        const BoneMap bones = find_humanoid(skeleton, places);
        missing.clear();
        const auto find = [&](const std::string& name) {
            const auto bone = bones.find(name);
            missing = bone == bones.end() ? name : missing;
            return bone == bones.end() ? no_joint : bone->second;
        };
        Person person{.head = {find("head")}, .figure = {.places = places, .bones = bones}};
        for (const std::size_t side : both_sides) {
            for (std::size_t part = 0; part < arm_parts.size(); ++part) {
                person.arms[side][part] = find(fmt::format("{}{}", side_names[side], arm_parts[part]));
            }
        }
        if (missing.empty()) {
            return person;
        }
    }
    return Error{fmt::format("a take needs a person, and no joint is named or placed as a {}", missing)};
}

/// A foot is taken to stand flat when its shin is upright, as the legs of CMU's skeletons rest splayed, feet and all.
void find_parts(const Skeleton& skeleton, const Pose& rest, const Vec3& upright, const Vec3& back, Person& person) {
    const BoneMap& bones = person.figure.bones;
    const auto mount = [&](TrackerRole role, int joint, const Quat& frame) {
        person.parts[static_cast<std::size_t>(role)] = {joint, glm::conjugate(rest[joint].orientation) * frame};
    };
    const auto along = [&](int top, int bottom) { return frame_of(rest[top].position - rest[bottom].position, back); };
    mount(TrackerRole::waist, bones.at("hips"), frame_of(upright, back));
    mount(TrackerRole::chest, std::max(ik::common_ancestor(skeleton, person.arms[left][0], person.arms[right][0]), 0),
          frame_of(upright, back));
    person.legs.emplace();
    for (const std::size_t side : both_sides) {
        auto& [hip, knee, ankle, toes] = (*person.legs)[side];
        hip = bones.at(ik::bone_name(side, "UpperLeg"));
        knee = bones.at(ik::bone_name(side, "LowerLeg"));
        toes = ankle = bones.at(ik::bone_name(side, "Foot"));
        if (const auto child = std::ranges::find(skeleton.joints(), ankle, &Joint::parent);
            child != skeleton.joints().end()) {
            toes = static_cast<int>(child - skeleton.joints().begin());
        }
        const Vec3 shin = rest[knee].position - rest[ankle].position;
        mount(ik::on_side(side, TrackerRole::left_foot), ankle, frame_of(ik::across(shin, glm::normalize(back)), back));
        mount(ik::on_side(side, TrackerRole::left_knee), hip, along(hip, knee));
        mount(ik::on_side(side, TrackerRole::left_elbow), person.arms[side][0],
              along(person.arms[side][0], person.arms[side][1]) * ik::hanging_from_t_pose(side));
    }
    if (std::ranges::any_of(person.parts,
                            [](const Mount& part) { return !std::isfinite(glm::length(part.joint_from_device)); })) {
        person.legs.reset();
    }
}

/// Whether the rest pose has its arms out, slanted or down, its thumbs point forward; that fixes the grips.
Result<Person> find_person(const Skeleton& skeleton) {
    Pose rest(skeleton.joints().size());
    forward_kinematics(skeleton, rest_pose(skeleton), rest);
    Result<Person> found = find_joints(skeleton, rest);
    if (!found) {
        return found;
    }
    Person& person = *found;
    const int head = person.head.joint;
    const auto at = [&](int joint) { return rest[joint].position; };
    const Vec3 spine = at(head) - at(0);
    person.rests_z_up = std::abs(spine.z) > std::abs(spine.y);
    const Vec3 upright = person.rests_z_up ? Vec3{0, 0, 1} : up;
    const Vec3 back = glm::cross(at(person.arms[right][0]) - at(person.arms[left][0]), upright);
    person.head = {head, glm::conjugate(rest[head].orientation) * frame_of(upright, back)};
    double arm_length = 0;
    for (const std::size_t side : both_sides) {
        const auto [shoulder, elbow, wrist] = person.arms[side];
        const int hand = joint_that_turns_hand(skeleton, wrist);
        person.hands[side] = {hand, glm::conjugate(rest[hand].orientation) * frame_of(at(elbow) - at(wrist), back)};
        arm_length += (glm::distance(at(shoulder), at(elbow)) + glm::distance(at(elbow), at(wrist))) / 2;
        if (!std::isfinite(glm::length(person.hands[side].joint_from_device))) {
            return Error{"a take needs a person, and the rest pose does not show which way this one faces"};
        }
    }
    person.metres_per_unit = guess_metres_per_unit(arm_length);
    person.has_legs = std::any_of(rest.begin(), rest.end(), [&](const Transform& joint) {
        return glm::dot(at(head) - joint.position, upright) > 2 * arm_length;
    });
    if (ik::has_legs(person.figure.bones) && person.figure.bones.contains("hips")) {
        find_parts(skeleton, rest, upright, back, person);
    }
    for (std::size_t joint = 0; joint < rest.size(); ++joint) {
        person.figure.places[joint] =
            person.rests_z_up ? y_up_from_z_up() * rest[joint].position : rest[joint].position;
    }
    person.figure.floor = std::ranges::min(person.figure.places, {}, [](const Vec3& place) { return place.y; }).y -
                          sole_m / person.metres_per_unit;
    return person;
}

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
        for (const Transform& joint : world) {
            moment.lowest = std::min(moment.lowest, place(joint).y);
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

Result<Take> take_from_clip(const Skeleton& skeleton, const Clip& clip, ClipUse use) {
    if (clip.end - clip.start > max_take_time) {
        return Error{fmt::format("the clip is longer than a take's limit of {} seconds", max_take_time)};
    }
    const Result<Person> person = find_person(skeleton);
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
    const double floor = person->has_legs
                             ? quantile(moments, 0.1, [](const Moment& moment) { return moment.lowest; }) - sole_m
                             : quantile(moments, 0.5, [](const Moment& moment) { return moment.skull.position.y; }) +
                                   eyes_in_head.y - standing_rig().head.position.y;
    const Rigid first = moments.front().skull * skull_from_eyes;
    constexpr double true_floor_within_m = 0.1;
    const Rigid origin = use == ClipUse::as_take
                             ? Rigid{{first.position.x, floor, first.position.z},
                                     glm::angleAxis(2 * std::atan2(first.orientation.y, first.orientation.w), up)}
                             : Rigid{{0, std::abs(floor) < true_floor_within_m ? 0 : floor, 0}};
    Take take{.profile = profile_of(person->figure, person->metres_per_unit), .floor = floor - origin.position.y};
    for (const Moment& moment : moments) {
        add_moment(moment, moment.time - moments.front().time, inverse(origin), skull_from_eyes, take);
    }
    return take;
}

} // namespace marionette::formats

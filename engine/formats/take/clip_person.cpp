#include "engine/formats/take/clip_person.hpp"

#include "engine/formats/io/words.hpp"
#include "engine/formats/take/take_from_clip.hpp"
#include "ik/body/sides.hpp"
#include "ik/retarget/humanoid.hpp"
#include "ik/skeleton/rotation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace marionette::formats {
namespace {

constexpr Vec3 up{0, 1, 0};

/// In CMU's skeletons the hand only twists, and the wrist's bend is in a joint below it.
int joint_that_turns_hand(const Skeleton& skeleton, int hand) {
    for (int index = hand; index < skeleton.size(); ++index) {
        if (skeleton[index].parent == hand && lower_case(skeleton[index].name).ends_with("fingerbase")) {
            return index;
        }
    }
    return hand;
}

/// Of a frame with these Y and Z axes; Z is adjusted if they are not perpendicular. Unlike
/// `ik::frame_from_y_and_x` it gives NaN for parallel axes, by which a rest pose that faces no way is found.
Quat frame_of(const Vec3& y_axis, const Vec3& z_axis) {
    const Vec3 y = glm::normalize(y_axis);
    const Vec3 x = glm::normalize(glm::cross(y, z_axis));
    return glm::quat_cast(glm::dmat3(x, y, glm::cross(x, y)));
}

/// The head and both arms, by names and by the tree's shape. The skeleton may stand along Y or along Z.
Result<Person> find_joints(const Skeleton& skeleton, const Pose& rest, const BoneMap& known) {
    std::vector<std::string> fewest_missing;
    for (const Quat& upright : {Rigid{}.orientation, y_up_from_z_up()}) {
        std::vector<Vec3> places(rest.size());
        std::transform(rest.begin(), rest.end(), places.begin(),
                       [&](const Transform& joint) { return upright * joint.position; });
        const FoundBones found = find_bones(skeleton, places, known);
        std::vector<std::string> missing = missing_bones(skeleton, found.bones);
        std::erase(missing, "hips");
        if (missing.empty()) {
            Person person{.head = {found.bones.at("head")},
                          .figure = {.places = places, .bones = found.bones, .guessed = found.guessed}};
            for (const std::size_t side : both_sides) {
                std::ranges::transform(ik::arm_parts, person.arms[side].begin(), [&](std::string_view part) {
                    return found.bones.at(ik::bone_name(side, part));
                });
            }
            return person;
        }
        if (fewest_missing.empty() || missing.size() < fewest_missing.size()) {
            fewest_missing = missing;
        }
    }
    return Error{fmt::format("a take needs a person, and no joint is named or placed as a {}; name each with --bone "
                             "BONE=JOINT",
                             fmt::join(fewest_missing, ", "))};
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

void measure_foot(const Skeleton& skeleton, const Pose& rest, Person& person) {
    const auto [hip, knee, ankle, toes] = person.legs.value()[left];
    const Mount& foot = person.parts[static_cast<std::size_t>(TrackerRole::left_foot)];
    const auto from_ankle = [&](int joint) {
        return glm::conjugate(rest[ankle].orientation * foot.joint_from_device) *
               (rest[joint].position - rest[ankle].position) * person.metres_per_unit;
    };
    person.ball = from_ankle(toes);
    for (const int joint : person.flesh) {
        if (is_below(skeleton, joint, ankle)) {
            person.ankle_over_lowest = std::max(person.ankle_over_lowest, -from_ankle(joint).y);
        }
    }
}

std::vector<int> flesh_of(const Skeleton& skeleton, const BoneMap& bones) {
    std::vector<int> joints;
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        const auto has_it = [&](const auto& bone) {
            return (bone.second == joint && bone.first != "hips") ||
                   (bone.first.ends_with("Foot") && is_below(skeleton, joint, bone.second));
        };
        if (!ik::has_legs(bones) || std::ranges::any_of(bones, has_it)) {
            joints.push_back(joint);
        }
    }
    return joints;
}

} // namespace

/// Whether the rest pose has its arms out, slanted or down, its thumbs point forward; that fixes the grips.
Result<Person> find_person(const Skeleton& skeleton, const BoneMap& known) {
    Pose rest(skeleton.joints().size());
    forward_kinematics(skeleton, rest_pose(skeleton), rest);
    Result<Person> found = find_joints(skeleton, rest, known);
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
    person.flesh = flesh_of(skeleton, person.figure.bones);
    const auto height = [&](int joint) { return person.figure.places[joint].y; };
    person.figure.floor = height(std::ranges::min(person.flesh, {}, height)) - sole_m / person.metres_per_unit;
    if (person.legs) {
        measure_foot(skeleton, rest, person);
    }
    return person;
}

} // namespace marionette::formats

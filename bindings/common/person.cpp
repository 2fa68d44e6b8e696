#include "bindings/common/person.hpp"

#include "bindings/common/checks.hpp"
#include "ik/body/profile_limits.hpp"

namespace marionette::common {
namespace {

RestingFigure figure_of(const Model& model) {
    Result<RestingFigure> figure = find_figure(model);
    if (!figure) {
        throw std::invalid_argument(figure.error().message);
    }
    return *std::move(figure);
}

} // namespace

const Profile& checked(const Profile& profile) {
    for (const auto& [name, field, least, most] : ik::profile_lengths) {
        const double metres = (profile.*field).value_or(least);
        require(metres >= least && metres <= most, name, "is not a person's; lengths are in metres");
    }
    require(glm::length(profile.wrist_in_grip.value_or(Vec3{0})) <= ik::farthest_wrist_m, "the wrist",
            "is too far from its grip; lengths are in metres");
    for (const std::optional<Rigid>& mount : profile.mounts) {
        require(!mount || glm::length(mount->position) <= ik::farthest_mount_m, "a tracker's mount",
                "is too far from its part; lengths are in metres");
    }
    return profile;
}

Person::Person(const Profile& profile) : profile_(checked(profile)), body_(profile) {}

const BodyPose& Person::step(const BodyInput& input, double seconds) {
    finite(input.floor, "the floor");
    seconds_ = duration(seconds, "the time step");
    head_ = input.head;
    return pose_.emplace(body_.follow(input, seconds));
}

void Person::teleport(const Rigid& new_from_old) {
    require((new_from_old.orientation * Vec3{0, 1, 0}).y > 1 - 1e-6, "a teleport", "must keep +Y up");
    body_.teleport(new_from_old);
}

Wearing::Wearing(const Model& model, const Person& person, bool stretch)
    : figure_(figure_of(model)),
      retarget_(model.skeleton, figure_,
                person.pose_ ? person.body_.proportions() : proportions_for(person.profile_, 0), {.stretch = stretch}),
      pose_(model.skeleton.size()) {
    require(person.pose_ || person.profile_.eye_height, "the body",
            "has no size yet: give its profile an eye height, or step it once first");
}

const Pose& Wearing::step(const Person& person, const Curls& curls) {
    if (!person.pose_) {
        refuse("the body", "has had no step yet");
    }
    const auto fingers = [&](std::size_t side) {
        return curl_fingers(fraction(curls.trigger[side], "a trigger"), fraction(curls.squeeze[side], "a squeeze"));
    };
    retarget_.step(person.head_, *person.pose_, {fingers(0), fingers(1)}, person.seconds_);
    retarget_.local_pose(pose_);
    return pose_;
}

std::string checked_bone(std::string_view name) {
    require(std::ranges::count(bone_names(), name) > 0, std::string("'").append(name).append("'"),
            "is not the name of a bone in VRM 1.0, such as leftUpperArm");
    return std::string(name);
}

} // namespace marionette::common

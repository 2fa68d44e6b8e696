// A body and its avatar, as both bindings offer them. Bad arguments throw std::invalid_argument.
#pragma once

#include <marionette/retarget.hpp>

namespace marionette::common {

inline constexpr std::string_view no_t_pose =
    "is no T-pose: stand with the arms straight out to the sides, and look ahead";

/// Refuses lengths that are no person's.
const Profile& checked(const Profile& profile);

/// A Body that keeps its last step, for avatars to follow.
class Person {
public:
    explicit Person(const Profile& profile);

    /// The poses must be finite.
    const BodyPose& step(const BodyInput& input, double seconds);
    void teleport(const Rigid& new_from_old);
    void reset() { body_.reset(); }

private:
    friend class Wearing;

    Profile profile_;
    Body body_;
    Rigid head_;
    std::optional<BodyPose> pose_;
    double seconds_ = 0;
};

/// How far each hand's fingers are curled, left first.
struct Curls {
    std::array<double, 2> trigger{};
    std::array<double, 2> squeeze{};
};

/// A humanoid that a person wears.
class Wearing {
public:
    /// `model.humanoid` may name any of the bones.
    Wearing(const Model& model, const Person& person, bool stretch);

    /// The skeleton's pose for the person's last step.
    const Pose& step(const Person& person, const Curls& curls);

    [[nodiscard]] const BoneMap& bones() const { return figure_.bones; }
    [[nodiscard]] Transform placement() const { return retarget_.placement(); }
    [[nodiscard]] std::size_t joint_count() const { return pose_.size(); }

private:
    RestingFigure figure_;
    Retarget retarget_;
    Pose pose_;
};

/// Refuses a name that is no bone's.
[[nodiscard]] std::string checked_bone(std::string_view name);

} // namespace marionette::common

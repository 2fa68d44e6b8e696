#include "ik/body/tracking.hpp"
#include "ik/retarget/fitted_figure.hpp"

#include <stdexcept>

namespace marionette {
using namespace ik;

Retarget::Retarget(const Skeleton& skeleton, const RestingFigure& figure, const Proportions& wearer)
    : Retarget(skeleton, figure, wearer, {.stretch = true}) {}

Retarget::Retarget(const Skeleton& skeleton, const RestingFigure& figure, const Proportions& wearer,
                   const RetargetOptions& options) {
    if (std::ssize(figure.places) != skeleton.size()) {
        throw std::invalid_argument("the figure needs a place for each joint");
    }
    for (const auto& [name, joint] : figure.bones) {
        if (joint < 0 || joint >= skeleton.size()) {
            throw std::invalid_argument("the bone " + name + " is no joint of the skeleton");
        }
    }
    if (const std::vector<std::string> missing = missing_bones(skeleton, figure.bones); !missing.empty()) {
        throw std::invalid_argument("the figure lacks the bone " + missing.front());
    }
    fitted_ = std::make_unique<Fitted>(skeleton, figure, wearer, options);
}

Retarget::Retarget(Retarget&&) noexcept = default;
Retarget& Retarget::operator=(Retarget&&) noexcept = default;
Retarget::~Retarget() = default;

void Retarget::step(const Rigid& head, const BodyPose& body, const std::array<FingerTurns, 2>& fingers,
                    double seconds) {
    if (is_finite(head)) {
        fitted_->step(head, body, fingers, usable_step(seconds));
    }
}

void Retarget::local_pose(std::span<Transform> pose) const {
    if (std::ssize(pose) != fitted_->joint_count()) {
        throw std::invalid_argument("the pose needs a transform for each joint");
    }
    fitted_->local_pose(pose);
}

Pose Retarget::local_pose() const {
    Pose pose(fitted_->joint_count());
    fitted_->local_pose(pose);
    return pose;
}

Transform Retarget::placement() const {
    return fitted_->placement();
}

BodyJoints Retarget::joints() const {
    return fitted_->joints();
}

glm::dmat4 Retarget::world_from_rest(int joint) const {
    return fitted_->world_from_rest(joint);
}

const ArmJoints& Retarget::arm(std::size_t side) const {
    return fitted_->arm(side);
}

Result<Retarget> wear(const Model& model, const Proportions& wearer, const RetargetOptions& options) {
    const Result<RestingFigure> figure = find_figure(model);
    if (!figure) {
        return figure.error();
    }
    return Retarget(model.skeleton, *figure, wearer, options);
}

} // namespace marionette

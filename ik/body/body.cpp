#include "ik/body/body.hpp"

namespace marionette {
namespace {

ArmPose reach_right(Arm& arm, const Rigid& torso, const Rigid& grip, SolverKind solver) {
    const Rigid world_from_shoulder = torso * Rigid{right_shoulder_in_torso};
    return world_from_shoulder * arm.reach(inverse(world_from_shoulder) * grip * Rigid{wrist_in_right_grip}, solver);
}

} // namespace

BodyPose Body::step(const Rigid& head, const std::array<Rigid, 2>& grips, SolverKind solver, double seconds) {
    const Rigid torso = torso_.step(head, seconds);
    return {torso,
            {mirrored(reach_right(arms_[0], mirrored(torso), mirrored(grips[0]), solver)),
             reach_right(arms_[1], torso, grips[1], solver)}};
}

void Body::reset() {
    torso_ = {};
    for (Arm& arm : arms_) {
        arm.reset();
    }
}

} // namespace marionette

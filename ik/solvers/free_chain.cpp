#include "ik/solvers/free_chain.hpp"

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace marionette::ik {

constexpr std::size_t min_bones = 3; // The analytic solver handles two.
constexpr int max_iterations = 40;
constexpr double damping_per_bone = 0.1; // Times the squared error. Limits the tip's rotation to 1.6 rad a step.

FreeChain::FreeChain(const Skeleton& skeleton) : skeleton_(skeleton) {
    bones_.reserve(skeleton.joints().size());
    for (const Joint& joint : skeleton.joints()) {
        is_free_.push_back(joint.kind == JointKind::ball && turns_freely(joint) ? 1 : 0);
    }
}

bool FreeChain::load(const Problem& problem, std::span<const Transform> pose) {
    const Goal& goal = problem.goals.front();
    bones_.clear();
    length_ = 0;
    int below = goal.effector;
    for (; below != problem.base && skeleton_[below].parent != no_joint; below = skeleton_[below].parent) {
        const int joint = skeleton_[below].parent;
        if (is_free_[joint] == 0 || pose[joint].scale != Vec3(1)) {
            return false;
        }
        bones_.push_back({joint, pose[below].position});
        length_ += glm::length(pose[below].position);
    }
    std::reverse(bones_.begin(), bones_.end());

    Rigid parent;
    for (int joint = skeleton_[below].parent; joint != no_joint; joint = skeleton_[joint].parent) {
        if (pose[joint].scale != Vec3(1)) {
            return false;
        }
        parent = pose[joint].rigid() * parent;
    }
    parent_orientation_ = parent.orientation;
    Quat world = parent_orientation_;
    for (Bone& bone : bones_) {
        bone.world = world = world * pose[bone.joint].orientation;
    }
    target_ = goal.position.value_or(Vec3{0}) - parent * pose[below].position;
    tolerance_ = problem.tolerance.value_or(1e-5 * length_);
    return bones_.size() >= min_bones && glm::length(target_) < length_;
}

int FreeChain::descend(int budget) {
    int iterations = 0;
    for (measure_levers(); iterations < std::min(budget, max_iterations); measure_levers()) {
        const Vec3 error = target_ - bones_.front().to_tip;
        if (glm::length(error) <= tolerance_) {
            break;
        }
        ++iterations;
        // Work in chain lengths, so that the determinant neither overflows nor underflows in any unit.
        glm::dmat3 moments{0};
        for (const Bone& bone : bones_) {
            moments += glm::outerProduct(bone.to_tip, bone.to_tip);
        }
        moments /= length_ * length_;
        const Vec3 relative = error / length_;
        const double damping = damping_per_bone * static_cast<double>(bones_.size()) * glm::dot(relative, relative);
        const glm::dmat3 system = glm::dmat3(moments[0][0] + moments[1][1] + moments[2][2] + damping) - moments;
        const Vec3 force = glm::inverse(system) * relative / length_;

        // To first order, a bone rotates by the sum of the rotations above it, which avoids forward kinematics.
        Vec3 levers{0};
        for (Bone& bone : bones_) {
            levers += bone.to_tip;
            bone.world = glm::normalize(Quat(1, 0.5 * glm::cross(levers, force)) * bone.world);
        }
    }
    return iterations;
}

void FreeChain::store(std::span<Transform> pose) const {
    Quat parent = parent_orientation_;
    for (const Bone& bone : bones_) {
        pose[bone.joint].orientation = glm::conjugate(parent) * bone.world;
        parent = bone.world;
    }
}

void FreeChain::measure_levers() {
    Vec3 to_tip{0};
    for (std::size_t index = bones_.size(); index-- > 0;) {
        Bone& bone = bones_[index];
        to_tip += bone.world * bone.offset;
        bone.to_tip = to_tip;
    }
}

} // namespace marionette::ik

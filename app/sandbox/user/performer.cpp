#include "app/sandbox/user/performer.hpp"

namespace marionette::sandbox {

constexpr glm::vec3 true_colour{0.25F, 0.75F, 1.0F};
constexpr glm::vec3 error_colour{1.0F, 0.15F, 0.1F};
constexpr double bone_width_m = 0.012;
constexpr double joint_width_m = 0.035;
constexpr double shortest_line_m = 0.001;

void Performer::step(double time, const formats::PerformerPose& truth, const figure::Figure& figure) {
    truth_ = truth;
    if (truth.body) {
        using enum BodyJoint;
        const BodyJoints joints = figure.joints();
        std::ranges::transform(std::array{head, left_upper_leg, left_lower_leg, left_foot, left_toes, right_upper_leg,
                                          right_lower_leg, right_foot, right_toes},
                               solved_body_.begin(), [&](BodyJoint joint) { return joints[joint].position; });
    }
    Moment moment{time};
    for (const std::size_t side : both_sides) {
        const ArmJoints& arm = figure.arm(side);
        solved_[side] = {arm.shoulder, arm.elbow, arm.wrist};
        for (std::size_t joint = 0; joint < sums_.size(); ++joint) {
            errors_[side][joint] = glm::distance(solved_[side][joint], truth.arms[side][joint]);
            moment.errors[joint] += errors_[side][joint] / 2;
            sums_[joint] += errors_[side][joint] / 2;
        }
    }
    ++steps_;
    history_.push_back(moment);
    while (history_.front().time < time - history_s) {
        history_.pop_front();
    }
}

void Performer::draw(const scenery::Shapes& shapes, DrawList& list) const {
    const auto line = [&](const Vec3& from, const Vec3& to, double width, const glm::vec3& colour) {
        if (glm::distance(from, to) > shortest_line_m) {
            list.items.push_back(shapes.line(from, to, width, colour));
        }
    };
    const auto limb = [&](std::span<const Vec3> truth, std::span<const Vec3> solved) {
        for (std::size_t joint = 0; joint < truth.size(); ++joint) {
            DrawItem& ball = list.items.emplace_back(shapes.ball(truth[joint], joint_width_m, true_colour));
            ball.shading = Shading::glowing;
            ball.cameras = seen_by::viewers;
            line(truth[joint], solved[joint], bone_width_m / 3, error_colour);
            line(truth[joint], truth[std::min(joint + 1, truth.size() - 1)], bone_width_m, true_colour);
        }
    };
    const auto& [arms, body] = truth_;
    limb(arms[left], solved_[left]);
    limb(arms[right], solved_[right]);
    if (!body) {
        return;
    }
    const std::array legs{std::span(*body).subspan(1, 4), std::span(*body).subspan(5, 4)};
    limb(legs[left], std::span(solved_body_).subspan(1));
    limb(legs[right], std::span(solved_body_).subspan(5));
    const Vec3 chest = (arms[left][0] + arms[right][0]) / 2.0;
    line(legs[left][0], legs[right][0], bone_width_m, true_colour);
    line((legs[left][0] + legs[right][0]) / 2.0, chest, bone_width_m, true_colour);
    // These are too near the eyes to be shown to them.
    const std::size_t first_near = list.items.size();
    line(arms[left][0], arms[right][0], bone_width_m, true_colour);
    line(chest, body->front(), bone_width_m, true_colour);
    for (DrawItem& item : std::span(list.items).subspan(first_near)) {
        item.cameras = seen_by::onlooker;
    }
}

} // namespace marionette::sandbox

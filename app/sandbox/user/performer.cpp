#include "app/sandbox/user/performer.hpp"

namespace marionette::sandbox {

constexpr glm::vec3 true_colour{0.25F, 0.75F, 1.0F};
constexpr glm::vec3 error_colour{1.0F, 0.15F, 0.1F};
constexpr double bone_width_m = 0.012;
constexpr double joint_width_m = 0.035;
constexpr double shortest_line_m = 0.001;

void Performer::step(double time, const formats::PerformerArms& truth, const figure::Figure& figure) {
    truth_ = truth;
    Moment moment{time};
    for (const std::size_t side : both_sides) {
        const ArmJoints& arm = figure.arm(side);
        solved_[side] = {arm.shoulder, arm.elbow, arm.wrist};
        for (std::size_t joint = 0; joint < sums_.size(); ++joint) {
            errors_[side][joint] = glm::distance(solved_[side][joint], truth[side][joint]);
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
    for (const std::size_t side : both_sides) {
        const std::array<Vec3, 3>& arm = truth_[side];
        for (std::size_t joint = 0; joint < arm.size(); ++joint) {
            DrawItem& ball = list.items.emplace_back(shapes.ball(arm[joint], joint_width_m, true_colour));
            ball.material = Material::glowing;
            ball.cameras = seen_by::viewers;
            line(arm[joint], solved_[side][joint], bone_width_m / 3, error_colour);
        }
        line(arm[0], arm[1], bone_width_m, true_colour);
        line(arm[1], arm[2], bone_width_m, true_colour);
    }
}

} // namespace marionette::sandbox

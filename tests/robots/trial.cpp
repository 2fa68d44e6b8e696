#include "tests/robots/trial.hpp"

#include "tests/bench/race.hpp"
#include "tests/ik/allocation_count.hpp"

namespace marionette::trials {
namespace {

std::vector<Transform> frames_of(const Skeleton& skeleton, std::span<const double> values) {
    Pose pose(skeleton.size());
    set_pose(skeleton, values, pose);
    std::vector<Transform> frames(pose.size());
    forward_kinematics(skeleton, pose, frames);
    return frames;
}

/// `history` has the values of the last three frames, oldest first.
void measure_joints(const Skeleton& skeleton, const std::array<std::vector<double>, 3>& history, Outcome& outcome) {
    for (int index = 0; index < skeleton.size(); ++index) {
        const Joint& joint = skeleton[index];
        const double speed = (history[2][index] - history[1][index]) / frame_s;
        const double before = (history[1][index] - history[0][index]) / frame_s;
        outcome.speed_share = std::max(outcome.speed_share, std::abs(speed) / joint.max_speed.value_or(HUGE_VAL));
        outcome.acceleration = std::max(outcome.acceleration, std::abs(speed - before) / frame_s);
        outcome.is_within_ranges &= value_count(joint.kind) != 1 || joint.limits[0].contains(history[2][index]);
    }
}

} // namespace

double Outcome::largest_error_after(double seconds) const {
    return *std::max_element(errors.begin() + std::lround(seconds / frame_s), errors.end());
}

Trial::Trial(const std::filesystem::path& file, const RobotOptions& options)
    : model(load_model(file).or_throw()), robot(describe_robot(model, options)),
      controller(model.skeleton, robot.tasks, robot.limits, robot.tasks.posture),
      judge(model, robot, controller.values()) {}

Outcome Trial::play(const std::vector<Hand>& hands, double seconds, bool judges_collisions) {
    controller.reset(robot.tasks.posture);
    const std::vector<double> start(controller.values().begin(), controller.values().end());
    const std::vector<Transform> first = frames_of(model.skeleton, start);
    std::array history{start, start, start};
    std::vector<std::optional<Rigid>> targets(robot.arms.size());
    const std::size_t steered = std::min(hands.size(), targets.size());
    Outcome outcome;
    for (int frame = 0; frame * frame_s <= seconds; ++frame) {
        const double time = frame * frame_s;
        std::vector<std::optional<double>> jaws;
        for (std::size_t arm = 0; arm < targets.size(); ++arm) {
            if (arm < steered) {
                const Rigid hand = frame == 0 ? Rigid{} : hands[arm](time); // As a clutch does.
                const Transform& tool = first[robot.arms[arm].effector];
                targets[arm] = {tool.position + hand.position, hand.orientation * tool.orientation};
            }
            for (const Jaw& jaw : robot.arms[arm].jaws) {
                jaws.emplace_back(jaw.at(presses_triggers && std::sin(3 * time) < 0 ? 1 : 0));
            }
        }

        const std::size_t allocations = allocation_count();
        const double began = thread_microseconds();
        controller.step({targets, jaws}, frame_s);
        const double took = thread_microseconds() - began;
        outcome.allocations += allocation_count() - allocations;
        outcome.microseconds.push_back(took);

        std::rotate(history.begin(), history.begin() + 1, history.end());
        std::ranges::copy(controller.values(), history[2].begin());
        measure_joints(model.skeleton, history, outcome);
        if (judges_collisions && outcome.collision.empty()) {
            outcome.collision = judge.find_fault(history[2]);
        }
        const std::vector<Transform> frames = frames_of(model.skeleton, history[2]);
        double& error = outcome.errors.emplace_back();
        outcome.last_angle_error = 0;
        for (std::size_t arm = 0; arm < steered; ++arm) {
            const Transform& tool = frames[robot.arms[arm].effector];
            const Rigid target = targets[arm].value_or(Rigid{});
            error = std::max(error, glm::distance(tool.position, target.position));
            outcome.last_angle_error =
                std::max(outcome.last_angle_error, angle_between(tool.orientation, target.orientation));
        }
    }
    return outcome;
}

} // namespace marionette::trials

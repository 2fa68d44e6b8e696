#pragma once

#include "app/sandbox/scenes/robot/clutch.hpp"
#include "app/sandbox/scenes/robot/episode_recorder.hpp"
#include "app/sandbox/scenes/robot/robot_view.hpp"

namespace marionette::sandbox::robot {

class RobotScene final : public Scene {
public:
    /// `name` is the robot's file, without its folder.
    RobotScene(const Model& model, const std::string& name, const FirstRobot& robot, const Settings& settings,
               const SceneSetup& setup);

    void step(const SceneStep& step, Feedback& feedback) override;
    /// It brakes, as a real robot that follows it must not be left at speed.
    void step_unseen(double seconds) override;
    void draw(const scenery::Shapes& shapes, DrawList& list) const override {
        view_.draw(targets_, hindrances_, shapes, list);
    }
    void move(const Rigid& new_from_old) override;
    void lay_out(Controls& controls) const override;
    [[nodiscard]] std::optional<ui::Fingerprint> layout_fingerprint() const override {
        return ui::Fingerprint(selected, steering_.refusal(), steering_.is_limited(), episodes_.is_recording());
    }
    void draw_charts(Charts& charts) const override;
    void trace(formats::JsonObject& line, std::vector<formats::JsonObject>& events) const override;
    [[nodiscard]] SceneStatus status() const override;
    [[nodiscard]] std::span<Target> targets() override { return targets_; }
    void save_unsaved() override { episodes_.keep(); }

private:
    void add_commands();
    void warn_of_the_start(const Model& model, const std::string& name);
    void place();
    void set_limited(bool limited);
    /// Gives the seconds that are left to steer for.
    double catch_up(const SceneStep& step);
    void read_hand(std::size_t arm, const SceneStep& step);
    void show_targets();

    Steering steering_;
    Hindrances hindrances_;
    RobotView view_;
    EpisodeRecorder episodes_;
    Rigid eyes_;
    double motion_scale_;
    bool stands_behind_;
    std::vector<Clutch> clutches_;
    std::vector<Target> targets_;
    std::vector<std::optional<std::size_t>> steered_by_; ///< The hand that last did, for each arm.
    std::vector<Vec3> shown_at_; ///< Where each target was left, to see whether the keys have moved it since.
    std::optional<double> stepped_at_;
    double unseen_s_ = 0;           ///< For how long it has braked since then.
    double warning_left_s_ = 0;     ///< That the limits are off.
    std::string_view last_refusal_; ///< As of when a target last moved, for SceneStatus.
};

} // namespace marionette::sandbox::robot

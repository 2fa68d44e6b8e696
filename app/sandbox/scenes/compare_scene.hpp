#pragma once

#include "app/sandbox/puppet.hpp"
#include "app/sandbox/scene.hpp"

#include <functional>

namespace marionette::sandbox {

/// Seconds on any steady clock. Scenes have none of their own, and what they read from it only goes on show.
using Clock = std::function<double()>;

struct Contestant {
    SolverKind solver;
    const char* name;
    glm::vec3 colour; ///< Linear. They differ in lightness as well as in hue.
};

inline constexpr std::array<Contestant, 4> contestants{{{SolverKind::analytic, "Analytic", {0.75F, 0.75F, 0.72F}},
                                                        {SolverKind::ccd, "CCD", {0.03F, 0.22F, 0.80F}},
                                                        {SolverKind::fabrik, "FABRIK", {0.62F, 0.10F, 0.42F}},
                                                        {SolverKind::jacobian, "Jacobian", {0.05F, 0.62F, 0.48F}}}};

/// One solve.
struct Reading {
    double error = 0; ///< Metres.
    double iterations = 0;
    double seconds = 0;
};
using Readings = std::array<Reading, contestants.size()>;

/// The same chain under each solver, side by side. Their targets move as one, whichever is grabbed.
class CompareScene final : public Scene {
public:
    static constexpr std::size_t history_length = 90;

    CompareScene(std::optional<int> joints, const Rigid& eyes, Clock clock);

    void step(const SceneStep& step, Feedback& feedback) override;
    void draw(const scenery::Shapes& shapes, DrawList& list) const override;
    void move(const Rigid& new_from_old) override;
    void press(Key key) override;
    [[nodiscard]] std::span<Target> targets() override { return targets_; }
    [[nodiscard]] const Skeleton& skeleton(std::size_t target) const override { return puppets_[target].skeleton(); }
    [[nodiscard]] const Pose& pose(std::size_t target) const override { return puppets_[target].pose(); }
    [[nodiscard]] int joint_count(std::size_t target) const override { return skeleton(target).size() - 1; }
    void set_joint_count(std::size_t target, int joints) override;
    [[nodiscard]] std::string trace_fields() const override;

    /// Pauses the solvers, and has each do one iteration at the next step.
    void iterate_once();
    void set_paused(bool paused) { paused_ = paused; }
    /// Stands the chains up straight, to solve from there.
    void straighten();

    [[nodiscard]] bool paused() const { return paused_; }
    /// Of the last step.
    [[nodiscard]] const Readings& readings() const { return readings_; }
    /// Oldest first: the worst of each fifteenth of a second in which there was solving, or each single iteration.
    [[nodiscard]] std::span<const Readings> history() const { return history_; }

private:
    void share_target();
    void remember_poses();
    void record(double dt);

    Clock clock_;
    std::vector<Puppet> puppets_;
    std::array<Target, contestants.size()> targets_;
    bool paused_ = false;
    bool iteration_wanted_ = false;
    std::array<std::vector<Vec3>, contestants.size()> ghosts_; ///< The joints before the last single iteration.
    Readings readings_{};
    std::optional<Readings> worst_;
    double since_recorded_ = 0;
    std::vector<Readings> history_;
};

} // namespace marionette::sandbox

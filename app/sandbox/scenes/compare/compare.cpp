#include "app/sandbox/scenes/compare/compare.hpp"

#include "app/sandbox/controls.hpp"
#include "app/sandbox/rig/drawing.hpp"
#include "app/sandbox/rig/joint_count.hpp"
#include "app/sandbox/scenes/compare/plots.hpp"
#include "ik/body/heading.hpp"

#include <algorithm>
#include <utility>

namespace marionette::sandbox::compare {
namespace {

constexpr int default_joints = 5;
constexpr double chain_scale = 0.7;
constexpr Vec3 first_root{-0.22, -0.19, -0.60}; // From the eyes.
constexpr double spacing_m = 0.28;
constexpr Vec3 target_from_root{-0.12, 0.11, 0.07}; // 15 cm inside the first two bones' reach.
constexpr double record_interval_s = 1.0 / 15;
constexpr glm::vec3 before_colour{0.02F};

Vec3 root_of(const IkRig& rig) {
    return rig.placement().position;
}

class CompareScene final : public Scene {
public:
    explicit CompareScene(const SceneSetup& setup);

    void step(const SceneStep& step, Feedback& feedback) override;
    void draw(const scenery::Shapes& shapes, DrawList& list) const override;
    void move(const Rigid& new_from_old) override;
    void lay_out(Controls& controls) const override;
    [[nodiscard]] std::optional<ui::Fingerprint> layout_fingerprint() const override { return ui::Fingerprint(); }
    void draw_charts(Charts& charts) const override { history_.draw(charts, paused_); }
    void trace(formats::JsonObject& line, std::vector<formats::JsonObject>& events) const override;
    [[nodiscard]] SceneStatus status() const override { return {&rigs_[selected].skeleton(), &rigs_[selected].pose()}; }
    [[nodiscard]] std::span<Target> targets() override { return targets_; }

private:
    void add_commands();
    void share_target();
    void remember_poses();
    void record(double dt);

    std::vector<IkRig> rigs_;
    std::array<Target, compared_solvers.size()> targets_;
    bool paused_ = false;
    bool iteration_wanted_ = false;
    std::array<std::vector<Vec3>, compared_solvers.size()> before_; ///< The joints before the last single iteration.
    Readings readings_{};                                           ///< Of the last step.
    std::optional<Readings> worst_;
    double since_recorded_ = 0;
    /// The worst of each fifteenth of a second in which there was solving, or each single iteration.
    History history_;
};

CompareScene::CompareScene(const SceneSetup& setup) {
    const Rigid& eyes = setup.eyes;
    add_commands();
    for (std::size_t i = 0; i < compared_solvers.size(); ++i) {
        const Vec3 root = first_root + Vec3{spacing_m * static_cast<double>(i), 0, 0};
        IkRig& rig = rigs_.emplace_back(make_chain(setup.joints.value_or(default_joints)),
                                        Transform{eyes * root, eyes.orientation, Vec3(chain_scale)});
        // All start from one pose, so that what differs later is the solvers' doing.
        rig.steer(0, eyes * (root + target_from_root));
        rig.settle(Vec3{1, 1, -0.3});
        targets_[i] = rig.targets().front();
    }
}

void CompareScene::step(const SceneStep& step, Feedback& feedback) {
    share_target();
    const bool once = std::exchange(iteration_wanted_, false);
    if (once) {
        remember_poses();
    }
    for (std::size_t i = 0; i < compared_solvers.size(); ++i) {
        IkRig& rig = rigs_[i];
        rig.steer(0, targets_[i].pose.position);
        int iterations = 0;
        const double seconds = step.timed([&] {
            iterations =
                !paused_ || once ? rig.solve(compared_solvers[i].solver, once ? std::optional(1) : std::nullopt) : 0;
        });
        feedback.solve_seconds += seconds;
        rig.show(std::nullopt, step.dt); // Easing would hide what is being compared.
        targets_[i].effector = rig.targets().front().effector;
        readings_[i] = {glm::distance(targets_[i].effector, targets_[i].pose.position), static_cast<double>(iterations),
                        seconds};
    }
    record(once ? record_interval_s : step.dt);
}

void CompareScene::draw(const scenery::Shapes& shapes, DrawList& list) const {
    draw_targets(targets_, shapes, list);
    for (std::size_t i = 0; i < compared_solvers.size(); ++i) {
        draw_rig(rigs_[i], compared_solvers[i].colour, shapes, list);
        draw_stand(rigs_[i].placement().rigid(), 0.08, shapes, list);
        for (std::size_t joint = 1; paused_ && joint < before_[i].size(); ++joint) {
            list.items.push_back(shapes.line(before_[i][joint - 1], before_[i][joint], 0.003, before_colour));
        }
    }
    for (std::size_t i = 0; i < compared_solvers.size(); ++i) {
        list.items.push_back(canvas_sheet(
            shapes, rigs_[i].placement().rigid() * Rigid{{0, -0.055, 0.06}, ik::pitched(-0.5)}, 0.15, label_area(i)));
    }
}

void CompareScene::move(const Rigid& new_from_old) {
    for (std::size_t i = 0; i < compared_solvers.size(); ++i) {
        rigs_[i].move(new_from_old);
        targets_[i] = rigs_[i].targets().front();
    }
    before_ = {};
}

void CompareScene::add_commands() {
    traits = {.help = {"GRAB ANY ORANGE CUBE",
                       {key_help::move,
                        key_help::fewer,
                        key_help::more,
                        {"R", "Straighten"},
                        {"N", "Iterate once"},
                        {"C", "Go on"}}},
              .reaches = true};
    commands.add_flag("paused", paused_);
    commands.add_action("iterate", [this] { paused_ = iteration_wanted_ = true; });
    commands.add_action("straighten", [this] {
        std::ranges::for_each(rigs_, &IkRig::return_to_rest);
        before_ = {};
        history_.clear();
    });
    commands.bind(Key::c, "paused", false);
    commands.bind(Key::n, "iterate");
    commands.bind(Key::r, "straighten");
    add_joint_count_command(*this, [this](int joints) {
        for (std::size_t i = 0; i < rigs_.size(); ++i) {
            rigs_[i].reshape(make_chain(joints));
            targets_[i].joint_count = joints;
        }
    });
}

void CompareScene::lay_out(Controls& controls) const {
    ui::label("Solve");
    if (bool paused = paused_; ui::choose(std::array{"Freely", "Step by step"}, paused)) {
        controls.send("paused", paused);
    }
    ImGui::SetCursorPosX(ui::label_width);
    controls.button("Straighten", "straighten");
    ImGui::SameLine();
    controls.button("Iterate once", "iterate", -FLT_MIN);
    controls.joint_count_row();
    controls.charts(lay_out_plots);
    draw_solver_labels();
}

void CompareScene::trace(formats::JsonObject& line, std::vector<formats::JsonObject>& /*events*/) const {
    std::vector<formats::JsonObject> solves;
    for (const Reading& reading : readings_) {
        const SolverKind solver = compared_solvers[solves.size()].solver;
        solves.push_back({{"solver", name_of(solver)}, {"error", reading.error}, {"iterations", reading.iterations}});
    }
    line.push_back({"compare", solves});
}

void CompareScene::share_target() {
    // The one that a hand or a key has moved leads; of two, the one that went farther.
    const auto travel = [&](std::size_t i) {
        return glm::distance(targets_[i].pose.position, rigs_[i].targets().front().pose.position);
    };
    std::size_t leader = 0;
    for (std::size_t i = 1; i < targets_.size(); ++i) {
        leader = travel(i) > travel(leader) ? i : leader;
    }
    if (travel(leader) == 0) {
        return;
    }
    for (std::size_t i = 0; i < targets_.size(); ++i) {
        if (i != leader) {
            targets_[i].pose = targets_[leader].pose;
            targets_[i].pose.position += root_of(rigs_[i]) - root_of(rigs_[leader]);
        }
    }
}

void CompareScene::remember_poses() {
    for (std::size_t i = 0; i < compared_solvers.size(); ++i) {
        before_[i].clear();
        for (const Transform& frame : rigs_[i].frames()) {
            before_[i].push_back(frame.position);
        }
    }
}

void CompareScene::record(double dt) {
    // The plots hold still while nothing is being solved, so that there is time to read them.
    if (std::any_of(readings_.begin(), readings_.end(), [](const Reading& one) { return one.iterations > 0; })) {
        Readings worst = worst_.value_or(readings_);
        for (std::size_t i = 0; i < worst.size(); ++i) {
            worst[i] = {std::max(worst[i].error, readings_[i].error),
                        std::max(worst[i].iterations, readings_[i].iterations),
                        std::max(worst[i].seconds, readings_[i].seconds)};
        }
        worst_ = worst;
    }
    since_recorded_ += dt;
    if (worst_ && since_recorded_ >= record_interval_s) {
        history_.add(*worst_);
        worst_.reset();
        since_recorded_ = 0;
    }
}

} // namespace

std::unique_ptr<Scene> open(const SceneSetup& setup) {
    return std::make_unique<CompareScene>(setup);
}

} // namespace marionette::sandbox::compare

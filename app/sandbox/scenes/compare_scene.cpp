#include "app/sandbox/scenes/compare_scene.hpp"

#include "app/sandbox/canvas.hpp"
#include "app/sandbox/puppet_look.hpp"
#include "ik/body/heading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace marionette::sandbox {
namespace {

constexpr int default_joints = 5;
constexpr double chain_scale = 0.7;
constexpr Vec3 first_root{-0.22, -0.19, -0.60}; // From the eyes.
constexpr double spacing_m = 0.28;
constexpr Vec3 target_from_root{-0.12, 0.11, 0.07}; // 15 cm inside the first two bones' reach.
constexpr double record_interval_s = 1.0 / 15;
constexpr glm::vec3 ghost_colour{0.02F};

Vec3 root_of(const Puppet& puppet) {
    return puppet.placement().position;
}

} // namespace

CompareScene::CompareScene(std::optional<int> joints, const Rigid& eyes, Clock clock) : clock_(std::move(clock)) {
    history_.reserve(history_length);
    for (std::size_t i = 0; i < contestants.size(); ++i) {
        const Vec3 root = first_root + Vec3{spacing_m * static_cast<double>(i), 0, 0};
        Puppet& puppet = puppets_.emplace_back(make_chain(joints.value_or(default_joints)),
                                               Transform{eyes * root, eyes.orientation, Vec3(chain_scale)});
        // All start from one pose, so that what differs later is the solvers' doing.
        puppet.steer(0, eyes * (root + target_from_root));
        puppet.settle(Vec3{1, 1, -0.3});
        targets_[i] = puppet.targets().front();
    }
}

void CompareScene::step(const SceneStep& step, Feedback& /*feedback*/) {
    share_target();
    const bool once = std::exchange(iteration_wanted_, false);
    if (once) {
        remember_poses();
    }
    for (std::size_t i = 0; i < contestants.size(); ++i) {
        Puppet& puppet = puppets_[i];
        puppet.steer(0, targets_[i].pose.position);
        const double start = clock_();
        const int iterations =
            !paused_ || once ? puppet.solve(contestants[i].solver, once ? std::optional(1) : std::nullopt) : 0;
        const double seconds = clock_() - start;
        puppet.show(std::nullopt, step.dt); // Easing would hide what is being compared.
        targets_[i].effector = puppet.targets().front().effector;
        readings_[i] = {glm::distance(targets_[i].effector, targets_[i].pose.position), static_cast<double>(iterations),
                        seconds};
    }
    record(once ? record_interval_s : step.dt);
}

void CompareScene::draw(const scenery::Shapes& shapes, DrawList& list) const {
    draw_targets(targets_, shapes, list);
    for (std::size_t i = 0; i < contestants.size(); ++i) {
        draw_puppet(puppets_[i], contestants[i].colour, shapes, list);
        draw_stand(puppets_[i].placement().rigid(), 0.08, shapes, list);
        for (std::size_t joint = 1; paused_ && joint < ghosts_[i].size(); ++joint) {
            list.items.push_back(shapes.line(ghosts_[i][joint - 1], ghosts_[i][joint], 0.003, ghost_colour));
        }
    }
    for (std::size_t i = 0; i < contestants.size(); ++i) {
        list.items.push_back(canvas_sheet(shapes,
                                          puppets_[i].placement().rigid() * Rigid{{0, -0.055, 0.06}, ik::pitched(-0.5)},
                                          0.15, label_area(i)));
    }
}

void CompareScene::move(const Rigid& new_from_old) {
    for (std::size_t i = 0; i < contestants.size(); ++i) {
        puppets_[i].move(new_from_old);
        targets_[i] = puppets_[i].targets().front();
    }
    ghosts_ = {};
}

void CompareScene::press(Key key) {
    if (key == Key::n) {
        iterate_once();
    } else if (key == Key::c) {
        set_paused(false);
    } else if (key == Key::r) {
        straighten();
    }
}

void CompareScene::set_joint_count(std::size_t /*target*/, int joints) {
    for (Puppet& puppet : puppets_) {
        puppet.reshape(make_chain(std::clamp(joints, fewest_joints, most_joints)));
    }
}

std::string CompareScene::trace_fields() const {
    std::string items;
    for (std::size_t i = 0; i < contestants.size(); ++i) {
        items += fmt::format(R"({}{{"solver": "{}", "error": {}, "iterations": {}}})", i > 0 ? ", " : "",
                             name_of(contestants[i].solver), readings_[i].error, readings_[i].iterations);
    }
    return R"(, "compare": [)" + items + "]";
}

void CompareScene::iterate_once() {
    paused_ = true;
    iteration_wanted_ = true;
}

void CompareScene::straighten() {
    for (Puppet& puppet : puppets_) {
        puppet.return_to_rest();
    }
    ghosts_ = {};
    history_.clear();
}

void CompareScene::share_target() {
    // The one that a hand or a key has moved leads; of two, the one that went farther.
    const auto travel = [&](std::size_t i) {
        return glm::distance(targets_[i].pose.position, puppets_[i].targets().front().pose.position);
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
            targets_[i].pose.position += root_of(puppets_[i]) - root_of(puppets_[leader]);
        }
    }
}

void CompareScene::remember_poses() {
    for (std::size_t i = 0; i < contestants.size(); ++i) {
        ghosts_[i].clear();
        for (const Transform& frame : puppets_[i].frames()) {
            ghosts_[i].push_back(frame.position);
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
        if (history_.size() == history_length) {
            history_.erase(history_.begin());
        }
        history_.push_back(*worst_);
        worst_.reset();
        since_recorded_ = 0;
    }
}

} // namespace marionette::sandbox

#include "app/sandbox/scenes/compare/compare.hpp"

#include "app/sandbox/controls.hpp"
#include "app/sandbox/rig/drawing.hpp"
#include "app/sandbox/rig/joint_count.hpp"
#include "app/sandbox/scenes/compare/lessons.hpp"
#include "app/sandbox/scenes/compare/plots.hpp"
#include "app/sandbox/scenes/compare/stand_view.hpp"
#include "ik/body/heading.hpp"

#include <algorithm>
#include <utility>

namespace marionette::sandbox::compare {
namespace {

constexpr int default_joints = 5;
constexpr std::string_view default_solvers = "analytic, ccd, fabrik, jacobian";
// Recordings grab the cubes where they start, so these three may change only in ways that keep those places.
constexpr Vec3 middle_of_row{0.15, -0.24, -0.53}; // Of the roots, from the eyes.
constexpr double spacing_m = 0.28;
constexpr Vec3 first_target{-0.07, 0.16, 0};
constexpr double tick_s = 1.0 / 15; // Between points of the plots, and between slow iterations.

class CompareScene final : public Scene {
public:
    explicit CompareScene(const SceneSetup& setup);

    void step(const SceneStep& step, Feedback& feedback) override;
    void draw(const scenery::Shapes& shapes, DrawList& list) const override;
    void move(const Rigid& new_from_old) override;
    void lay_out(Controls& controls) const override;
    [[nodiscard]] std::optional<ui::Fingerprint> layout_fingerprint() const override;
    void draw_charts(Charts& charts) const override;
    void trace(formats::JsonObject& line, std::vector<formats::JsonObject>& events) const override;
    [[nodiscard]] SceneStatus status() const override {
        return {&stands_[selected].chain(), &stands_[selected].shown().pose, prompt_};
    }
    [[nodiscard]] std::span<Target> targets() override { return targets_; }

private:
    using Action = void (Stand::*)();

    void add_commands();
    void add_stepping_commands();
    void set_up(Choice choice, int joints);
    void begin_lesson(const Lesson& lesson);
    void step_all(Action action);
    void share_target();
    void place_targets();
    void record(bool at_tick);
    [[nodiscard]] Rigid world_from_stand(std::size_t index) const;
    [[nodiscard]] bool shows_sentences() const { return !stands_.front().shown().sentence.empty(); }

    Rigid world_from_row_;
    Choice choice_;
    int joints_ = 0;
    std::vector<Stand> stands_;
    std::vector<Target> targets_;        ///< A cube for each stand.
    std::vector<Event> releases_;        ///< Of cubes that were held when their stands were replaced.
    Vec3 target_ = first_target;         ///< Where every cube is, from its own stand.
    Vec3 start_ = lessons.front().start; ///< Where new chains have their tips, unless they are solved freely.
    Pace pace_ = Pace::freely;
    std::string_view prompt_;
    bool by_mouse_ = false;
    Readings readings_{}; ///< Of the last frame.
    std::optional<Readings> worst_;
    double since_tick_ = 0;
    /// The worst of each tick in which there was solving, or each single iteration.
    History history_;
};

CompareScene::CompareScene(const SceneSetup& setup) : world_from_row_(setup.eyes * Rigid{middle_of_row}) {
    set_up(read_choice(default_solvers), setup.joints.value_or(default_joints));
    add_commands();
    add_stepping_commands();
}

void CompareScene::step(const SceneStep& step, Feedback& feedback) {
    by_mouse_ = step.by_mouse;
    feedback.events.insert(feedback.events.end(), releases_.begin(), releases_.end());
    releases_.clear();
    share_target();
    since_tick_ += step.dt;
    const bool at_tick = since_tick_ >= tick_s - 1e-9;
    since_tick_ = at_tick ? 0 : since_tick_;
    for (std::size_t i = 0; i < stands_.size(); ++i) {
        Stand& stand = stands_[i];
        stand.clock = step.clock;
        if (pace_ == Pace::freely) {
            stand.solve();
        } else if (pace_ == Pace::slowly && at_tick) {
            stand.solve_slowly();
        }
        const Stand::Work work = stand.take_work();
        feedback.solve_seconds += work.seconds;
        targets_[i].effector = world_from_stand(i) * stand.shown().frames.back().position;
        readings_[i] = {glm::distance(targets_[i].effector, targets_[i].pose.position),
                        static_cast<double>(work.iterations), work.seconds};
    }
    record(at_tick || pace_ == Pace::step_by_step);
}

void CompareScene::draw(const scenery::Shapes& shapes, DrawList& list) const {
    constexpr double cube_m = 0.024;
    // The simulated user's hands rest in front of the tops of the posts.
    const Rigid label{{0, by_mouse_ ? -0.2 : -0.05, 0.04}, ik::pitched(-0.5)};
    for (std::size_t i = 0; i < stands_.size(); ++i) {
        Target cube = targets_[i];
        if (shows_sentences()) { // Its line to the tip would be taken for part of the construction.
            cube.effector = cube.pose.position;
        }
        draw_target(cube, cube_m, shapes, list);
        draw_chain(stands_[i], world_from_stand(i), shapes, list);
        list.items.push_back(canvas_sheet(shapes, world_from_stand(i) * label, 0.17, label_area(i)));
    }
    if (pace_ != Pace::freely) { // Thin lines are lost against the landscape. No chain can reach this far back.
        list.items.push_back(shapes.sheet(world_from_row_ * Rigid{{0.14, 0.05, -0.52}}, {2.7, 1.16},
                                          {0.012F, 0.022F, 0.022F}, Shading::glowing));
    }
    if (shows_sentences() && !by_mouse_) { // In a headset the panel hangs to one side, out of sight of the chains.
        list.items.push_back(canvas_sheet(shapes, world_from_row_ * Rigid{{-0.1, -0.17, 0.07}, ik::pitched(-0.7)}, 0.62,
                                          sentences_area));
    }
}

void CompareScene::move(const Rigid& new_from_old) {
    world_from_row_ = new_from_old * world_from_row_;
    for (Target& target : targets_) {
        target.pose = new_from_old * target.pose;
    }
    place_targets();
}

Rigid CompareScene::world_from_stand(std::size_t index) const {
    // Fewer than four use those of the four places that are best seen past the panel and the hands.
    constexpr std::array<std::array<double, most_stands>, most_stands> places{{{1}, {1, 3}, {1, 2, 3}, {0, 1, 2, 3}}};
    return world_from_row_ * Rigid{{spacing_m * (places[stands_.size() - 1][index] - 1.5), 0, 0}};
}

void CompareScene::add_commands() {
    // The help is kept short enough to fit under the panel. On the right it would cover two of the chains.
    traits = {.help = {"GRAB ANY ORANGE CUBE",
                       {key_help::move,
                        {"1-6", "Solvers"},
                        key_help::fewer,
                        key_help::more,
                        {"R", "Straighten"},
                        {"< >", "Step"},
                        {"N", "Iterate once"},
                        {"C", "Go on"}}},
              .mouse_help = {"YOUR HANDS",
                             {{"X", "Scene here"}, {"B", "VR panel"}},
                             {{"Drag", "Carry a cube"},
                              {"Wheel", "Push it or pull it"},
                              {"Right button", "Look; W A S D walk"}}},
              .reaches = true};
    commands.add(
        "solvers", [this](const CommandValue& names) { set_up(read_choice(as_text(names)), joints_); },
        [this] { return names_of(choice_); });
    for (std::size_t solver = 0; solver < compared_solvers.size(); ++solver) {
        commands.bind(static_cast<Key>(static_cast<std::size_t>(Key::digit_1) + solver), "solvers",
                      [this, solver] { return names_of(toggled(choice_, solver)); });
    }
    add_joint_count_command(*this, [this](int joints) { set_up(choice_, joints); });
    commands.add_choice(
        "lesson", lesson_names, [this](int lesson) { begin_lesson(lessons[lesson]); }, [] { return -1; });
    commands.add_action("straighten", [this] {
        std::ranges::for_each(stands_, &Stand::straighten);
        history_.clear();
    });
    commands.bind(Key::r, "straighten");
}

void CompareScene::add_stepping_commands() {
    for (const auto& [name, pace] : {std::pair("paused", Pace::step_by_step), std::pair("slowly", Pace::slowly)}) {
        const auto set = [this, on = pace](const CommandValue& value) { pace_ = as_flag(value) ? on : Pace::freely; };
        commands.add(name, set, [this, on = pace] { return pace_ == on; });
    }
    commands.add_action("iterate", [this] { step_all(&Stand::iterate); });
    commands.add_action("step", [this] { step_all(&Stand::step); });
    commands.add_action("step_back", [this] { std::ranges::for_each(stands_, &Stand::step_back); });
    commands.bind(Key::c, "paused", false);
    commands.bind(Key::n, "iterate");
    commands.bind(Key::period, "step");
    commands.bind(Key::comma, "step_back");
}

void CompareScene::set_up(Choice choice, int joints) {
    share_target();
    for (std::size_t i = 0; i < targets_.size(); ++i) {
        if (targets_[i].held_by && choice != choice_) {
            releases_.push_back({"release", targets_[i].held_by, i});
        }
    }
    if (choice != choice_) {
        targets_.assign(choice.size(), {.pose = world_from_row_, .steers = true});
        selected = 0;
        prompt_ = {};
    }
    choice_ = choice;
    joints_ = joints;
    std::ranges::sort(choice);
    stands_.clear();
    for (const std::size_t solver : choice) {
        // All start from one pose, so that what differs later is the solvers' doing.
        Stand& stand = stands_.emplace_back(solver, joints);
        stand.bend_to(pace_ == Pace::freely ? target_ : start_);
    }
    place_targets();
    history_.clear();
    worst_.reset();
}

void CompareScene::begin_lesson(const Lesson& lesson) {
    pace_ = lesson.pace;
    start_ = lesson.start;
    set_up(read_choice(lesson.solvers), lesson.joints);
    target_ = lesson.target;
    place_targets();
    prompt_ = lesson.prompt;
}

void CompareScene::step_all(Action action) {
    pace_ = Pace::step_by_step;
    share_target();
    std::ranges::for_each(stands_, action);
}

void CompareScene::share_target() {
    // The one that a hand or a key has moved leads; of two, the one that went farther.
    constexpr double rounding_m = 1e-12;
    const Vec3 last = target_;
    std::optional<Quat> turned;
    for (std::size_t i = 0; i < targets_.size(); ++i) {
        const Vec3 place = inverse(world_from_stand(i)) * targets_[i].pose.position;
        if (glm::distance(place, last) > glm::distance(target_, last) + rounding_m) {
            target_ = place;
            turned = targets_[i].pose.orientation;
        }
    }
    if (turned) {
        for (Target& target : targets_) {
            target.pose.orientation = *turned;
        }
        place_targets();
    }
}

void CompareScene::place_targets() {
    for (std::size_t i = 0; i < stands_.size(); ++i) {
        stands_[i].aim_at(target_);
        targets_[i].pose.position = world_from_stand(i) * target_;
        targets_[i].effector = world_from_stand(i) * stands_[i].shown().frames.back().position;
        targets_[i].joint_count = joints_;
    }
}

void CompareScene::record(bool at_tick) {
    // The plots hold still while nothing is being solved, so that there is time to read them.
    const std::span<const Reading> read = std::span(readings_).first(stands_.size());
    if (std::ranges::any_of(read, [](const Reading& one) { return one.iterations > 0; })) {
        Readings worst = worst_.value_or(readings_);
        for (std::size_t i = 0; i < read.size(); ++i) {
            worst[i] = {std::max(worst[i].error, read[i].error), std::max(worst[i].iterations, read[i].iterations),
                        std::max(worst[i].seconds, read[i].seconds)};
        }
        worst_ = worst;
    }
    if (worst_ && at_tick) {
        history_.add(*worst_);
        worst_.reset();
    }
}

void CompareScene::lay_out(Controls& controls) const {
    controls.choice("Lesson", "lesson", {"Textbook", "Curl", "Stall"});
    ui::label("Solve");
    if (Pace pace = pace_; ui::choose(std::array{"Freely", "Slowly", "Step by step"}, pace)) {
        controls.send(pace == Pace::slowly ? "slowly" : "paused", pace != Pace::freely);
    }
    constexpr std::array commands_of_row{"straighten", "step_back", "step", "iterate"};
    if (const int pressed = ui::choice_row(std::array{"Straighten", "Back", "Step", "Iterate once"}, -1);
        pressed >= 0) {
        controls.send(commands_of_row[pressed]);
    }
    controls.joint_count_row();
    controls.charts([&] {
        if (const std::optional<std::size_t> pressed = lay_out_solver_buttons(choice_)) {
            controls.send("solvers", names_of(toggled(choice_, *pressed)));
        }
        shows_sentences() ? lay_out_sentences(stands_) : lay_out_plots(stands_);
    });
    draw_solver_labels(stands_);
}

/// Only a command makes a new sentence, but a move of the target ends them.
std::optional<ui::Fingerprint> CompareScene::layout_fingerprint() const {
    return ui::Fingerprint(shows_sentences());
}

void CompareScene::draw_charts(Charts& charts) const {
    if (!shows_sentences()) {
        history_.draw(charts, stands_, pace_ == Pace::step_by_step);
    }
}

void CompareScene::trace(formats::JsonObject& line, std::vector<formats::JsonObject>& /*events*/) const {
    std::vector<formats::JsonObject> solves;
    for (std::size_t i = 0; i < stands_.size(); ++i) {
        const Step& shown = stands_[i].shown();
        std::vector<Vec3> joints;
        for (const Transform& frame : shown.frames) {
            joints.push_back(world_from_stand(i) * frame.position);
        }
        solves.push_back({{"solver", name_of(stands_[i].kind())},
                          {"error", readings_[i].error},
                          {"iterations", readings_[i].iterations},
                          {"joints", joints},
                          {"step", shown.sentence}});
    }
    line.push_back({"compare", solves});
}

} // namespace

std::unique_ptr<Scene> open(const SceneSetup& setup) {
    return std::make_unique<CompareScene>(setup);
}

} // namespace marionette::sandbox::compare

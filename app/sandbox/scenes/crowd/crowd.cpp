#include "app/sandbox/scenes/crowd/crowd.hpp"

#include "app/sandbox/controls.hpp"
#include "app/sandbox/figure/fencer_model.hpp"
#include "app/sandbox/room.hpp"
#include "ik/body/heading.hpp"

#include <algorithm>
#include <cmath>

namespace marionette::sandbox::crowd {
namespace {

constexpr double first_row_m = 4.5;
constexpr double spacing_m = 1.1;
constexpr double rise_m = 0.5; // From one row to the next, so that each is seen over the one before.
constexpr glm::vec3 step_colour{0.42F, 0.4F, 0.37F};
constexpr std::array<glm::vec3, 7> jacket_colours{{{0.42F, 0.025F, 0.035F},
                                                   {0.03F, 0.16F, 0.55F},
                                                   {0.85F, 0.5F, 0.04F},
                                                   {0.03F, 0.3F, 0.26F},
                                                   {0.75F, 0.73F, 0.66F},
                                                   {0.24F, 0.06F, 0.36F},
                                                   {0.8F, 0.17F, 0.02F}}};

/// A row fills from its middle, and every other one stands in the gaps of the one before.
Rigid place_of(int index, int columns) {
    const int row = index / columns;
    const int seat = index % columns;
    const int aside = (seat + 1) / 2;
    const double x = spacing_m * ((seat % 2 == 0 ? -aside : aside) - 0.5 * (row % 2));
    const Vec3 foot{x, rise_m * row, -first_row_m - spacing_m * row};
    return {foot, ik::yawed(half_turn + 0.5 * std::atan2(-foot.x, -foot.z))}; // Half turned to the user.
}

const BodyPose& solve(Body& body, const RigState& rig, SolverKind solver, double dt) {
    return body.step(rig.head, {rig.hands[left].grip, rig.hands[right].grip}, dt, solver);
}

} // namespace

CrowdScene::CrowdScene(const SceneSetup& setup, int& size)
    : size_(size), recolour_(!setup.avatar),
      humanoid_(setup.avatar ? setup.avatar
                             : std::make_shared<figure::Humanoid>(*figure::as_humanoid(figure::fencer_model()))),
      avatar_(*humanoid_, setup.meshes) {
    move(setup.eyes);
    populate();
    const auto resize = [this](const CommandValue& value) {
        size_ = as_integer(value, 1, largest_size);
        populate();
        Feedback ignored;
        step({.input = {}}, ignored); // So that the newcomers are posed before they are drawn.
    };
    commands.add("people", resize, [this] { return static_cast<double>(size_); });
}

void CrowdScene::populate() {
    columns_ = static_cast<int>(std::ceil(std::sqrt(2.0 * size_)));
    rows_ = (size_ + columns_ - 1) / columns_;
    seconds_ = 0;
    people_.clear();
    people_.reserve(size_);
    for (int index = 0; index < size_; ++index) {
        formats::Take take = onlooker_take(index);
        Body body;
        solve(body, take.rig_at(0), SolverKind::automatic, 0); // That settles its proportions.
        // The legs' network runs 30 times a second, so each person starts at another phase, to even the frames out.
        solve(body, take.rig_at(0), SolverKind::automatic, std::fmod(index * std::numbers::phi, 1.0) / 30);
        Retarget figure(humanoid_->model.skeleton, humanoid_->figure, body.proportions());
        people_.push_back({std::move(take), std::move(body), std::move(figure), place_of(index, columns_)});
    }
}

void CrowdScene::step(const SceneStep& step, Feedback& /*feedback*/) {
    seconds_ += step.dt;
    const FingerTurns relaxed = curl_fingers(0, 0);
    for (Person& person : people_) {
        const RigState rig = person.take.rig_at(std::fmod(seconds_, person.take.duration));
        person.figure.step(rig.head, solve(person.body, rig, step.solver, step.dt), {relaxed, relaxed}, step.dt);
    }
}

void CrowdScene::draw(const scenery::Shapes& shapes, DrawList& list) const {
    draw_people(list);
    for (int row = 1; row < rows_; ++row) {
        const Vec3 size{spacing_m * (columns_ + 2), rise_m * row, spacing_m};
        list.items.push_back(
            shapes.box(ground_ * Rigid{{0, size.y / 2, -first_row_m - spacing_m * row}}, size, step_colour));
    }
    draw_plaza(ground_, shapes, list);
}

/// Everyone's first mesh, then everyone's second: the renderer skins and draws such a run in one call.
void CrowdScene::draw_people(DrawList& list) const {
    const std::size_t first = list.items.size();
    for (const Person& person : people_) {
        avatar_.draw_copy(person.figure, matrix_of(ground_ * person.place), list);
    }
    const std::span<DrawItem> items = std::span(list.items).subspan(first);
    const std::size_t meshes = items.size() / people_.size();
    by_person_.assign(items.begin(), items.end());
    for (std::size_t person = 0; person < people_.size(); ++person) {
        for (std::size_t mesh = 0; mesh < meshes; ++mesh) {
            items[mesh * people_.size() + person] = by_person_[person * meshes + mesh];
        }
        if (recolour_) {
            items[person].colour = jacket_colours[(3 * person + person / 5) % jacket_colours.size()];
        }
    }
}

void CrowdScene::move(const Rigid& new_from_old) {
    ground_ = new_from_old * ground_;
    ground_.position.y = 0;
}

void CrowdScene::lay_out(Controls& controls) const {
    constexpr std::array sizes{10, usual_size, largest_size};
    controls.solver_rows();
    ui::label("People");
    if (auto size = std::ranges::find(sizes, size_) - sizes.begin();
        ui::choose(std::array{"10", "100", "1000"}, size)) {
        controls.send("people", static_cast<double>(sizes[size]));
    }
}

SceneStatus CrowdScene::status() const {
    return {.surroundings = {{ground_ * Vec3{0, 3, -12}, /*shadow_margin=*/3, /*room=*/false, /*mirror=*/false}}};
}

} // namespace marionette::sandbox::crowd

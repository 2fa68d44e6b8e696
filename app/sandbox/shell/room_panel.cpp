#include "app/sandbox/shell/room_panel.hpp"

#include "app/sandbox/canvas.hpp"
#include "ik/body/heading.hpp"

#include <utility>

namespace marionette::sandbox {
namespace {

constexpr glm::dvec2 shown_points{panel_canvas.x, labels_top};
constexpr double metres_per_point = 0.0013; // Text is about 1.5 degrees high from where it is hung.
constexpr double distance_m = 0.95;
constexpr double bearing = glm::radians(48.0); // To the left, clear of the scene.
constexpr double dip = glm::radians(16.0);
constexpr double aiming_margin = 60; // Points. The beam shows a little before it is on the panel, to guide it there.
constexpr glm::vec3 beam_colour{1.0F, 0.72F, 0.28F};

bool is_near(const Rect& area, const glm::dvec2& point) {
    return area.size.x > 0 && Rect{area.corner - aiming_margin, area.size + 2 * aiming_margin}.contains(point);
}

} // namespace

void RoomPanel::step(const Input& input, const Sandbox& sandbox, const Panel& panel) {
    const Rigid& anchor = sandbox.anchor();
    if (!seen_anchor_ || seen_anchor_->position != anchor.position || seen_anchor_->orientation != anchor.orientation) {
        seen_anchor_ = anchor;
        hang(anchor);
    }
    bool toggle_down = false;
    for (const HandInput& hand : input.hands) {
        toggle_down = toggle_down || hand.buttons.secondary || hand.buttons.menu;
    }
    if (!std::exchange(toggle_was_down_, toggle_down) && toggle_down) {
        open_ = !open_;
        hang(ik::levelled(input.head));
    }
    point(input, panel);
}

void RoomPanel::draw(const scenery::Shapes& shapes, DrawList& list) const {
    if (!open_) {
        return;
    }
    if (beam_) {
        list.items.push_back(shapes.line(beam_->from, beam_->to, 0.002, beam_colour));
        list.items.push_back(shapes.line(beam_->to, beam_->to + pose_.orientation * Vec3{0, 0, 0.002},
                                         pointer_.pressed ? 0.007 : 0.011, glm::vec3(1)));
    }
    list.items.push_back(canvas_sheet(shapes, pose_, shown_points.x * metres_per_point, {{0, 0}, shown_points}));
}

void RoomPanel::hang(const Rigid& eyes) {
    pose_ = eyes * Rigid{.orientation = ik::yawed(bearing) * ik::pitched(-dip)} * Rigid{{0, 0, -distance_m}};
}

std::optional<RoomPanel::Beam> RoomPanel::beam_of(const HandInput& hand) const {
    const Rigid aim = inverse(pose_) * hand.aim;
    const Vec3 direction = aim.orientation * Vec3{0, 0, -1};
    if (!open_ || !hand.tracked || aim.position.z <= 0 || direction.z > -0.05) {
        return std::nullopt;
    }
    const Vec3 hit = aim.position - direction * (aim.position.z / direction.z);
    return Beam{hand.aim.position, pose_ * hit, shown_points / 2.0 + glm::dvec2(hit.x, -hit.y) / metres_per_point};
}

void RoomPanel::point(const Input& input, const Panel& panel) {
    std::array<std::optional<Beam>, 2> beams;
    std::array<bool, 2> pulled{};
    for (const std::size_t side : both_sides) {
        const bool down = is_pressed(input.hands[side].buttons.trigger, trigger_down_[side]);
        pulled[side] = !std::exchange(trigger_down_[side], down) && down;
        const std::optional<Beam> beam = beam_of(input.hands[side]);
        const bool dragging = pointer_.pressed && side == pointing_hand_;
        if (beam && (dragging || is_near(panel.controls_area(), beam->on_canvas) ||
                     is_near(panel.help_area(), beam->on_canvas) || is_near(panel.charts_area(), beam->on_canvas))) {
            beams[side] = beam;
        }
    }
    const std::size_t other = 1 - pointing_hand_;
    if (!pointer_.pressed && beams[other] && (!beams[pointing_hand_] || pulled[other])) {
        pointing_hand_ = other;
    }
    beam_ = beams[pointing_hand_];
    // A press needs a fresh pull of the trigger, so sweeping a held one over the panel does nothing.
    pointer_.pressed = beam_ && (pulled[pointing_hand_] || (pointer_.pressed && trigger_down_[pointing_hand_]));
    pointer_.position = beam_ ? std::optional(beam_->on_canvas) : std::nullopt;
}

} // namespace marionette::sandbox

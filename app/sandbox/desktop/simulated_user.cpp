#include "app/sandbox/desktop/simulated_user.hpp"

#include "app/sandbox/room.hpp"
#include "ik/body/heading.hpp"
#include "ik/body/torso.hpp"
#include "ik/skeleton/rotation.hpp"

#include <algorithm>
#include <utility>

namespace marionette::sandbox {
namespace {

constexpr double radians_per_pixel_looking = 0.003;
constexpr double radians_per_pixel_turning = 0.008;
constexpr double radians_per_notch = glm::radians(10.0);
constexpr double metres_per_notch = 0.025;
constexpr double walking_speed = 1.2; // Metres a second.
constexpr double hand_speed = 4;
constexpr double idle_before_rest_s = 1.5; // Time to go from dragging a hand to the wheel or a key.
constexpr double resting_speed = 1.5;
constexpr double resting_turn_speed = 6; // Radians a second.
constexpr double longest_reach_m = 1.5;  // From the eyes: past any arm, but not so far that the hand gets lost.
constexpr double squeezes_a_second = 10;
constexpr double target_pick_radius_m = 0.04;
constexpr double part_pick_margin_m = 0.015;
constexpr double hand_pick_radius_m = 0.1;

double distance_from(const Ray& ray, const Vec3& point) {
    const double along = std::max(glm::dot(point - ray.origin, ray.direction), 0.0);
    return glm::distance(ray.origin + along * ray.direction, point);
}

/// The point on a part's axis that is nearest to the ray.
Vec3 nearest_on_axis(const Capsule& capsule, const Ray& ray) {
    const Capsule end_on{ik::across(capsule.from - ray.origin, ray.direction),
                         ik::across(capsule.to - ray.origin, ray.direction)};
    const double length = glm::distance(end_on.from, end_on.to);
    const double share = length > 0 ? glm::distance(end_on.from, end_on.nearest_on_axis(Vec3(0))) / length : 0;
    return glm::mix(capsule.from, capsule.to, share);
}

/// Where a grip must go to take the part that the ray hits first, or else the one that it just misses.
std::optional<Vec3> grip_for_part(const Ray& ray, std::span<const Target> targets) {
    std::optional<std::size_t> picked;
    std::pair best{part_pick_margin_m, 0.0}; // By how much the ray misses it, and how far away it is.
    for (std::size_t index = 0; index < targets.size(); ++index) {
        const Capsule& capsule = *targets[index].capsule;
        const Vec3 point = nearest_on_axis(capsule, ray);
        const std::pair score{std::max(distance_from(ray, point) - capsule.radius, 0.0),
                              glm::distance(ray.origin, point) - capsule.radius};
        if (score < best) {
            best = score;
            picked = index;
        }
    }
    if (!picked) {
        return std::nullopt;
    }
    // From behind, where the fist hides none of the puppet, and from as far as is sure to take this part.
    const Capsule& capsule = *targets[*picked].capsule;
    const Vec3 point = nearest_on_axis(capsule, ray);
    const Vec3 axis = capsule.to - capsule.from;
    const Vec3 behind = glm::length(axis) > 0 ? ik::across(ray.direction, glm::normalize(axis)) : ray.direction;
    for (const double share : {0.8, 0.4, 0.0}) {
        const Vec3 grip = point + behind * (capsule.radius + share * part_grab_range);
        if (nearest_in_range(grip, targets) == picked) {
            return grip;
        }
    }
    return point;
}

/// Moves `from` by at most `step`, arriving exactly.
template <typename T, typename Step>
T approach(const T& from, const T& to, Step step) {
    const Step distance = glm::distance(from, to);
    return distance <= step ? to : from + (to - from) * (step / distance);
}

/// In the body's frame.
Rigid resting_grip(std::size_t side) {
    const RigState standing = standing_rig();
    return Rigid{-standing.head.position} * standing.hands[side].grip;
}

} // namespace

SimulatedUser::SimulatedUser() : eyes_(standing_rig().head.position), pitch_(glm::radians(-16.0)) {
    for (const std::size_t side : both_sides) {
        hands_[side] = {resting_grip(side), resting_grip(side).position};
    }
}

void SimulatedUser::look(const glm::dvec2& pixels) {
    yaw_ -= pixels.x * radians_per_pixel_looking;
    pitch_ = std::clamp(pitch_ - pixels.y * radians_per_pixel_looking, glm::radians(-85.0), glm::radians(85.0));
}

void SimulatedUser::swap_hands() {
    const bool holds_on = pickup_ == Pickup::carrying && picks_part_;
    if (pickup_ == Pickup::none || holds_on) {
        hands_[active_].is_kept = true;
        hands_[active_].holds_on = holds_on;
        drag_is_spent_ = holds_on || drag_is_spent_;
        pickup_ = Pickup::none;
        active_ = 1 - active_;
        hands_[active_].holds_on = false;
    }
}

void SimulatedUser::rest_hands() {
    for (Hand& hand : hands_) {
        hand.idle_s = idle_before_rest_s;
        hand.is_kept = hand.holds_on = false;
    }
}

void SimulatedUser::begin_drag(const Pane& pane, const glm::dvec2& pixel, std::span<const Target> targets) {
    dragging_ = true;
    drag_is_spent_ = false;
    if (pickup_ != Pickup::none) {
        return;
    }
    const Ray ray = ray_through(pane, pixel);
    const auto nearest = std::min_element(targets.begin(), targets.end(), [&](const Target& a, const Target& b) {
        return distance_from(ray, a.pose.position) < distance_from(ray, b.pose.position);
    });
    picks_part_ = nearest != targets.end() && nearest->capsule;
    if (picks_part_) {
        if (const std::optional<Vec3> grip = grip_for_part(ray, targets)) {
            const double rightward = (inverse(body()) * *grip).x - (inverse(body()) * targets.front().effector).x;
            choose_hand_for_part(rightward);
            pick_up(inverse(body()) * *grip);
            return;
        }
    } else if (nearest != targets.end() && !nearest->held_by &&
               distance_from(ray, nearest->pose.position) < target_pick_radius_m) {
        // A lone cube is held from below and to the side, where the fist does not hide it. Among several, only going
        // to its very centre is sure to pick the right one.
        const Vec3 aside = targets.size() == 1 ? Vec3{active_ == right ? 0.025 : -0.025, -0.055, 0.01} : Vec3(0);
        pick_up(inverse(body()) * nearest->pose.position + aside);
        return;
    }
    const auto miss = [&](std::size_t side) { return distance_from(ray, body() * hands_[side].grip.position); };
    if (miss(1 - active_) < std::min(miss(active_), hand_pick_radius_m) && !hands_[1 - active_].holds_on) {
        active_ = 1 - active_;
    }
}

void SimulatedUser::pick_up(const Vec3& grip) {
    pick_up_at_ = hands_[active_].goal = grip;
    pickup_ = Pickup::reaching;
    note_moved();
}

void SimulatedUser::choose_hand_for_part(double rightward) {
    constexpr double middle_m = 0.03;
    const auto is_placed = [](const Hand& hand) { return hand.is_kept; };
    if (std::abs(rightward) > middle_m && std::ranges::none_of(hands_, is_placed)) {
        active_ = rightward > 0 ? right : left;
    }
}

void SimulatedUser::drag(const Pane& pane, const glm::dvec2& from, const glm::dvec2& to) {
    if (drag_is_spent_) {
        return;
    }
    const Vec3 forward = pane.camera.pose.orientation * Vec3{0, 0, -1};
    const double depth = std::max(glm::dot(goal_in_world() - pane.camera.pose.position, forward), 0.1);
    const auto at_depth = [&](const glm::dvec2& pixel) {
        const Vec3 direction = ray_through(pane, pixel).direction;
        return direction * (depth / glm::dot(direction, forward));
    };
    set_goal_in_world(goal_in_world() + at_depth(to) - at_depth(from));
}

void SimulatedUser::push(const Pane& pane, double notches) {
    const Vec3 sight = goal_in_world() - pane.camera.pose.position;
    const double distance = std::max(glm::length(sight), 1e-3);
    set_goal_in_world(pane.camera.pose.position +
                      sight * (std::max(distance + notches * metres_per_notch, 0.12) / distance));
}

void SimulatedUser::turn_hand(const Pane& pane, const glm::dvec2& pixels) {
    note_moved();
    const Quat body_from_view = glm::conjugate(body().orientation) * pane.camera.pose.orientation;
    const glm::dvec2 angles = -pixels * radians_per_pixel_turning;
    Quat& orientation = hands_[active_].grip.orientation;
    orientation = glm::normalize(body_from_view * ik::yawed(angles.x) * ik::pitched(angles.y) *
                                 glm::conjugate(body_from_view) * orientation);
}

void SimulatedUser::roll_hand(double notches) {
    note_moved();
    Quat& orientation = hands_[active_].grip.orientation;
    orientation = glm::normalize(orientation * ik::yawed(notches * radians_per_notch)); // A grip's Y runs to the wrist.
}

void SimulatedUser::use_tool(const ToolSteering& steer, std::size_t hand, const glm::dvec2& cursor, bool dragging,
                             double dt) {
    if (!std::exchange(has_used_tool_, true)) {
        pitch_ = glm::radians(-10.0); // Looks up from the hands, to what is ahead.
    }
    active_ = hand;
    hands_[hand].grip = steer(hands_[hand].grip, cursor, dragging, hand, dt);
    hands_[hand].goal = hands_[hand].grip.position;
    Hand& free = hands_[1 - hand];
    free.goal = {hand == right ? -0.27 : 0.27, -0.62, -0.2};
    free.grip.orientation = ik::pitched(0.8);
    hands_[hand].idle_s = free.idle_s = 0;
}

void SimulatedUser::hold_up(std::size_t hand) {
    // In a lower corner of the window, and far enough out that a buckler leaves an opponent in view.
    const double outward = hand == right ? 1 : -1;
    hands_[hand].goal = {0.38 * outward, -0.38, -0.34};
    hands_[hand].grip.orientation = ik::yawed(-0.45 * outward) * ik::pitched(half_turn / 2);
}

RigState SimulatedUser::step(const HeldKeys& keys, double dt) {
    walk(keys, dt);
    rest_idle_hands(keys, dt);
    move_hands(dt);
    work_buttons(keys, dt);
    RigState rig{.head = body() * Rigid{ik::neck_in_head, ik::pitched(pitch_)} * Rigid{-ik::neck_in_head}};
    for (const std::size_t side : both_sides) {
        rig.hands[side] = {body() * hands_[side].grip, hands_[side].buttons};
    }
    return rig;
}

Rigid SimulatedUser::body() const {
    return {eyes_, ik::yawed(yaw_)};
}

void SimulatedUser::set_goal_in_world(const Vec3& goal) {
    note_moved();
    hands_[active_].goal = approach(Vec3(0), inverse(body()) * goal, longest_reach_m);
}

void SimulatedUser::walk(const HeldKeys& keys, double dt) {
    if (keys.down(Key::mouse_right)) {
        const Vec3 wish{keys.axis(Key::a, Key::d), keys.axis(Key::q, Key::e) / 2, keys.axis(Key::w, Key::s)};
        constexpr double limit = room_half_width - 0.5;
        eyes_ = glm::clamp(eyes_ + ik::yawed(yaw_) * wish * (walking_speed * dt), {-limit, 0.7, -limit},
                           {limit, 2.1, limit});
    }
}

void SimulatedUser::rest_idle_hands(const HeldKeys& keys, double dt) {
    for (const std::size_t side : both_sides) {
        Hand& hand = hands_[side];
        const Buttons& held = hand.buttons;
        const bool is_pressed = held.trigger > 0 || held.squeeze > 0 || held.stick != glm::vec2(0);
        const bool is_worked = dragging_ || pickup_ != Pickup::none || keys.down(Key::shift) || keys.down(Key::control);
        hand.idle_s = is_pressed || (side == active_ && is_worked) ? 0 : hand.idle_s + dt;
        if (hand.idle_s > idle_before_rest_s && !hand.is_kept) {
            const Rigid rest = resting_grip(side);
            const double angle = angle_between(hand.grip.orientation, rest.orientation);
            const double step = resting_turn_speed * dt;
            hand.goal = approach(hand.goal, rest.position, resting_speed * dt);
            hand.grip.orientation = angle <= step ? rest.orientation : blend(hand.grip, rest, step / angle).orientation;
        }
    }
}

void SimulatedUser::move_hands(double dt) {
    // Each stage ends a frame after it is done, so that the sandbox sees it done even if the mouse is far ahead.
    const Hand& active = hands_[active_];
    if (pickup_ == Pickup::reaching && active.grip.position == pick_up_at_ && active.buttons.squeeze == 0) {
        pickup_ = Pickup::closing;
    } else if (pickup_ == Pickup::closing && active.buttons.squeeze == 1) {
        pickup_ = Pickup::carrying;
    } else if (pickup_ == Pickup::carrying && !dragging_ && active.grip.position == active.goal) {
        pickup_ = Pickup::none;
    }
    for (const std::size_t side : both_sides) {
        const bool picking_up = side == active_ && (pickup_ == Pickup::reaching || pickup_ == Pickup::closing);
        Hand& hand = hands_[side];
        hand.grip.position = approach(hand.grip.position, picking_up ? pick_up_at_ : hand.goal, hand_speed * dt);
    }
}

void SimulatedUser::work_buttons(const HeldKeys& keys, double dt) {
    const bool trigger =
        keys.down_this_frame(Key::f) || (keys.down(Key::control) && keys.down_this_frame(Key::mouse_left));
    const bool squeeze = pickup_ == Pickup::none
                             ? keys.down_this_frame(Key::space) || keys.down_this_frame(Key::mouse_middle)
                             : pickup_ != Pickup::reaching;
    for (const std::size_t side : both_sides) {
        const bool active = side == active_;
        // A press starts from half way, so that even a tap counts as a click.
        const auto work = [&](float level, bool pressed) {
            const auto step = static_cast<float>(squeezes_a_second * dt);
            return active && pressed ? std::clamp(level + step, 0.5F, 1.0F) : std::max(level - step, 0.0F);
        };
        Buttons& buttons = hands_[side].buttons;
        buttons = {.trigger = work(buttons.trigger, trigger),
                   .squeeze = hands_[side].holds_on ? 1 : work(buttons.squeeze, squeeze),
                   .stick = active ? glm::vec2(keys.axis(Key::j, Key::l), keys.axis(Key::k, Key::i)) : glm::vec2(0),
                   .primary = active && keys.down_this_frame(Key::x),
                   .secondary = active && keys.down_this_frame(Key::b),
                   .menu = active && keys.down_this_frame(Key::m)};
    }
}

} // namespace marionette::sandbox

#include "app/sandbox/rig/puppet.hpp"

#include "app/sandbox/user/bare_hands.hpp"

namespace marionette::sandbox {
namespace {

constexpr HapticPulse pin_tick{0.8F, 0.05};
constexpr HapticPulse unpin_tick{0.35F, 0.03};
constexpr double prompt_s = 2.5;
constexpr double turned_by_mouse = 0.01; // Radians.

Skeleton with_free_roots(const Skeleton& skeleton) {
    std::vector<Joint> joints(skeleton.joints().begin(), skeleton.joints().end());
    for (Joint& joint : joints) {
        if (joint.parent == no_joint && joint.kind != JointKind::free) {
            joint = {.name = joint.name,
                     .kind = JointKind::free,
                     .origin = local_transform(joint, joint.rest),
                     .box = joint.box};
        } else if (joint.mimic && skeleton[joint.mimic->source].parent == no_joint) {
            joint.mimic.reset(); // A free joint has no one value to follow.
            joint.limits = {};
        }
    }
    return Skeleton(std::move(joints));
}

} // namespace

Puppet::Puppet(const Skeleton& skeleton, PuppetRigging rigging, const Rigid& world_from_stage)
    : skeleton_(with_free_roots(skeleton)), parts_(std::move(rigging.parts)), is_mounted_(rigging.is_mounted),
      stage_from_skeleton_(rigging.setup.base), body_(std::move(rigging.setup)), world_from_stage_(world_from_stage),
      targets_(parts_.size()) {
    for (std::size_t part = 0; part < parts_.size(); ++part) {
        names_.emplace_back(skeleton_[parts_[part].joint].name);
        for (int joint = parts_[part].joint; joint != no_joint; joint = skeleton_[joint].parent) {
            targets_[part].joint_count += skeleton_[joint].kind != JointKind::fixed ? 1 : 0;
        }
    }
    update_pose();
    update_targets();
}

void Puppet::step(const SceneStep& step, Feedback& feedback, std::size_t& selected) {
    prompt_left_s_ -= step.dt;
    for (const std::size_t side : both_sides) {
        if (const std::optional<std::size_t> part = std::exchange(dropped_[side], std::nullopt)) {
            feedback.events.push_back({"release", side, part});
        }
        update_hold(side, step);
        selected = work_trigger(side, step, feedback).value_or(selected);
    }
    update_nudge();
    feedback.solve_seconds = step.timed([&] {
        if (solve(step.grips) > 0) {
            update_pose();
        }
    });
    update_targets();
    for (const std::size_t side : {right, left}) {
        if (std::optional<Hold>& hold = holds_[side]) {
            hold->grip = step.grips[side];
            targets_[hold->part].pose = hold->grip * hold->grip_from_part;
            targets_[hold->part].effector = frame(hold->part) * hold->point;
        }
    }
}

std::optional<std::size_t> Puppet::part_held_by(std::size_t side) const {
    const auto held = std::ranges::find_if(targets_, [&](const Target& target) { return target.is_held_by(side); });
    return held == targets_.end() ? std::nullopt : std::optional<std::size_t>(held - targets_.begin());
}

void Puppet::update_hold(std::size_t side, const SceneStep& step) {
    const std::optional<std::size_t> part = part_held_by(side);
    const Rigid& grip = step.grips[side];
    std::optional<Hold>& hold = holds_[side];
    if (hold && hold->part != part) {
        hold.reset();
        keep_pose();
    }
    if (!part) {
        return;
    }
    const Rigid held = frame(*part);
    if (!hold) {
        const Vec3 point = parts_[*part].capsule.nearest_on_axis(inverse(held) * grip.position);
        // A dragging mouse keeps the hand's orientation, which would force the part to keep its own.
        hold = {*part, point, grip, {}, step.by_mouse ? std::optional(grip.orientation) : std::nullopt};
        slacken(*hold);
        if (body_.is_pinned(parts_[*part].joint)) {
            say(step.by_mouse                           ? "It is pinned. Press U to unpin it"
                : is_bare(side, step.input.hands[side]) ? "It is pinned. Unpin it on the panel"
                                                        : "It is pinned. Click the trigger to unpin it");
        }
    } else if (hold->loose_at && angle_between(*hold->loose_at, grip.orientation) > turned_by_mouse) {
        hold->grip_from_part.orientation = glm::conjugate(*hold->loose_at) * held.orientation;
        hold->loose_at.reset();
    }
}

void Puppet::slacken(Hold& hold) const {
    const Rigid held = frame(hold.part);
    hold.grip_from_part = inverse(hold.grip) * Rigid{held * hold.point, held.orientation};
}

/// When a hand lets go or a pin changes, the forces no longer balance. A hand that was pulling against them would snap
/// the body toward itself, and since two hands never let go at once, no pose that took both could be kept.
void Puppet::keep_pose() {
    body_.keep_pose();
    for (std::optional<Hold>& hold : holds_) {
        if (hold) {
            slacken(*hold);
        }
    }
}

std::optional<std::size_t> Puppet::work_trigger(std::size_t side, const SceneStep& step, Feedback& feedback) {
    if (!clicks_[side].step(step.input.hands[side], step.hand_on_panel == side, step.dt)) {
        return std::nullopt;
    }
    const std::optional<std::size_t> part =
        holds_[side] ? holds_[side]->part : nearest_in_range(step.grips[side].position, targets_);
    if (part && set_pinned(*part, !is_pinned(*part))) {
        feedback.events.push_back({is_pinned(*part) ? "pin" : "unpin", side, part});
        feedback.haptics[side] = is_pinned(*part) ? pin_tick : unpin_tick;
    }
    return part;
}

/// The command `move_target` sets `steers` on a target. Its part follows that until another does, or a hand takes hold.
void Puppet::update_nudge() {
    const std::optional<std::size_t> before = nudged_;
    for (std::size_t part = 0; part < targets_.size(); ++part) {
        if (std::exchange(targets_[part].steers, false)) {
            nudged_ = part;
        }
    }
    if (holds_[left] || holds_[right]) {
        nudged_.reset();
    }
    if (before && nudged_ != before) {
        body_.keep_pose();
    }
}

int Puppet::solve(const std::array<Rigid, 2>& grips) {
    std::array<ik::Pull, ik::WholeBody::most_pulls> pulls;
    std::size_t count = 0;
    const auto add = [&](std::size_t part, const Vec3& point, const Rigid& in_world, bool turns) {
        if (const int joint = parts_[part].joint; !body_.is_pinned(joint)) {
            const Rigid wanted = inverse(world_from_stage_) * in_world;
            pulls[count++] = {
                {joint, point}, wanted.position, turns ? std::optional(wanted.orientation) : std::nullopt};
        }
    };
    for (const std::size_t side : both_sides) {
        if (const std::optional<Hold>& hold = holds_[side]) {
            add(hold->part, hold->point, grips[side] * hold->grip_from_part, !hold->loose_at);
        }
    }
    if (nudged_) {
        add(*nudged_, parts_[*nudged_].capsule.middle(), targets_[*nudged_].pose, false);
    }
    return body_.solve(std::span(pulls).first(count));
}

void Puppet::update_pose() {
    pose_ = body_.pose();
    Rigid carried = inverse(stage_from_skeleton_.rigid()) * body_.base().rigid();
    carried.position /= stage_from_skeleton_.scale;
    for (int joint = 0; joint < skeleton_.size(); ++joint) {
        if (skeleton_[joint].parent == no_joint) {
            pose_[joint] = Transform{carried.position, carried.orientation} * pose_[joint];
        }
    }
}

void Puppet::update_targets() {
    for (std::size_t part = 0; part < parts_.size(); ++part) {
        const Rigid place = frame(part);
        const Capsule& own = parts_[part].capsule;
        Target& target = targets_[part];
        target.capsule = {place * own.from, place * own.to, own.radius};
        target.effector = target.capsule->middle();
        target.pose = {nudged_ == part ? target.pose.position : target.effector, place.orientation};
    }
}

void Puppet::move(const Rigid& new_from_old) {
    world_from_stage_ = new_from_old * world_from_stage_;
    nudged_.reset();
    body_.keep_pose();
    update_targets();
}

void Puppet::reset() {
    body_.reset();
    for (const std::size_t side : both_sides) {
        dropped_[side] = dropped_[side] ? dropped_[side] : part_held_by(side);
    }
    drop_all(targets_);
    holds_ = {};
    nudged_.reset();
    update_pose();
    update_targets();
}

bool Puppet::set_pinned(std::size_t part, bool pinned) {
    nudged_.reset();
    prompt_left_s_ = 0;
    if (!pinned) {
        body_.unpin(pin_joint(part));
    } else if (!body_.pin(pin_joint(part))) {
        say("It has no more pins. Take one out first");
        return false;
    }
    keep_pose();
    return true;
}

std::optional<Vec3> Puppet::pivot(std::size_t part) const {
    const std::optional<Vec3> tip = pin_joint(part) == no_joint ? Vec3(0) : body_.tip(parts_[part].joint);
    return tip ? std::optional(frame(part) * *tip) : std::nullopt;
}

void Puppet::say(std::string_view line) {
    prompt_ = line;
    prompt_left_s_ = prompt_s;
}

Transform Puppet::placement() const {
    return Transform{world_from_stage_.position, world_from_stage_.orientation} * stage_from_skeleton_;
}

void Puppet::trace(formats::JsonObject& line) const {
    using formats::JsonObject;
    std::vector<JsonObject> parts;
    std::vector<std::string_view> pins;
    for (std::size_t part = 0; part < parts_.size(); ++part) {
        const Rigid place = frame(part);
        parts.push_back({{"name", names_[part]}, {"position", place.position}, {"orientation", place.orientation}});
        if (is_pinned(part)) {
            pins.push_back(names_[part]);
            if (const std::optional<Vec3> point = pivot(part)) {
                parts.back().push_back({"pivot", *point});
            }
        }
    }
    JsonObject held;
    for (const std::size_t side : both_sides) {
        held.push_back({side_names[side], holds_[side] ? names_[holds_[side]->part] : formats::JsonValue()});
    }
    line.push_back({"puppet", JsonObject{{"parts", parts}, {"pins", pins}, {"held", held}}});
}

} // namespace marionette::sandbox

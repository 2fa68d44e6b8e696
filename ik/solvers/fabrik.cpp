#include "ik/solvers/fabrik.hpp"

#include "ik/skeleton/rotation.hpp"
#include "ik/solvers/ccd_sweep.hpp"

namespace marionette::ik {
namespace {

constexpr double negligible = 1e-9; // In chain lengths.

/// Where a bone's near end goes when its far end is dragged from `from` to `to`, keeping its length.
Vec3 dragged(const Vec3& near_end, const Vec3& from, const Vec3& to) {
    const double distance = glm::distance(near_end, to);
    return distance > negligible ? to + (near_end - to) * (glm::distance(near_end, from) / distance)
                                 : to + near_end - from;
}

} // namespace

Fabrik::Fabrik(Linkage& linkage) : Ccd(linkage), before_(linkage.make_states()) {
    pivots_.reserve(linkage.links.capacity());
    subgoals_.reserve(linkage.links.capacity() + linkage.effectors.capacity());
}

void Fabrik::descend(StopWhen stop) {
    constexpr double min_progress = 0.01; // Of the error, in a pass.
    for (double error = linkage_.error(); iterations_ < budget_ && !done() && !is_collinear();) {
        before_ = linkage_.states;
        reach_inward();
        reach_outward();
        const double new_error = linkage_.error();
        if (!(new_error < error - min_gain / 1000)) {
            linkage_.restore(before_);
            break;
        }
        ++iterations_;
        if (new_error > error * (1 - min_progress)) {
            break;
        }
        error = new_error;
    }
    Ccd::descend(stop);
}

/// Where branches meet, the pivot goes to the weighted mean of the positions that they propose.
void Fabrik::reach_inward() {
    pivots_.assign(linkage_.links.size(), {});
    const auto pull = [&](int link, const Vec3& place, double weight) {
        pivots_[link].wanted += place * weight;
        pivots_[link].weight += weight;
    };
    // A slider's bone keeps its direction.
    const auto drag = [&](int link, const Vec3& from, const Vec3& to) {
        const Vec3& pivot = linkage_.frames[link].position;
        return linkage_.links[link].motion == Motion::slider ? pivot + to - from : dragged(pivot, from, to);
    };
    for (const Effector& effector : linkage_.effectors) {
        if (effector.link != no_link) {
            pull(effector.link,
                 effector.orientation_weight > 0
                     ? (effector.target * inverse(effector.offset)).position
                     : drag(effector.link, effector.current.position, effector.target.position),
                 effector.position_weight);
        }
    }
    for (int index = linkage_.size() - 1; index >= 0; --index) {
        const MovingLink& link = linkage_.links[index];
        const Vec3& now = linkage_.frames[index].position;
        Pivot& pivot = pivots_[index];
        pivot.wanted = pivot.weight > 0 ? pivot.wanted / pivot.weight : now;
        if (link.parent == no_link) {
            continue;
        }
        pivot.next_sibling = pivots_[link.parent].first_child;
        pivots_[link.parent].first_child = index;
        Vec3 slid{0};
        if (link.motion == Motion::slider) {
            const Vec3 axis = linkage_.axis_of(index);
            const double value = linkage_.states[index].value;
            slid = axis * (link.range.clamp(value + glm::dot(pivot.wanted - now, axis) / glm::dot(axis, axis)) - value);
        }
        pull(link.parent, drag(link.parent, now + slid, pivot.wanted), pivot.weight);
    }
}

void Fabrik::reach_outward() {
    constexpr int max_levels = 4;
    // Undamped, a roll hinge would spin to chase a pivot that lies almost on its axis.
    constexpr double hinge_damping = 0.03;
    for (int index = 0; index < linkage_.size(); ++index) {
        linkage_.update_frame(index);
        subgoals_.clear();
        gather_subgoals(index, index, max_levels);
        if (!subgoals_.empty()) {
            move_link(linkage_, index, subgoals_, 1, linkage_.links[index].motion == Motion::hinge ? hinge_damping : 0);
            linkage_.update_frame(index);
        }
    }
    linkage_.update_effectors();
}

/// Collects the end effectors and child pivots of `link`. A pivot that `mover` cannot move is replaced by its children.
void Fabrik::gather_subgoals(int mover, int link, int levels_left) {
    for (Effector effector : linkage_.moved_by(linkage_.links[link])) {
        if (effector.link == link) {
            effector.current = linkage_.frames[link] * effector.offset;
            subgoals_.push_back(effector);
        }
    }
    const Motion motion = linkage_.links[mover].motion;
    for (int child = pivots_[link].first_child; child != no_link; child = pivots_[child].next_sibling) {
        linkage_.update_frame(child);
        const Vec3 arm = linkage_.frames[child].position - linkage_.frames[mover].position;
        const Vec3 lever = motion == Motion::hinge ? across(arm, linkage_.axis_of(mover)) : arm;
        if (pivots_[child].weight > 0 && (motion == Motion::slider || glm::length(lever) > negligible)) {
            subgoals_.push_back({.target = {pivots_[child].wanted},
                                 .position_weight = pivots_[child].weight,
                                 .current = linkage_.frames[child]});
        } else if (levels_left > 1) {
            gather_subgoals(mover, child, levels_left - 1);
        }
    }
}

} // namespace marionette::ik

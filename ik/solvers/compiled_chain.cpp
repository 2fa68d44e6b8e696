#include "ik/solvers/compiled_chain.hpp"

#include "ik/skeleton/rotation.hpp"

#include <cmath>
#include <cstring>

namespace marionette::ik {
namespace {

/// A frame with Z along `axis`, and X perpendicular to both axes (the Denavit-Hartenberg convention).
Quat frame_between(const Vec3& axis, const Vec3& next_axis) {
    constexpr double parallel_rad = 1e-15;
    const Vec3 z = glm::normalize(axis);
    // Projected twice, because a short remainder is mostly rounding error.
    const Vec3 side = across(across(glm::normalize(next_axis), z), z);
    const Vec3 x = glm::length(side) > parallel_rad ? glm::cross(z, glm::normalize(side)) : any_perpendicular(z);
    return glm::normalize(glm::quat_cast(glm::dmat3{x, glm::cross(z, x), z}));
}

void put_axes(const Quat& orientation, double (&axes)[3][4]) {
    const glm::dmat3 columns = glm::mat3_cast(orientation);
    for (int k = 0; k < 3; ++k) {
        axes[k][0] = columns[k].x;
        axes[k][1] = columns[k].y;
        axes[k][2] = columns[k].z;
        axes[k][3] = 0;
    }
}

/// Stores four doubles, in memory order, as entry `place` of the four columns.
template <typename FourNumbers>
void put_numbers(const FourNumbers& numbers, ChainTable::Numbers (&columns)[4], int place) {
    std::array<double, 4> in_memory{};
    static_assert(sizeof numbers == sizeof in_memory);
    std::memcpy(in_memory.data(), &numbers, sizeof in_memory);
    for (int k = 0; k < 4; ++k) {
        columns[k][place] = in_memory[k];
    }
}

} // namespace

bool is_short_serial_chain(const Problem& problem, const Skeleton& skeleton) {
    int count = 0;
    for (int index = problem.goals.front().effector; index != no_joint && index >= problem.base;
         index = skeleton[index].parent) {
        const int values = value_count(skeleton[index].kind);
        count += values;
        if (values > 1 || skeleton[index].mimic || count > max_chain_joints) {
            return false;
        }
    }
    return count >= min_chain_joints && std::ssize(problem.locked) <= skeleton.size();
}

CompiledChain::CompiledChain(const Skeleton& skeleton, InstructionSet set)
    : skeleton_(skeleton), kernels_(kernels_for(set)), pose_(skeleton.joints().size()) {
    locked_.reserve(pose_.size());
    constant_bytes_.reserve(max_chain_joints + 1);
}

bool CompiledChain::is_compiled_for(const Problem& problem, std::span<const Transform> pose) const {
    const Goal& goal = problem.goals.front();
    const std::byte* const given = std::as_bytes(pose).data();
    const std::byte* const compiled = std::as_bytes(std::span(pose_)).data();
    return table_.count > 0 && goal.effector == goal_.effector && !goal.position == !goal_.position &&
           !goal.orientation == !goal_.orientation && problem.base == base_ &&
           std::equal(locked_.begin(), locked_.end(), problem.locked.begin(), problem.locked.end()) &&
           std::all_of(constant_bytes_.begin(), constant_bytes_.end(), [&](const ByteRun& run) {
               return std::memcmp(given + run.first, compiled + run.first, run.size) == 0;
           });
}

bool CompiledChain::compile(const Problem& problem, std::span<const Transform> pose, LinkageBuilder& builder,
                            Linkage& linkage) {
    table_.count = 0;
    std::copy(pose.begin(), pose.end(), pose_.begin());
    builder.build(problem, pose_, linkage);
    const auto is_mimicked = [](const MovingLink& link) { return link.mimic_map.source != no_joint; };
    if (linkage.size() < min_chain_joints || std::any_of(linkage.links.begin(), linkage.links.end(), is_mimicked)) {
        return false;
    }
    if (linkage.has_slider()) { // Rebuild with sliders at rest, or the table's rounding would depend on the pose.
        for (const MovingLink& link : linkage.links) {
            if (const Joint& joint = skeleton_[link.joint]; link.motion == Motion::slider) {
                pose_[link.joint].position = local_transform(joint, joint.rest).position;
            }
        }
        builder.build(problem, pose_, linkage);
    }
    goal_ = problem.goals.front();
    base_ = problem.base;
    locked_.assign(problem.locked.begin(), problem.locked.end());
    table_.count = linkage.size();
    table_.length = linkage.unit;
    root_ = linkage.links.front().offset.position * linkage.unit;
    reach_ = linkage.unit;
    fill_frames(linkage);
    fill_values(linkage);
    return true;
}

void CompiledChain::fill_frames(const Linkage& linkage) {
    const auto axis_after = [&](int index) {
        return index + 1 < linkage.size() ? linkage.links[index + 1].offset.orientation * linkage.links[index + 1].axis
                                          : Vec3{0, 0, 1};
    };
    Quat before = frame_between({0, 0, 1}, axis_after(no_link));
    put_axes(before, table_.base);
    for (int index = 0; index < linkage.size(); ++index) {
        const MovingLink& link = linkage.links[index];
        const Quat own = frame_between(link.axis, axis_after(index));
        const Vec3 shift = glm::conjugate(before) * link.offset.position * linkage.unit;
        const glm::dmat3 turn = glm::mat3_cast(glm::normalize(glm::conjugate(before) * link.offset.orientation * own));
        for (int k = 0; k < 3; ++k) {
            table_.shift[k][index] = shift[k];
        }
        table_.tilt_cosine[index] = turn[2].z;
        table_.tilt_sine[index] = -turn[2].y;
        table_.turn[index] = std::atan2(-turn[1].x, turn[0].x);
        before = own;
    }
    const Rigid& offset = linkage.effectors.front().offset;
    const Vec3 tip = glm::conjugate(before) * offset.position * linkage.unit;
    std::copy_n(&tip.x, 3, table_.tip);
    effector_from_last_ = glm::conjugate(offset.orientation) * before;
}

void CompiledChain::fill_values(const Linkage& linkage) {
    constant_bytes_.clear();
    std::size_t constant_from = 0;
    for (int place = 0; place < max_chain_joints; ++place) {
        const MovingLink& link = linkage.links[std::min(place, linkage.size() - 1)];
        const Joint& joint = skeleton_[link.joint];
        const Range& range = joint.limits[0];
        const bool slides = link.motion == Motion::slider;
        const bool bounded = range.width() <= 2 * full_turn + 1e-12 || (slides && std::isfinite(range.width()));
        const double step_scale = slides ? linkage.unit : 1;
        table_.turn_rate[place] = slides ? 0 : 1;
        table_.slide_rate[place] = slides ? glm::length(link.axis) : 0;
        table_.step_scale[place] = place < linkage.size() ? step_scale : 0;
        const Range& usable = slides ? range : link.range;
        table_.min[place] = usable.min;
        table_.max[place] = usable.max;
        table_.ambiguous_beyond[place] =
            usable.width() < range.width() ? (usable.width() + range.width()) / 4 : HUGE_VAL;
        // A quaternion cannot count more than two turns, so a wider hinge is read as the turn nearest its rest value.
        table_.middle[place] =
            bounded
                ? (range.min + range.max) / 2
                : (slides ? joint.rest[0] : Range{range.min + full_turn, range.max - full_turn}.clamp(joint.rest[0]));
        table_.spread[place] = bounded ? range.width() : full_turn * step_scale;
        if (slides && !bounded) {
            reach_ = range.width();
        }

        const Quat& origin = joint.origin.orientation;
        table_.byte[place] = sizeof(Transform) * link.joint +
                             (slides ? offsetof(Transform, position) : offsetof(Transform, orientation));
        put_numbers(glm::dvec4{slides ? joint.origin.position : Vec3{0}, 0}, table_.zero, place);
        if (slides) {
            put_numbers(glm::dvec4{origin * joint.axis, 0}, table_.first, place);
            put_numbers(glm::dvec4{0, 0, 0, 1}, table_.second, place);
        } else {
            put_numbers(origin, table_.first, place);
            put_numbers(origin * Quat{0, joint.axis}, table_.second, place);
        }
        if (place < linkage.size()) {
            constant_bytes_.push_back({constant_from, table_.byte[place] - constant_from});
            constant_from = table_.byte[place] + (slides ? sizeof(Vec3) : sizeof(Quat));
        }
    }
    constant_bytes_.push_back({constant_from, sizeof(Transform) * pose_.size() - constant_from});
}

ChainResult CompiledChain::solve(const Problem& problem, Budget budget, std::span<Transform> pose) const {
    return kernels_.solve_chain(table_, task_for(problem, budget), std::as_writable_bytes(pose).data());
}

ChainTask CompiledChain::task_for(const Problem& problem, Budget budget) const {
    constexpr int budget_out_of_reach = 100;
    constexpr double angle_lever = 0.3; // In chain lengths. Not critical: the general path rebalances a miss.
    const Goal& goal = problem.goals.front();
    const Vec3 position = goal.position.value_or(root_);
    const bool too_far = glm::dot(position - root_, position - root_) > reach_ * reach_;
    const double angle_tolerance = std::min(problem.tolerance.value_or(default_tolerance), 0.1);
    const int allowance = std::min(budget.total, budget.for_restarts);
    const int share = allowance - allowance / 4; // The rest is for the general path to converge on a miss.
    ChainTask task{.position = {position.x, position.y, position.z, 0},
                   .position_weight = goal.position ? 1.0 : 0.0,
                   .angle_weight = goal.orientation ? angle_lever * table_.length : 0,
                   .position_tolerance =
                       tolerance_margin * problem.tolerance.value_or(default_tolerance * table_.length),
                   .sine_tolerance = tolerance_margin * angle_tolerance,
                   .budget = too_far ? std::min(share, budget_out_of_reach) : share,
                   .is_search = problem.mode == SolveMode::search};
    if (goal.orientation) {
        put_axes(glm::normalize(*goal.orientation * effector_from_last_), task.axes);
    }
    return task;
}

} // namespace marionette::ik

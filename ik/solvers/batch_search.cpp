#include "ik/solvers/batch_search.hpp"

namespace marionette::ik {

BatchSearch::BatchSearch(const Skeleton& skeleton, int effector, std::span<const int> joints, bool is_oriented,
                         InstructionSet set)
    : kernels_(kernels_for(set)), chain_(skeleton, set), is_oriented_(is_oriented), set_size_(joints.size()) {
    Goal goal{.effector = effector, .position = Vec3{0}};
    if (is_oriented) {
        goal.orientation = Quat{1, 0, 0, 0};
    }
    const Problem problem{.goals = {&goal, 1}};
    LinkageBuilder builder(skeleton);
    Linkage linkage(skeleton);
    if (is_short_serial_chain(problem, skeleton) && chain_.compile(problem, rest_pose(skeleton), builder, linkage)) {
        for (const MovingLink& link : linkage.links) {
            columns_.push_back(std::find(joints.begin(), joints.end(), link.joint) - joints.begin());
        }
    }
}

bool BatchSearch::supports(const Problem& problem) const {
    return !columns_.empty() && budget_of(problem).total >= min_kernel_budget;
}

void BatchSearch::search(const Problem& problem, std::span<double> values, const GoalFor& goal_for,
                         const Finish& finish) const {
    Goal goal;
    Problem one = problem;
    one.goals = {&goal, 1};
    const Budget budget = budget_of(problem);
    std::size_t taken = 0;
    const auto next = [&](ChainJob& job) {
        if (taken * set_size_ == values.size()) {
            return false;
        }
        job.id = taken++;
        goal = goal_for(job.id);
        job.task = chain_.task_for(one, budget);
        for (std::size_t place = 0; place < columns_.size(); ++place) {
            job.values[place] = values[job.id * set_size_ + columns_[place]];
        }
        return true;
    };
    const auto store = [&](const ChainJob& job) {
        for (std::size_t place = 0; place < columns_.size(); ++place) {
            values[job.id * set_size_ + columns_[place]] = job.values[place];
        }
        finish(job.id, job.reached, job.iterations);
    };
    std::pair calls{next, store};
    using Calls = decltype(calls);
    kernels_.search_batch(
        chain_.table(),
        {.context = &calls,
         .next = [](void* context, ChainJob& job) { return static_cast<Calls*>(context)->first(job); },
         .finish = [](void* context, const ChainJob& job) { static_cast<Calls*>(context)->second(job); },
         .is_oriented = is_oriented_});
}

} // namespace marionette::ik

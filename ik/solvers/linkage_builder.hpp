#pragma once

#include "ik/solvers/linkage.hpp"

namespace marionette::ik {

/// Builds a Linkage from a valid problem and a pose within limits, without allocating.
class LinkageBuilder {
public:
    explicit LinkageBuilder(const Skeleton& skeleton);

    void build(const Problem& problem, std::span<const Transform> pose, Linkage& linkage);

private:
    /// One joint's part in the problem.
    struct Role {
        bool shifts_effector = false;
        bool turns_effector = false;
        bool below_base = false;
        bool locked = false;
        int link = no_link;         ///< The last link at or above it.
        Transform in_link;          ///< Its frame relative to that link, with its world scale.
        int depth = 0;              ///< The number of moving joints at or above it.
        int last_coupled = no_link; ///< The last link that takes its value from this joint's.
    };

    void assign_roles(const Problem& problem);
    void add_links(int index, std::span<const Transform> pose, Linkage& linkage);
    void add_effectors(const Problem& problem, Linkage& linkage);

    const Skeleton& skeleton_;
    std::vector<Role> roles_;
    std::vector<int> next_effector_; ///< For each link, the next free index in its range of end effectors.
    std::vector<std::optional<Range>> source_ranges_; ///< For each joint that is mimicked.
};

} // namespace marionette::ik

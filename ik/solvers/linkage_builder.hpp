#pragma once

#include "ik/solvers/linkage.hpp"

namespace marionette::ik {

/// Turns a valid problem and a pose within limits into a Linkage, without allocating.
class LinkageBuilder {
public:
    explicit LinkageBuilder(const Skeleton& skeleton);

    void build(const Problem& problem, std::span<const Transform> pose, Linkage& linkage);

private:
    /// What the problem means for one joint.
    struct Role {
        bool shifts_effector = false;
        bool turns_effector = false;
        bool below_base = false;
        bool locked = false;
        int link = no_link;      ///< The last link at or above it.
        Transform in_link;       ///< Its frame in that link's, with the scale that it has in the skeleton's space.
        int depth = 0;           ///< How many joints with links there are at or above it.
        int last_tied = no_link; ///< The last link that takes its value from this joint's.
    };

    void assign_roles(const Problem& problem);
    void add_links(int index, std::span<const Transform> pose, Linkage& linkage);
    void add_effectors(const Problem& problem, Linkage& linkage);

    const Skeleton& skeleton_;
    std::vector<Role> roles_;
    std::vector<int> next_effector_; ///< For each link, the first of its effectors' places that is still free.
    std::vector<std::optional<Range>> source_ranges_; ///< For each joint that is mimicked.
};

} // namespace marionette::ik

#pragma once

#include "app/editor/document/document.hpp"

#include <marionette/solver.hpp>

namespace marionette::editor {

struct PosingOptions {
    SolverKind solver = SolverKind::jacobian;
    bool root_is_free = false;
    int chain_length = 0; ///< How many joints above a dragged one may move; 0 for all.
};

/// Poses a document by FK and IK, and keeps its pinned joints where they are.
class Poser {
public:
    PosingOptions options;

    /// Records the pins' positions. Call it at the start of each gesture.
    void record_pins(const Document& document);

    /// Drags a joint toward `target` by IK, with one frame's budget unless `is_final`.
    Solution reach(Document& document, int joint, const Vec3& target, bool is_final);

    void turn(Document& document, int joint, const JointValues& values);

private:
    Solution solve(const Document& document, std::span<const Goal> goals, std::span<const int> locked, int iterations,
                   Pose& pose);
    [[nodiscard]] std::vector<Goal> pins_except(int joint) const;

    std::shared_ptr<const Rig> rig_;
    std::optional<Solver> solver_;
    bool planar_ = false;
    std::vector<Goal> pins_;
};

} // namespace marionette::editor

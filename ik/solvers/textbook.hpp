#pragma once

#include "ik/solvers/textbook_chain.hpp"

namespace marionette::ik {

/// Repeats textbook CCD or FABRIK, with none of `Descent`'s remedies: seeing them fail is part of their use.
class Textbook {
public:
    explicit Textbook(Linkage& linkage) : linkage_(linkage), chain_(linkage), points_(linkage.links.capacity() + 1) {}

    /// Why that solver cannot solve the linkage, or empty if it can.
    [[nodiscard]] std::string_view why_unsupported(SolverKind kind) const;

    /// Iterates until the target is reached, the tip stops moving or the budget is spent, and leaves that last pose.
    SolveStats solve(SolverKind kind, int budget);

private:
    Linkage& linkage_;
    TextbookChain chain_;
    std::vector<Vec3> points_;
};

} // namespace marionette::ik

#pragma once

#include "ik/solvers/descent.hpp"

namespace marionette::ik {

/// Two-bone IK in closed form: the elbow sets the distance, the shoulder aims and swivels, and a wrist sets the
/// orientation. If joint limits prevent that, the iterative fallback solves instead.
class Analytic {
public:
    explicit Analytic(Linkage& linkage) : linkage_(linkage) {}

    /// Why the linkage is not a two-bone limb, or empty if it is.
    [[nodiscard]] std::string_view why_unsupported() const;
    SolveStats solve(SolveMode mode, Budget budget, Descent& fallback);

private:
    Linkage& linkage_;
};

} // namespace marionette::ik

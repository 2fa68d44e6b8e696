#pragma once

#include "ik/solvers/descent.hpp"

namespace marionette::ik {

/// Two bones in closed form: the elbow sets the distance, the shoulder aims and swivels, and a wrist takes the
/// orientation. Where limits get in the way of that, the fallback finishes the job.
class Analytic {
public:
    Analytic(Linkage& linkage, Descent& fallback) : linkage_(linkage), fallback_(fallback) {}

    /// Why the linkage is not such a limb; empty if it is.
    [[nodiscard]] std::string_view obstacle() const;
    Effort solve(SolveMode mode, int budget);

private:
    Linkage& linkage_;
    Descent& fallback_;
};

} // namespace marionette::ik

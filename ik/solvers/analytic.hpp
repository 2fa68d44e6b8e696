#pragma once

#include "ik/solvers/ccd.hpp"
#include "ik/solvers/linkage.hpp"

namespace marionette {

/// Two bones in closed form: the elbow sets the distance, the shoulder aims and swivels, and a wrist takes the
/// orientation. Where limits get in the way of that, CCD finishes the job.
class Analytic {
public:
    Analytic(Linkage& linkage, Ccd& fallback) : linkage_(linkage), fallback_(fallback) {}

    /// Why the linkage is not such a limb; empty if it is.
    [[nodiscard]] std::string_view obstacle() const;
    Effort solve(SolveMode mode, int budget);

private:
    Linkage& linkage_;
    Ccd& fallback_;
};

} // namespace marionette

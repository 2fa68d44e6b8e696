#include "ik/skin/diffusion.hpp"
#include "tests/support/catch.hpp"

#include <Eigen/SparseCholesky>

#include <random>

namespace marionette::ik {
namespace {

using Sparse = Eigen::SparseMatrix<double>;

/// The lower triangle for `sheets` separate grids, with uneven edges, some long ones, and a leak at every point.
Sparse grids(int side, int sheets, double leak, std::mt19937& random) {
    std::uniform_real_distribution<double> weight(0.02, 1);
    const int each = side * side;
    std::vector<Eigen::Triplet<double>> entries;
    const auto join = [&](int low, int high) {
        const double edge = weight(random);
        entries.insert(entries.end(), {{high, low, -edge}, {low, low, edge}, {high, high, edge}});
    };
    for (int point = 0; point < each * sheets; ++point) {
        entries.emplace_back(point, point, leak * weight(random));
        const int far = point % 50 == 0 ? 2 + static_cast<int>(random() % each) : each;
        for (const int step : {point % side + 1 < side ? 1 : each, side, far}) {
            if (point % each + step < each) {
                join(point, point + step);
            }
        }
    }
    Sparse lower(Eigen::Index{each} * sheets, Eigen::Index{each} * sheets);
    lower.setFromTriplets(entries.begin(), entries.end());
    return lower;
}

TEST_CASE("diffusion gives just the entries of Eigen's solution that are above the cutoff") {
    std::mt19937 random(1);
    const double leak = GENERATE(1e-9, 0.02, 1e6); // From a hollow that sees no bone to a surface that touches one.
    const Sparse lower = grids(GENERATE(1, 2, 7, 60), GENERATE(1, 3), leak, random);
    const auto size = static_cast<std::size_t>(lower.cols());
    const auto count = static_cast<std::size_t>(lower.nonZeros());
    DiffusionSolver solver(
        {{lower.outerIndexPtr(), size + 1}, {lower.innerIndexPtr(), count}, {lower.valuePtr(), count}});
    const Eigen::SimplicialLDLT<Sparse> reference(lower);
    for (const double cutoff : {0.01, 0.0, 0.1, 0.01}) { // One solver for all, as no solve may leave a trace.
        std::vector<DiffusionSolver::Entry> sources(3);
        Eigen::VectorXd heat = Eigen::VectorXd::Zero(lower.cols());
        for (DiffusionSolver::Entry& source : sources) {
            source = {static_cast<int>(random() % size), 15 * leak};
            heat[source.index] += source.value;
        }
        const Eigen::VectorXd whole = reference.solve(heat);
        Eigen::VectorXd missing = (whole.array() > cutoff).select(whole, 0);
        for (const auto& [index, value] : solver.solve(sources, cutoff)) {
            missing[index] -= value;
        }
        CHECK(missing.cwiseAbs().maxCoeff() < 2e-5 * whole.maxCoeff());
    }
}

} // namespace
} // namespace marionette::ik

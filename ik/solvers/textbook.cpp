#include "ik/solvers/textbook.hpp"

#include "ik/solvers/ccd_textbook.hpp"
#include "ik/solvers/fabrik_textbook.hpp"

namespace marionette::ik {

std::string_view Textbook::why_unsupported(SolverKind kind) const {
    if (linkage_.links.empty()) {
        return {};
    }
    if (linkage_.effectors.size() > 1) {
        return "a textbook solver takes one effector at a time";
    }
    const Effector& effector = linkage_.effectors.front();
    if (effector.orientation_weight > 0 || effector.pole != Vec3{0} || !linkage_.preferred.empty()) {
        return "a textbook solver takes a position alone, with no orientation, pole or preferred pose";
    }
    if (linkage_.has_coupled_links()) {
        return "a textbook solver cannot move two joints of which one mimics the other";
    }
    if (kind == SolverKind::fabrik_textbook && linkage_.has_slider()) {
        return "the fabrik-textbook solver cannot move a slider or a free joint";
    }
    return {};
}

SolveStats Textbook::solve(SolverKind kind, int budget) {
    constexpr double standstill = 1e-12; // In chain lengths.
    if (linkage_.links.empty()) {
        return {};
    }
    chain_.lay_out();
    int iterations = 0;
    while (!linkage_.reached()) {
        if (iterations >= budget) {
            return {iterations, /*out_of_budget=*/true};
        }
        const Vec3 before = chain_.tip();
        if (kind == SolverKind::ccd_textbook) {
            iterate_textbook_ccd(chain_);
        } else {
            iterate_textbook_fabrik(chain_, std::span(points_).first(chain_.joint_count() + 1));
        }
        ++iterations;
        if (glm::distance(before, chain_.tip()) < standstill) {
            break;
        }
    }
    return {iterations};
}

} // namespace marionette::ik

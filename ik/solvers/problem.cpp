#include "ik/names.hpp"

#include <marionette/solver.hpp>

namespace marionette {
using namespace ik;

std::string_view name_of(SolverKind kind) {
    return solver_names[static_cast<std::size_t>(kind)];
}

std::string_view name_of(SolveStatus status) {
    constexpr std::array<std::string_view, 6> names{"reached",           "out_of_reach", "blocked",
                                                    "out_of_iterations", "unsupported",  "invalid_input"};
    return names[static_cast<std::size_t>(status)];
}

} // namespace marionette

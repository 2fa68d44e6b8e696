#include "ik/solvers/vector/kernels.hpp"
#include "tests/support/catch.hpp"

#include <marionette/solver.hpp>

namespace marionette::ik {

// The other tests run the fastest kernels, so this shows which those are.
TEST_CASE("a processor with AVX2 gets the AVX2 kernels") {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        CHECK(kernels_for(InstructionSet::fastest).solve_chain != kernels_for(InstructionSet::portable).solve_chain);
        return;
    }
#endif
    WARN("Skipped: this processor has no AVX2");
}

} // namespace marionette::ik

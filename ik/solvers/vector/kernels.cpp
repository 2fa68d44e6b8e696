#include "ik/solvers/vector/builds.hpp"

#include <marionette/solver.hpp>

namespace marionette::ik {

const Kernels& kernels_for([[maybe_unused]] InstructionSet set) {
#ifdef MARIONETTE_HAS_AVX2_BUILD
    static constexpr Kernels with_avx2{avx2::solve_chain,   avx2::search_batch, avx2::solve_limbs,
                                       avx2::skin_vertices, avx2::apply_layer,  avx2::update_memory};
    __builtin_cpu_init();
    if (set == InstructionSet::fastest && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        return with_avx2;
    }
#endif
    static constexpr Kernels everywhere{portable::solve_chain,   portable::search_batch, portable::solve_limbs,
                                        portable::skin_vertices, portable::apply_layer,  portable::update_memory};
    return everywhere;
}

} // namespace marionette::ik

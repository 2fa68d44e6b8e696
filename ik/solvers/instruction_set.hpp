#pragma once

namespace marionette {

/// Which build of the vector code runs. Answers may differ between them by rounding.
enum class InstructionSet {
    fastest,  ///< AVX2 and FMA where the processor has them.
    portable, ///< What every processor of the architecture has.
};

} // namespace marionette

marionette_module(ik PCH ik
    SOURCES */*.cpp solvers/vector/kernels.cpp
    PUBLIC glm::glm
    PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen>)
target_compile_features(marionette_ik PUBLIC cxx_std_20)

# One build of the vector kernels, in a namespace of its name. solvers/vector/kernels.cpp picks one at run time.
function(add_kernel_build name)
    add_library(marionette_kernels_${name} OBJECT solvers/vector/batch_kernel.cpp solvers/vector/chain_kernel.cpp
                solvers/vector/limb_kernel.cpp solvers/vector/network_kernel.cpp solvers/vector/skin_kernel.cpp)
    marionette_target_defaults(marionette_kernels_${name})
    target_compile_definitions(marionette_kernels_${name} PRIVATE MARIONETTE_BUILD=${name})
    # No vector is passed from one build to another, so how it would be does not matter.
    marionette_compile_options(marionette_kernels_${name} -Wno-psabi -fno-math-errno -ffp-contract=fast ${ARGN})
    target_sources(marionette_ik PRIVATE $<TARGET_OBJECTS:marionette_kernels_${name}>)
endfunction()

add_kernel_build(portable)
# Without 256-bit registers, -O3 takes five times as long over this kernel and gains nothing.
set_source_files_properties(solvers/vector/chain_kernel.cpp PROPERTIES COMPILE_OPTIONS
    $<$<AND:$<CONFIG:Release>,$<STREQUAL:$<TARGET_PROPERTY:NAME>,marionette_kernels_portable>>:-O2>)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    add_kernel_build(avx2 -mavx2 -mfma ${MARIONETTE_AVX_OPTIONS})
    set_source_files_properties(solvers/vector/kernels.cpp PROPERTIES COMPILE_DEFINITIONS MARIONETTE_HAS_AVX2_BUILD)
endif()

marionette_test(ik
    SOURCES
        allocation_count.cpp
        animation/clip_test.cpp
        animation/ease_test.cpp
        skeleton/skeleton_test.cpp
        body/body_test.cpp
        skin/mesh_test.cpp
        skin/skinning_test.cpp
        solvers/arm_test.cpp
        solvers/chain_test.cpp
        solvers/free_chain_test.cpp
        solvers/jacobian_test.cpp
        solvers/mimic_test.cpp
        solvers/solver_test.cpp
        solvers/two_bone_test.cpp
    LIBRARIES marionette::ik)

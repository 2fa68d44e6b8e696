marionette_module(ik
    SOURCES
        animation/ease.cpp
        skeleton/joint.cpp
        skeleton/limits.cpp
        skeleton/rotation.cpp
        skeleton/skeleton.cpp
        skin/mesh.cpp
        solvers/analytic.cpp
        solvers/ccd.cpp
        solvers/ccd_sweep.cpp
        solvers/linkage.cpp
        solvers/linkage_builder.cpp
        solvers/problem.cpp
        solvers/solver.cpp
        solvers/swivel.cpp
        solvers/two_bone.cpp
    PUBLIC glm::glm)

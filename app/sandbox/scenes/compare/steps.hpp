// One iteration of a solver, taken apart into the steps that a lecture would draw. The poses are the real solver's.
#pragma once

#include "app/sandbox/scenes/compare/even_chain.hpp"

#include <marionette/solver.hpp>

namespace marionette::sandbox::compare {

/// A line of a construction, in the stand's space.
struct Stroke {
    enum class Ink {
        faint,   ///< What was there before.
        present, ///< What the chain has, such as its line to the tip.
        wanted,  ///< What the target asks for.
        change,  ///< What the step does about it: an angle, a column, a move.
    };

    Vec3 from{0};
    Vec3 to{0};
    Ink ink = Ink::faint;
    bool is_arrow = false;
};

struct Step {
    Pose pose;            ///< The last whole one.
    Frames frames;        ///< As drawn. In the middle of FABRIK's passes the bones are apart, as no pose can have them.
    int joint = no_joint; ///< The one that the step is about.
    std::vector<Stroke> strokes;
    std::string sentence;
    bool ends_iteration = false;
};

/// What a solver did in one iteration on an even chain.
struct Iteration {
    SolverKind solver;
    const Skeleton& chain;
    const Pose& before;
    const Pose& after;
    Vec3 target;
};

/// At least one step. The last has the pose `after`.
[[nodiscard]] std::vector<Step> steps_of(const Iteration& iteration);

/// A faint line along each bone.
[[nodiscard]] std::vector<Stroke> outline_of(const Frames& frames);

} // namespace marionette::sandbox::compare

#pragma once

#include "app/sandbox/figure/figure.hpp"
#include "app/scenery/shapes.hpp"
#include "engine/formats/take/take.hpp"

#include <deque>

namespace marionette::sandbox {

/// A performer's true joints beside the solved ones, and how far apart the arms have been.
class Performer {
public:
    /// In metres, for the shoulder, the elbow and the wrist.
    using Errors = std::array<double, 3>;

    struct Moment {
        double time = 0;
        Errors errors{}; ///< The mean of both arms.
    };

    static constexpr double history_s = 8;

    void step(double time, const formats::PerformerPose& truth, const figure::Figure& figure);
    void draw(const scenery::Shapes& shapes, DrawList& list) const;

    [[nodiscard]] const formats::PerformerPose& truth() const { return truth_; }
    [[nodiscard]] const Errors& errors(std::size_t side) const { return errors_[side]; }
    /// The oldest first; empty before the first step.
    [[nodiscard]] const std::deque<Moment>& history() const { return history_; }
    /// Over all steps.
    [[nodiscard]] double mean_error(std::size_t joint) const { return sums_[joint] / std::max(steps_, 1); }

private:
    formats::PerformerPose truth_{};
    std::array<std::array<Vec3, 3>, 2> solved_{};
    formats::PerformerPose::Body solved_body_{};
    std::array<Errors, 2> errors_{};
    std::deque<Moment> history_;
    Errors sums_{};
    int steps_ = 0;
};

} // namespace marionette::sandbox

#pragma once

#include <marionette/geometry.hpp>

#include <glm/vec2.hpp>

#include <functional>

namespace marionette::sandbox::duel {

/// A sword hand that the mouse swings. Its poses are from the eyes of someone who stands upright and faces -Z.
class MouseSword {
public:
    /// While `is_lowered` says so, the sword points at the floor, whatever the mouse does.
    explicit MouseSword(std::function<bool()> is_lowered) : is_lowered_(std::move(is_lowered)) {}

    /// `cursor` is from the middle of the view, with +Y up; at a length of 1 the sword is drawn right back. While
    /// `cutting`, the blade points that way, and straight ahead from the middle. Otherwise it guards that side.
    [[nodiscard]] Rigid operator()(const Rigid& grip, const glm::dvec2& cursor, bool cutting, std::size_t hand,
                                   double dt);

private:
    [[nodiscard]] Rigid cut(const glm::dvec2& direction, double handed);
    [[nodiscard]] Rigid guard(const glm::dvec2& direction, double handed);

    std::function<bool()> is_lowered_;
    glm::dvec2 direction_{0}; ///< It follows the cursor, so that even a flick takes the blade round by the front.
    bool was_cutting_ = false;
    double side_ = 1; ///< In a level guard, whether it came from the right (1) or the left (-1).
    double roll_ = 0; ///< About the blade, so that an edge leads the cut.
};

} // namespace marionette::sandbox::duel

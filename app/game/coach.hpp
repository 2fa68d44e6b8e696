#pragma once

#include "app/game/bout.hpp"

#include <string>

namespace marionette::game {

class Duel;

/// What the player is told: the lessons of a first bout, and the rule behind what has just happened.
class Coach {
public:
    static constexpr std::size_t longest_prompt = 100; ///< Characters.

    Coach() { prompt_.reserve(longest_prompt); }

    /// After each step of the duel.
    void step(const Duel& duel, std::span<const Clash> clashes, bool focused, bool by_mouse, double dt);

    [[nodiscard]] std::string_view prompt() const { return prompt_; }

private:
    enum class Lesson : std::uint8_t { block, parry, cut, feint, done };

    void advance_lesson(std::span<const Clash> clashes, double dt);
    [[nodiscard]] std::string_view advice(const Duel& duel, bool by_mouse) const;
    void write_result(const Duel& duel, bool by_mouse);

    Lesson lesson_ = Lesson::block;
    double lesson_s_ = 0;
    std::string_view remark_;
    double remark_left_s_ = 0;
    std::string prompt_;
};

/// For the report after a bout: how the hits of one cause came about, and where one came from.
[[nodiscard]] std::string_view explain(Cause cause);
[[nodiscard]] std::string_view describe(Line line);

} // namespace marionette::game

#pragma once

#include "app/game/scores.hpp"
#include "app/game/swordplay.hpp"
#include "engine/input/input.hpp"

#include <functional>

namespace marionette::game {

struct DuelOptions {
    Difficulty difficulty = Difficulty::normal;
    bool practice = false;
    std::uint64_t seed = 0;
    std::size_t hand = right;
    BestScores best{};
    std::function<void(const BestScores&)> save_best = [](const BestScores&) {};
};

inline constexpr int full_health = 100;
inline constexpr int rounds_to_win = 2;

/// The rules: health, rounds, score, pauses and prompts.
class Duel {
public:
    enum class Phase : std::uint8_t { practice, salute, fight, round_over, won, lost };

    /// Each array is indexed by Fighter.
    struct Tally {
        std::array<int, 2> health{full_health, full_health};
        std::array<int, 2> rounds{};
        std::array<int, 2> hits{};
        std::array<int, 2> blocks{};
        int score = 0;
    };

    /// `options` must outlive it, and receives changes to the best scores and the sword hand.
    explicit Duel(DuelOptions& options);

    /// `grips` are the hands' poses, smoothed across tracking losses. The result is valid until the next step.
    std::span<const Clash> step(const Input& input, const std::array<Rigid, 2>& grips, SolverKind solver, double dt);

    /// Starts a new bout with the current options.
    void restart();
    /// Puts the opponent in front of the player at the next step. In practice, it stays where it is.
    void face_player() { placed_ = false; }

    [[nodiscard]] const DuelOptions& options() const { return options_; }
    [[nodiscard]] const Swordplay& swordplay() const { return swordplay_; }
    [[nodiscard]] Phase phase() const { return phase_; }
    [[nodiscard]] bool paused() const { return paused_; }
    [[nodiscard]] const Tally& tally() const { return tally_; }
    [[nodiscard]] std::string_view prompt() const { return prompt_; }

private:
    enum class Lesson : std::uint8_t { cut, feint, block, parry, done };

    void enter(Phase phase);
    void read_triggers(const Input& input);
    void score_clash(const Clash& clash);
    void advance_tutorial(std::span<const Clash> clashes, double dt);
    void advance_phase();
    void end_bout(bool won);
    [[nodiscard]] OpponentMode opponent_mode() const;
    void write_prompt(const Input& input);

    DuelOptions& options_;
    Swordplay swordplay_;
    std::uint64_t bouts_ = 0;
    Phase phase_ = Phase::salute;
    double phase_s_ = 0;
    Tally tally_;
    Lesson lesson_ = Lesson::cut;
    double lesson_s_ = 0;
    bool placed_ = false;
    bool had_focus_ = false;
    bool paused_ = false;
    bool is_high_score_ = false;
    double hand_return_left_s_ = 0;
    std::array<bool, 2> trigger_down_{};
    std::string prompt_;
};

} // namespace marionette::game

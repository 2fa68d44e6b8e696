#pragma once

#include "app/game/bout.hpp"
#include "app/game/coach.hpp"
#include "app/game/opponent.hpp"
#include "app/game/scores.hpp"
#include "app/game/tracked_player.hpp"
#include "engine/input/input.hpp"

#include <functional>

namespace marionette::game {

struct DuelOptions {
    Difficulty difficulty = Difficulty::normal;
    bool practice = false;
    std::uint64_t seed = 0;
    std::size_t hand = right;
    Scores scores{};
    std::function<void(const Scores&)> save_scores = [](const Scores&) {};
    Rung rung = Rung::sabre;
    bool buckler = false;        ///< In the player's other hand.
    bool drill = false;          ///< Practice overrides it.
    bool follows_ladder = false; ///< A change of difficulty also goes to the next rung there.
};

/// Where the opponent starts, from the player's feet, and where it stays in practice.
inline constexpr Rigid opponent_place{{0, 0, -1.3}, {0, 0, 1, 0}};

/// A person's bouts against the computer: their tracking and pauses, the ladder, and their best scores.
class Duel {
public:
    /// `options` must outlive it, and receives changes to the scores, the rung and the sword hand.
    explicit Duel(DuelOptions& options);
    Duel(const Duel&) = delete;
    Duel& operator=(const Duel&) = delete;

    /// `grips` are the hands' poses, smoothed across tracking losses. The result is valid until the next step.
    std::span<const Clash> step(const Input& input, const std::array<Rigid, 2>& grips, double dt,
                                bool by_mouse = false);

    /// Starts a new bout with the current options.
    void restart();
    /// Puts the opponent in front of the player at the next step. In practice, it stays where it is.
    void face_player() { is_placed_ = false; }

    [[nodiscard]] const DuelOptions& options() const { return options_; }
    [[nodiscard]] const Bout& bout() const { return *bout_; }
    [[nodiscard]] const Fighter& fighter(std::size_t index) const { return bout_->swordplay().fighter(index); }
    [[nodiscard]] const Opponent& computer() const { return *opponent_; }
    /// That of the bout in hand. A drill always has the first.
    [[nodiscard]] Rung rung() const { return rung_; }
    /// As it is to be drawn for this frame.
    [[nodiscard]] Posture posture(std::size_t fighter) const;
    /// The player's sword hand, which the sword may be kept from.
    [[nodiscard]] const Rigid& real_grip() const { return player_.posture().sword; }
    /// Changes whenever the opponent's pose jumps.
    [[nodiscard]] int placings() const { return placings_; }
    [[nodiscard]] bool paused() const { return paused_; }
    [[nodiscard]] bool is_best_score() const { return is_best_score_; }
    /// Whether a trigger now leads to the next opponent.
    [[nodiscard]] bool climbs() const;
    [[nodiscard]] std::string_view prompt() const { return coach_.prompt(); }

private:
    void read_triggers(const Input& input);
    void keep_scores();

    DuelOptions& options_;
    TrackedPlayer player_;
    std::optional<Opponent> opponent_; ///< These two are made anew for each bout, in place.
    std::optional<Bout> bout_;
    Rung rung_ = Rung::sabre;
    Coach coach_;
    std::vector<Clash> clashes_;
    std::uint64_t bouts_ = 0;
    int placings_ = 0;
    std::size_t last_hand_ = right;
    bool is_placed_ = false;
    bool had_focus_ = false;
    bool paused_ = false;
    bool is_best_score_ = false;
    double hand_return_left_s_ = 0;
    std::array<bool, 2> trigger_down_{};
};

} // namespace marionette::game

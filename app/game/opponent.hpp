#pragma once

#include "app/game/controller.hpp"
#include "app/game/defence.hpp"
#include "app/game/measure.hpp"
#include "app/game/rhythm.hpp"
#include "app/game/styles.hpp"

namespace marionette::game {

/// Whatever the other fighter does, no longer than this passes between the starts of two of its cuts or thrusts.
inline constexpr double longest_peace_s = 4.8;

/// The computer's controller. It sees the other fighter with a delay of its reaction time.
class Opponent : public Controller {
public:
    enum class Act : std::uint8_t { defend, wind_up, cut, recoil, open };

    /// `place` is on the floor. A `rooted` one stays there, and reads no rhythm.
    Opponent(Rung rung, Difficulty difficulty, std::uint64_t seed, const Rigid& place, bool rooted = false);

    Intent step(const Situation& situation) override;
    void on_clash(const Clash& clash, bool own) override;
    /// Teleports it.
    void put_at(const Rigid& place);

    [[nodiscard]] const Style& style() const { return *style_; }
    [[nodiscard]] const Skill& skill() const { return skill_; }
    [[nodiscard]] const Fencer& fencer() const { return fencer_; }
    /// It has been teleported since its last tick.
    [[nodiscard]] bool has_jumped() const { return has_jumped_; }
    [[nodiscard]] Act act() const;
    /// Of the attack that it shows, which in a feint is at first the false one.
    [[nodiscard]] std::optional<Line> line() const;
    [[nodiscard]] bool is_feinting() const { return line() && move().feint != 0; }
    [[nodiscard]] bool is_staggering() const { return now_ < staggers_until_; }
    [[nodiscard]] bool reads_rhythm() const { return rhythm_.period_s().has_value(); }
    /// Rises from 0 to 1 during a wind-up, and is 1 during the cut.
    [[nodiscard]] double menace() const;
    /// These two are in the frame of its stance.
    [[nodiscard]] const Threat& threat() const { return defence_.threat(); }
    [[nodiscard]] const Carriage& goal() const { return goal_; }

private:
    /// The parts of a wind-up: the drawing back, and in a feint the false start and the change of line.
    enum class Stage : std::uint8_t { draw_back, false_start, change_line };

    void perceive(const Situation& situation);
    void defend(const Situation& situation);
    void wind_up(const Situation& situation);
    void cut();
    void recover(const Situation& situation);
    void keep_measure(const Situation& situation);

    void begin(Act act, double seconds);
    void begin_combination(const Situation& situation, double haste);
    void begin_move(const Situation& situation, double haste);
    void begin_cut();
    void rest();
    [[nodiscard]] const Move& move() const { return moves_.front(); }
    [[nodiscard]] double shortfall_m() const;
    [[nodiscard]] bool is_overdue() const;
    [[nodiscard]] Agility agility(double pace) const;
    [[nodiscard]] Purpose purpose() const;
    [[nodiscard]] Vec3 their_head() const { return inverse(fencer_.frame()) * seen_.head; }

    const Style* style_;
    Difficulty difficulty_;
    Skill skill_;
    bool is_rooted_;
    Dice dice_;
    Fencer fencer_;
    bool has_jumped_ = false;
    Carriage goal_;
    Defence defence_;
    Measure measure_;
    Rhythm rhythm_;
    Sighting seen_;
    double now_ = 0;
    Order order_ = Order::stand;
    int ticks_ = 0;

    Act act_ = Act::defend;
    Stage stage_ = Stage::draw_back;
    double act_began_ = 0;
    double act_ends_ = 0;         ///< When it means to move on.
    std::span<const Move> moves_; ///< What is left of the combination, from the move in hand.
    int way_round_ = 1;
    Line line_ = Line::high;
    Line last_cut_ = Line::high;
    double last_attack_ = 0;
    std::optional<double> riposte_haste_; ///< It has stopped a cut, and answers at once.
    bool presses_on_ = false;             ///< It was hit, and nothing will put it off its next attack.
    double staggers_until_ = 0;
};

} // namespace marionette::game

#include "app/game/contacts.hpp"

#include "ik/skeleton/rotation.hpp"

namespace marionette::game {
namespace {

constexpr double slowest_attack = 0.8; // Metres a second, as are the next two.
constexpr double slowest_parry = 1.2;
constexpr double fastest_withdrawal = 8;
constexpr double disengaging_s = 0.25;
constexpr double withdrawal_s = 0.8;
constexpr double least_crossing_rad = glm::radians(30.0);
constexpr double foible_from = 2.0 / 3;   // Of a blade's length.
constexpr double held_up_m = 0.12;        // A sliding blade that falls this far behind its hand has been stopped.
constexpr double hooked_m = 0.4;          // One that is this far behind is caught on the other, and no longer attacks.
constexpr double expected_within_m = 0.2; // A blow is as expected within this distance, plus this time.
constexpr double expected_within_s = 0.04;

// These two scale the damage of a blow.
constexpr double riposte_share = 1.5;
constexpr double leg_share = 0.5;

/// One fighter's sword against the other fighter, for one tick.
class Exchange {
public:
    Exchange(std::array<Fighter, 2>& fighters, std::size_t attacker, double open_s, std::vector<Clash>& clashes)
        : attacker_(fighters[attacker]), defender_(fighters[1 - attacker]), by_(attacker), open_s_(open_s),
          clashes_(clashes), swept_(sweep(attacker_.motion(), defender_.motion(), defender_.hit_boxes(),
                                          defender_.shield(), attacker_.in_body())) {}

    [[nodiscard]] const Swept& swept() const { return swept_; }

    /// Gives the contact that stopped the attack, if one did.
    std::optional<Contact> judge() {
        const std::optional<Contact>& guard = swept_.guard_contact;
        const std::optional<Contact>& body = swept_.body_contact;
        if (guard && (!body || guard->fraction <= body->fraction) && judge_guard(*guard)) {
            return guard;
        }
        if (body) {
            judge_body(*body);
        }
        return std::nullopt;
    }

private:
    bool judge_guard(const Contact& contact) {
        const double along_guard = glm::distance(contact.position, defender_.motion().to.position);
        const Vec3 blow = attacker_.hand_velocity(contact.along);
        const Vec3 guard = contact.on_shield ? defender_.off_hand_velocity() : defender_.hand_velocity(along_guard);
        Clash clash{Clash::Kind::touch, 1 - by_, contact.position, blow - guard, contact.fraction, contact.on_shield};
        const bool is_new = attacker_.begins_touch();
        const bool attacks = is_attack(contact, guard);
        const std::optional<Cause> failure = contact.on_shield ? std::nullopt : flaw_of_block(blow, along_guard);
        if (attacks && !failure) {
            stop(clash, blow, guard);
            return true;
        }
        if (attacks) {
            defender_.note_failure(*failure);
        }
        if (attacks && (failure == Cause::wild || failure == Cause::foible) && !defender_.is_knocked_aside()) {
            defender_.knock_aside(blow);
            clash.kind = Clash::Kind::beat;
            clash.by = by_;
            clash.cause = *failure;
        }
        if (is_new || clash.kind == Clash::Kind::beat) {
            clashes_.push_back(clash);
        }
        return false;
    }

    [[nodiscard]] bool is_attack(const Contact& contact, const Vec3& guard) const {
        if (attacker_.intent().purpose == Purpose::aim) {
            const double sideways = glm::length(ik::across(guard, pointing(attacker_.sword())));
            return sideways > slowest_attack && !defender_.is_wild();
        }
        if (!attacker_.is_person()) {
            return attacker_.is_stroke_live(defender_.heart());
        }
        const Purpose met = defender_.intent().purpose;
        const Vec3 velocity = attacker_.hand_velocity(attacker_.weapons().length);
        if (glm::length(velocity) < slowest_attack || (met == Purpose::attack && !contact.on_shield)) {
            return false; // A declared attack has the right of way, and has been judged.
        }
        if (attacker_.lag() > hooked_m || (attacker_.was_touched_at_rest() && !contact.on_shield)) {
            return false; // It is only working free of the other blade.
        }
        if (attacker_.is_wild()) {
            return !attacker_.is_open();
        }
        // A blade that meets the other on its way from guard to guard is not taken for a cut.
        const Vec3 toward = glm::normalize(defender_.heart() - attacker_.heart());
        const bool is_in_line = glm::dot(pointing(attacker_.sword()), toward) > 0.4;
        if (met != Purpose::guard && met != Purpose::parry && !is_in_line) {
            return false;
        }
        // A blade that is being drawn back, for a wind-up or after an outcome, may brush the other.
        const bool closing = glm::dot(velocity, defender_.heart() - contact.position) > 0;
        const bool sweeps_through =
            is_in_line && glm::length(velocity) > fastest_withdrawal && attacker_.since_outcome_s() > withdrawal_s;
        return attacker_.is_stroke_live(defender_.heart()) && attacker_.since_outcome_s() > disengaging_s &&
               (closing || sweeps_through);
    }

    [[nodiscard]] std::optional<Cause> flaw_of_block(const Vec3& blow, double along_guard) const {
        if (defender_.is_wild()) {
            return Cause::wild;
        }
        if (defender_.is_knocked_aside()) {
            return defender_.recent_failure().value_or(Cause::riposte);
        }
        const Vec3 blade = pointing(attacker_.sword());
        const bool is_thrust = attacker_.is_person() ? glm::dot(blow, blade) > 0.7 * glm::length(blow)
                                                     : attacker_.intent().line == Line::thrust;
        if (is_thrust || attacker_.is_wild() || attacker_.lag() > held_up_m) {
            return std::nullopt;
        }
        const Vec3 normal = glm::cross(blade, blow); // Of the plane that the cut sweeps.
        if (std::abs(glm::dot(pointing(defender_.sword()), normal)) <
            std::sin(least_crossing_rad) * glm::length(normal)) {
            return Cause::parallel;
        }
        if (attacker_.weapons().two_handed && along_guard > foible_from * defender_.weapons().length) {
            return Cause::foible;
        }
        return std::nullopt;
    }

    void stop(Clash clash, const Vec3& blow, const Vec3& guard) {
        const Vec3 blade = pointing(attacker_.sword());
        const Vec3 sideways = ik::across(guard, blade);
        const Vec3 cut = ik::across(blow, blade);
        const bool swung_into = attacker_.intent().line == Line::thrust
                                    ? glm::length(sideways) > slowest_parry
                                    : -glm::dot(sideways, cut) > slowest_parry * glm::length(cut);
        const bool timed = defender_.is_person()
                               ? swung_into && !defender_.is_wild() && attacker_.intent().purpose != Purpose::aim
                               : defender_.intent().purpose == Purpose::parry;
        clash.kind = timed || attacker_.is_wild() ? Clash::Kind::parry : Clash::Kind::block;
        if (clash.kind == Clash::Kind::parry) {
            attacker_.open_for(open_s_);
            attacker_.knock_aside(-blow);
        }
        attacker_.on_blocked();
        defender_.on_blocking();
        clashes_.push_back(clash);
    }

    void judge_body(const Contact& contact) {
        Clash clash{Clash::Kind::graze, by_, contact.position, attacker_.hand_velocity(contact.along),
                    contact.fraction};
        if (!attacker_.is_stroke_live(defender_.heart())) {
            return;
        }
        clash.blow = attacker_.blow(contact.along, defender_.heart());
        const std::optional<Vec3>& expected = defender_.intent().expects;
        const Vec3 tip = tip_of(attacker_.intent().posture.sword, attacker_.weapons().length);
        const bool was_expected = expected && !defender_.is_open() &&
                                  glm::distance(*expected, tip) < expected_within_m + expected_within_s * clash.speed();
        if (clash.blow.commitment > 0 && !was_expected) {
            constexpr double hip_radius_m = 0.12;
            const bool on_leg = contact.position.y < defender_.intent().posture.hips.position.y - hip_radius_m &&
                                defender_.intent().posture.feet;
            clash.kind = defender_.is_open() ? Clash::Kind::riposte : Clash::Kind::hit;
            clash.damage =
                static_cast<int>(std::ceil(attacker_.weapons().damage * force_of(clash.blow) *
                                           (defender_.is_open() ? riposte_share : 1) * (on_leg ? leg_share : 1)));
            clash.line = attacker_.intent().line;
            clash.cause = cause_of_hit();
            attacker_.on_hitting(defender_.is_open(), hit_pause_s);
            defender_.open_for(0);
        }
        clashes_.push_back(clash);
    }

    [[nodiscard]] Cause cause_of_hit() const {
        constexpr double attacking_speed = 3;
        if (defender_.is_wild()) {
            return Cause::wild;
        }
        if (defender_.is_open()) {
            return Cause::riposte;
        }
        if (const std::optional<Cause> failure = defender_.recent_failure()) {
            return *failure;
        }
        if (attacker_.intent().after_feint) {
            return Cause::feint;
        }
        const Vec3 toward = glm::normalize(attacker_.heart() - defender_.heart());
        const bool attacking =
            glm::dot(defender_.hand_velocity(defender_.weapons().length), toward) > attacking_speed ||
            glm::dot(pointing(defender_.sword()), toward) < -0.2 || defender_.in_body();
        return attacking ? Cause::attacking : Cause::open_line;
    }

    Fighter& attacker_;
    Fighter& defender_;
    std::size_t by_;
    double open_s_;
    std::vector<Clash>& clashes_;
    Swept swept_;
};

/// The blade that does not yield: that of the attack that began first, or else one that no person holds.
std::size_t firmer_of(const std::array<Fighter, 2>& fighters) {
    const auto rank = [](const Fighter& fighter) {
        const bool attacks = fighter.intent().purpose == Purpose::attack;
        return std::pair{attacks ? 2 : fighter.is_person() ? 0 : 1, attacks ? -fighter.attack_began() : 0};
    };
    return rank(fighters[0]) > rank(fighters[1]) ? 0 : 1;
}

} // namespace

void resolve_contacts(std::array<Fighter, 2>& fighters, const std::array<double, 2>& open_s,
                      std::vector<Clash>& clashes) {
    if (!fighters[0].collides() || !fighters[1].collides()) {
        for (Fighter& fighter : fighters) {
            fighter.settle(fighter.motion().to, true);
        }
        return;
    }
    const std::size_t firm = firmer_of(fighters);
    const std::size_t yielding = 1 - firm;
    Exchange first(fighters, firm, open_s[firm], clashes);
    if (const std::optional<Contact> stopped = first.judge()) {
        fighters[firm].stop_at(stopped->fraction);
    }
    Exchange second(fighters, yielding, open_s[yielding], clashes);
    second.judge();
    fighters[firm].settle(fighters[firm].motion().to, first.swept().in_body);
    fighters[yielding].settle(second.swept().sword, second.swept().in_body);
}

} // namespace marionette::game

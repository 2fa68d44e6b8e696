// What the duel adds to a trace.
#include "app/sandbox/scenes/duel/duel.hpp"

namespace marionette::sandbox::duel {
namespace {

using formats::JsonObject;

template <typename Enum>
std::string_view name_of(Enum value, std::span<const std::string_view> names) {
    return names[static_cast<std::size_t>(value)];
}

std::array<Vec3, 2> blade(const Rigid& sword, const game::Weapons& weapons) {
    return {sword.position, game::tip_of(sword, weapons.length)};
}

JsonObject opponent_json(const game::Duel& duel, const FighterView& view) {
    constexpr std::array<std::string_view, 5> acts{"defend", "wind_up", "cut", "recoil", "open"};
    const game::Opponent& computer = duel.computer();
    const ArmPose& arm = view.body().arms[right];
    const BodyJoints& joints = view.body().joints;
    JsonObject json{
        {"shoulder", arm.upper_arm.position},
        {"elbow", arm.forearm.position},
        {"wrist", arm.hand.position},
        {"blade", blade(view.posture().sword, computer.style().weapons)},
        {"head", view.posture().head.position},
        {"act", name_of(computer.act(), acts)},
        {"style", name_of(duel.rung(), game::rung_names)},
        {"hips", joints[BodyJoint::hips].position},
        {"feet", std::array{joints[BodyJoint::left_foot].position, joints[BodyJoint::right_foot].position}}};
    if (const std::optional<game::Line> line = computer.line()) {
        json.push_back({"line", name_of(*line, game::line_names)});
    }
    return json;
}

JsonObject event_json(const game::Clash& clash) {
    using Kind = game::Clash::Kind;
    JsonObject json{{"type", clash.wounds() ? "hit" : "block"},
                    {"by", game::fighter_names[clash.by]},
                    {"position", clash.position},
                    {"speed", clash.speed()}};
    if (clash.kind == Kind::parry || clash.kind == Kind::riposte) {
        json.push_back({clash.kind == Kind::parry ? "parry" : "riposte", true});
    }
    if (clash.on_buckler) {
        json.push_back({"buckler", true});
    }
    if (clash.wounds()) {
        json.push_back({"damage", clash.damage});
    }
    if (clash.line) {
        json.push_back({"line", name_of(*clash.line, game::line_names)});
        json.push_back({"cause", name_of(clash.cause, game::cause_names)});
    }
    return json;
}

} // namespace

void DuelScene::trace(JsonObject& line, std::vector<JsonObject>& events) const {
    constexpr std::array<std::string_view, 8> phases{"practice", "salute", "fight", "round_over",
                                                     "won",      "lost",   "drill", "drill_over"};
    const game::Fighter& player = duel_.fighter(game::player);
    const game::Bout::Tally& tally = duel_.bout().tally();
    line.push_back({"opponent", opponent_json(duel_, opponent())});
    line.push_back({"duel", JsonObject{{"phase", name_of(duel_.bout().phase(), phases)},
                                       {"paused", duel_.paused()},
                                       {"hand", side_names[duel_.options().hand]},
                                       {"blade", blade(duel_.posture(game::player).sword, player.weapons())},
                                       {"health", tally.health},
                                       {"rounds", tally.rounds},
                                       {"score", tally.score},
                                       {"prompt", duel_.prompt()},
                                       {"wild", player.is_wild()},
                                       {"replay", replay_.seconds().has_value()}}});
    for (const game::Clash& clash : clashes_) {
        if (clash.wounds() || clash.stops()) {
            events.push_back(event_json(clash));
        }
    }
}

} // namespace marionette::sandbox::duel

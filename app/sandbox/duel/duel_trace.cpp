// What the duel adds to a trace.
#include "app/sandbox/duel/duel_scene.hpp"

#include "engine/formats/io/json_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace marionette::sandbox {
namespace {

std::string blade_json(const Rigid& sword) {
    return fmt::format("[{}, {}]", formats::json_point(sword.position), formats::json_point(game::tip_of(sword)));
}

std::string clash_json(const game::Clash& clash) {
    const char* const flourish = clash.kind == game::Clash::Kind::parry     ? R"(, "parry": true)"
                                 : clash.kind == game::Clash::Kind::riposte ? R"(, "riposte": true)"
                                                                            : "";
    return fmt::format(R"({{"type": "{}", "by": "{}", "position": {}, "speed": {}{}}})",
                       clash.wounds() ? "hit" : "block", game::fighter_names[static_cast<std::size_t>(clash.by)],
                       formats::json_point(clash.position), clash.speed, flourish);
}

} // namespace

std::string DuelScene::trace_fields() const {
    constexpr std::array phases{"practice", "salute", "fight", "round_over", "won", "lost"};
    constexpr std::array acts{"defend", "wind_up", "cut", "recoil", "open"};
    const game::Swordplay& play = duel_.swordplay();
    const ArmPose& arm = play.fencer().body().arms[right];
    const game::Duel::Tally& tally = duel_.tally();
    return fmt::format(
        R"(, "opponent": {{"shoulder": {}, "elbow": {}, "wrist": {}, "blade": {}, "head": {}, "act": "{}"}}, )"
        R"("duel": {{"phase": "{}", "paused": {}, "hand": "{}", "blade": {}, "health": [{}], "rounds": [{}], )"
        R"("score": {}, "prompt": {}}})",
        formats::json_point(arm.upper_arm.position), formats::json_point(arm.forearm.position),
        formats::json_point(arm.hand.position), blade_json(play.fencer().sword()),
        formats::json_point(play.fencer().head().position), acts[static_cast<std::size_t>(play.opponent().act())],
        phases[static_cast<std::size_t>(duel_.phase())], duel_.paused(), side_names[duel_.options().hand],
        blade_json(play.sword()), fmt::join(tally.health, ", "), fmt::join(tally.rounds, ", "), tally.score,
        formats::json_string(duel_.prompt()));
}

std::vector<std::string> DuelScene::trace_events() const {
    std::vector<std::string> events;
    for (const game::Clash& clash : clashes_) {
        if (clash.kind != game::Clash::Kind::touch) {
            events.push_back(clash_json(clash));
        }
    }
    return events;
}

} // namespace marionette::sandbox

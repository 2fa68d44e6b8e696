// What the duel adds to a trace.
#include "app/sandbox/scenes/duel/duel.hpp"

namespace marionette::sandbox::duel {

void DuelScene::trace(formats::JsonObject& line, std::vector<formats::JsonObject>& events) const {
    constexpr std::array phases{"practice", "salute", "fight", "round_over", "won", "lost"};
    constexpr std::array acts{"defend", "wind_up", "cut", "recoil", "open"};
    const auto blade = [](const Rigid& sword) { return std::array{sword.position, game::tip_of(sword)}; };
    const game::Swordplay& play = duel_.swordplay();
    const ArmPose& arm = play.fencer().body().arms[right];
    line.push_back({"opponent", formats::JsonObject{{"shoulder", arm.upper_arm.position},
                                                    {"elbow", arm.forearm.position},
                                                    {"wrist", arm.hand.position},
                                                    {"blade", blade(play.fencer().sword())},
                                                    {"head", play.fencer().head().position},
                                                    {"act", acts[static_cast<std::size_t>(play.opponent().act())]}}});
    line.push_back({"duel", formats::JsonObject{{"phase", phases[static_cast<std::size_t>(duel_.phase())]},
                                                {"paused", duel_.paused()},
                                                {"hand", side_names[duel_.options().hand]},
                                                {"blade", blade(play.sword())},
                                                {"health", duel_.tally().health},
                                                {"rounds", duel_.tally().rounds},
                                                {"score", duel_.tally().score},
                                                {"prompt", duel_.prompt()}}});

    using Kind = game::Clash::Kind;
    for (const game::Clash& clash : clashes_) {
        if (clash.kind != Kind::touch) {
            events.push_back({{"type", clash.wounds() ? "hit" : "block"},
                              {"by", game::fighter_names[static_cast<std::size_t>(clash.by)]},
                              {"position", clash.position},
                              {"speed", clash.speed}});
        }
        if (clash.kind == Kind::parry || clash.kind == Kind::riposte) {
            events.back().push_back({clash.kind == Kind::parry ? "parry" : "riposte", true});
        }
    }
}

} // namespace marionette::sandbox::duel

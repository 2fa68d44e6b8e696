#include "app/sandbox/desktop/fault_switches.hpp"

#include "engine/input/bare_hand.hpp"

namespace marionette::sandbox {

constexpr double jitter_m = 0.003;
constexpr double latency_s = 0.15;
constexpr std::array<protocol::Incident, 4> incidents{{{protocol::Incident::Kind::recentre},
                                                       {protocol::Incident::Kind::late_frame, 0.5},
                                                       {protocol::Incident::Kind::session_loss},
                                                       {protocol::Incident::Kind::instance_loss}}};

void FaultSwitches::trigger(Fault fault) {
    const auto index = static_cast<std::size_t>(fault);
    if (fault < Fault::recentre) {
        on_[index] = !on_[index];
    } else {
        fired_.push_back(incidents[index - static_cast<std::size_t>(Fault::recentre)]);
    }
}

protocol::ControlMessage FaultSwitches::apply(const RigState& rig, std::size_t hand) {
    protocol::ControlMessage message{
        rig, {.jitter = is_on(Fault::jitter) ? jitter_m : 0, .latency = is_on(Fault::latency) ? latency_s : 0}};
    message.rig.hands[hand].tracked = !is_on(Fault::tracking_lost);
    message.conditions.asleep[hand] = is_on(Fault::asleep);
    if (is_on(Fault::headset_off)) {
        message.conditions.attention = protocol::Attention::hidden;
    } else if (is_on(Fault::no_focus)) {
        message.conditions.attention = protocol::Attention::visible;
    }
    if (is_on(Fault::bare_hands)) {
        for (const std::size_t side : both_sides) {
            make_bare(side, message.rig.hands[side]);
        }
    }
    if (!fired_.empty()) {
        message.incident = fired_.front();
        fired_.pop_front();
    }
    return message;
}

} // namespace marionette::sandbox

#include "ik/control/diagnosis.hpp"

#include <algorithm>
#include <cmath>

namespace marionette::ik {

void Diagnosis::find_hindrance(std::size_t tool, const JointState& state, std::span<const double> wanted,
                               ToolStatus& status) const {
    const bool misses = status.position_error > missed_m || status.angle_error > missed_rad;
    const Tool& chain = mechanism_.tools[tool];
    if (!misses) {
        status.hindrance = Hindrance::none;
    } else if (const CollisionPair* pair = find_touching_pair(chain)) {
        status.hindrance = pair->with_plane ? Hindrance::plane : Hindrance::collision;
    } else if (const int joint = find_joint_at_limit(chain, state); joint != no_joint) {
        status.hindrance = Hindrance::joint_limit;
        status.joint = joint;
    } else {
        constexpr double stretched_m = 0.02;
        const bool is_stretched = status.position_error > stretched_m && ik_.is_singular(tool);
        status.hindrance = is_moving(chain, wanted) && !is_stretched ? Hindrance::speed : Hindrance::reach;
    }
}

void Diagnosis::find_contacts(std::vector<LinkContact>& contacts) const {
    contacts.clear();
    for (std::size_t damper = 0; damper < avoidance_.dampers().size(); ++damper) {
        if (const Damper& one = avoidance_.dampers()[damper]; is_touching(damper)) {
            contacts.push_back(avoidance_.model.describe(avoidance_.model.pairs[one.pair], one.gap));
        }
    }
}

/// A damper that only slows a link which is still on its way is no contact yet.
bool Diagnosis::is_touching(std::size_t damper) const {
    constexpr double within_m = 0.01;
    const Damper& one = avoidance_.dampers()[damper];
    return ik_.is_active(damper) && one.gap.distance < avoidance_.model.pairs[one.pair].clearance + within_m;
}

const CollisionPair* Diagnosis::find_touching_pair(const Tool& tool) const {
    for (std::size_t damper = 0; damper < avoidance_.dampers().size(); ++damper) {
        const auto moves_it = [&](int index) { return avoidance_.gradient(damper)[index] != 0; };
        if (is_touching(damper) && std::ranges::any_of(tool.actuators, moves_it)) {
            return &avoidance_.model.pairs[avoidance_.dampers()[damper].pair];
        }
    }
    return nullptr;
}

int Diagnosis::find_joint_at_limit(const Tool& tool, const JointState& state) const {
    constexpr double near_rad = 0.03;
    double hardest = 0;
    int joint = no_joint;
    for (const int index : tool.actuators) {
        const Actuator& actuator = mechanism_.actuators[index];
        const double value = state.values[index];
        if (std::min(value - actuator.range.min, actuator.range.max - value) < near_rad * actuator.unit &&
            ik_.bound_force(index) > hardest) {
            hardest = ik_.bound_force(index);
            joint = actuator.joint;
        }
    }
    return joint;
}

bool Diagnosis::is_moving(const Tool& tool, std::span<const double> wanted) const {
    constexpr double moving_rad_s = 0.2;
    return std::ranges::any_of(tool.actuators, [&](int index) {
        const Actuator& actuator = mechanism_.actuators[index];
        return std::abs(wanted[index]) > std::min(moving_rad_s * actuator.unit, actuator.speed / 2);
    });
}

} // namespace marionette::ik

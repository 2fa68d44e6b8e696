#include "ik/solvers/linkage.hpp"

#include "ik/skeleton/limits.hpp"
#include "ik/skeleton/rotation.hpp"

#include <cmath>

namespace marionette::ik {
namespace {

constexpr double rounding = 1e-13;

/// The squared chord, 2 - 2 cos(angle), in a form that stays accurate for small angles.
double squared_chord(const Quat& a, const Quat& b) {
    const Quat difference = glm::conjugate(a) * b;
    return 4 * (difference.x * difference.x + difference.y * difference.y + difference.z * difference.z);
}

double squared_distance(const Effector& effector) {
    const Vec3 miss = effector.target.position - effector.current.position;
    return glm::dot(miss, miss);
}

/// The Euler angles of a ball made of the hinges in [first, end). An axis with no link is locked.
Vec3 euler_angles(const Linkage& linkage, int first, int end) {
    const EulerRanges& limits = linkage.skeleton[linkage.links[first].joint].limits;
    Vec3 angles{limits[0].min, limits[1].min, limits[2].min};
    for (int link = first; link < end; ++link) {
        angles[linkage.links[link].slot] = linkage.states[link].value;
    }
    return angles;
}

double source_value(const MovingLink& link, const LinkState& state) {
    return (state.value - link.mimic_map.offset) / link.mimic_map.multiplier;
}

bool moved(const LinkState& from, const LinkState& to) {
    return std::abs(from.value - to.value) > rounding ||
           squared_chord(from.rotation, to.rotation) > rounding * rounding;
}

} // namespace

Budget budget_of(const Problem& problem) {
    constexpr int default_follow_iterations = 2'000;
    constexpr int default_search_iterations = 50'000;
    /// Enough for 99.99% of reachable targets. Every blocked target pays for them all.
    constexpr int default_restart_iterations = 2'500;
    if (problem.max_iterations) {
        return {*problem.max_iterations, *problem.max_iterations};
    }
    return {problem.mode == SolveMode::follow ? default_follow_iterations : default_search_iterations,
            default_restart_iterations};
}

Linkage::Linkage(const Skeleton& source) : skeleton(source) {
    std::size_t max_links = 0;
    for (const Joint& joint : skeleton.joints()) {
        max_links += value_count(joint.kind);
    }
    links.reserve(max_links);
    frames.reserve(max_links);
    effectors.reserve(skeleton.joints().size());
    states = make_states();
    start = make_states();
    preferred = make_states();
}

LinkStates Linkage::make_states() const {
    return LinkStates(links.capacity());
}

void Linkage::set_value(int link, double value) {
    const auto set = [&](int index, double wanted) {
        LinkState& state = states[index];
        state.value = links[index].range.clamp(wanted);
        if (links[index].motion == Motion::hinge) {
            state.rotation = glm::angleAxis(state.value, links[index].axis);
        }
    };
    set(link, value);
    for (int other = links[link].leader; other != no_link; other = links[other].next_coupled) {
        if (other != link) {
            set(other, links[other].mimic_map.follow(source_value(links[link], states[link])));
        }
    }
}

void Linkage::set_rotation(int link, const Quat& rotation) {
    const MovingLink& ball = links[link];
    Quat limited = glm::normalize(rotation);
    if (ball.cone != nullptr) {
        limited = join_swing_twist(nearest_in_cone(*ball.cone, ball.axis, limited), ball.axis);
    }
    states[link].rotation = limited;
}

void Linkage::rotate_joint(int link, const Quat& rotation) {
    const MovingLink& first = links[link];
    const int end = joint_end(link);
    const Quat& frame = frames[link].orientation;
    if (first.motion == Motion::ball) {
        set_rotation(link, states[link].rotation * glm::conjugate(frame) * rotation * frame);
    } else if (is_single_hinge(link)) {
        set_value(link, states[link].value + twist_angle(rotation, axis_of(link)));
    } else if (first.motion == Motion::hinge) {
        const Vec3 angles = euler_angles(*this, link, end);
        Vec3 so_far = angles;
        for (int slot = 0; slot < first.slot; ++slot) {
            so_far[slot] = 0;
        }
        const Quat at_zero = frame * glm::conjugate(euler_rotation(so_far));
        const Quat wanted = glm::conjugate(at_zero) * rotation * at_zero * euler_rotation(angles);
        const Vec3 nearest = nearest_euler_angles(skeleton[first.joint].limits, wanted, angles);
        for (int hinge = link; hinge < end; ++hinge) {
            set_value(hinge, nearest[links[hinge].slot]);
        }
    }
}

void Linkage::update_frame(int link) {
    const MovingLink& own = links[link];
    Rigid frame = own.parent == no_link ? own.offset : frames[own.parent] * own.offset;
    if (own.motion == Motion::slider) {
        frame.position += frame.orientation * (own.axis * states[link].value);
    } else {
        frame.orientation *= states[link].rotation;
    }
    frames[link] = frame;
}

void Linkage::update_effectors() {
    for (Effector& effector : effectors) {
        effector.current = effector.link == no_link ? effector.offset : frames[effector.link] * effector.offset;
    }
}

void Linkage::update_all() {
    for (int link = 0; link < size(); ++link) {
        update_frame(link);
    }
    update_effectors();
}

void Linkage::restore(const LinkStates& saved) {
    states = saved;
    update_all();
}

int Linkage::joint_end(int link) const {
    int end = link + 1;
    while (end < size() && links[end].joint == links[link].joint) {
        ++end;
    }
    return end;
}

bool Linkage::has_slider() const {
    return std::any_of(links.begin(), links.end(),
                       [](const MovingLink& link) { return link.motion == Motion::slider; });
}

bool Linkage::has_coupled_links() const {
    return std::any_of(links.begin(), links.end(), [](const MovingLink& link) { return link.next_coupled != no_link; });
}

double Linkage::open_direction(int link) const {
    constexpr double bias_rad = 1e-6;
    const Range& range = links[link].range;
    return range.max - states[link].value + bias_rad >= states[link].value - range.min ? 1 : -1;
}

double Linkage::error() const {
    double sum = 0;
    for (const Effector& effector : effectors) {
        sum += squared_error(effector);
    }
    return std::sqrt(sum);
}

double Linkage::squared_error(const Effector& effector) {
    return effector.position_weight * squared_distance(effector) +
           effector.orientation_weight * squared_chord(effector.current.orientation, effector.target.orientation);
}

bool Linkage::reached(const Effector& effector) const {
    return (effector.position_weight == 0 ||
            squared_distance(effector) <= tolerance_margin * position_tolerance * position_tolerance) &&
           (effector.orientation_weight == 0 ||
            angle_between(effector.current.orientation, effector.target.orientation) <=
                tolerance_margin * angle_tolerance);
}

bool Linkage::reached() const {
    return std::all_of(effectors.begin(), effectors.end(), [&](const Effector& effector) { return reached(effector); });
}

bool Linkage::out_of_reach() const {
    return std::any_of(effectors.begin(), effectors.end(),
                       [&](const Effector& effector) { return effector.min_distance > position_tolerance; });
}

bool Linkage::is_at_lower_bound() const {
    double least = 0;
    for (const Effector& effector : effectors) {
        least += effector.position_weight * effector.min_distance * effector.min_distance;
    }
    return error() <= std::sqrt(least) * (1 + rounding) + rounding;
}

void Linkage::store(std::span<Transform> pose) const {
    for (int first = 0; first < size(); first = joint_end(first)) {
        const int end = joint_end(first);
        const Joint& joint = skeleton[links[first].joint];
        Transform& local = pose[links[first].joint];
        for (int link = first; link < end; ++link) {
            if (!moved(start[link], states[link])) {
                continue;
            }
            if (const int source = links[link].mimic_map.source; source != no_joint) {
                const Transform driven = local_transform(skeleton[source], {source_value(links[link], states[link])});
                if (skeleton[source].kind == JointKind::slider) {
                    pose[source].position = driven.position;
                } else {
                    pose[source].orientation = driven.orientation;
                }
            } else if (links[link].motion == Motion::slider) {
                const Vec3 axis = joint.kind == JointKind::free ? unit_axis(links[link].slot) : joint.axis;
                local.position += joint.origin.orientation * axis * ((states[link].value - start[link].value) * unit);
            } else if (links[link].motion == Motion::hinge && joint.kind == JointKind::ball) {
                local.orientation = joint.origin.orientation * euler_rotation(euler_angles(*this, first, end));
            } else {
                local.orientation = joint.origin.orientation * states[link].rotation;
            }
        }
    }
}

} // namespace marionette::ik

// Verlet integration of each bone's tail, as in the specification VRMC_springBone 1.0. That takes one step for each
// frame, so its drag and stiffness depend on the frame rate. Here the steps are ticks of a fixed length: the pose is
// interpolated to each tick, and the swings between the last two ticks.
#include "ik/avatar/frames.hpp"

#include <marionette/avatar.hpp>

#include <stdexcept>
#include <utility>

namespace marionette {
using namespace ik;
namespace {

constexpr double tick_s = 1.0 / 60;
constexpr double longest_step_s = 0.25;
constexpr int none = -1;

/// A value at the last step and at this one.
template <typename Value>
struct Moving {
    Value before{};
    Value now{};

    void advance(const Value& next) { before = std::exchange(now, next); }
    [[nodiscard]] Value at(double share) const { return before + (now - before) * share; }
};

/// A joint's frame, without a matrix's last row.
using Affine = glm::dmat4x3;

struct SpringBone {
    SpringJoint settings;
    std::size_t spring = 0;
    int above = none;  ///< The nearest bone that it hangs from.
    int centre = none; ///< An index into the centres.
    Moving<Affine> frame;
    Moving<Vec3> tail;  ///< In the world, at the last two ticks.
    Moving<Vec3> swung; ///< Likewise, its direction in the joint's frame before any bone has swung.
    Rigid motion;       ///< What the last tick did to that frame.
};

struct Collider {
    SpringCollider settings;
    Moving<Vec3> start;
    Moving<Vec3> end;
    double radius = 0; ///< In the world.
};

/// A collider at one tick. A sphere has no length.
struct Capsule {
    Vec3 start{0};
    Vec3 line{0};
    Vec3 line_over_square{0};
    double radius = 0;
};

struct Centre {
    int joint = 0;
    Moving<Affine> frame;
    glm::dmat4 at_tick{1};
    Affine carry{1}; ///< Its motion in the last tick.
};

double scale_of(const glm::dmat4& frame) {
    return std::cbrt(std::abs(glm::determinant(glm::dmat3(frame))));
}

bool is_finite(const Vec3& vector) {
    return std::isfinite(vector.x + vector.y + vector.z);
}

/// `fallback` if it has no direction.
Vec3 at_length(const Vec3& line, double length, const Vec3& fallback) {
    const double square = glm::dot(line, line);
    return std::isnormal(square) ? line * (length / std::sqrt(square)) : fallback;
}

} // namespace

struct SpringBones::State {
    void add_bones(const Skeleton& skeleton, const Vrm& vrm, std::span<const int> held);
    [[nodiscard]] int centre_at(int joint);
    void take_frames(std::span<const glm::dmat4> frames);
    [[nodiscard]] bool has_leapt(double scale, double seconds) const;
    void come_to_rest();
    void tick(double share, const Quat& upright, double scale);
    [[nodiscard]] Vec3 pushed_out(const SpringBone& bone, const Vec3& head, Vec3 line, double scale) const;

    std::vector<SpringBone> bones;             ///< Parents first.
    std::vector<std::pair<int, int>> carried;  ///< Each joint that swings, and the bone that it goes with.
    std::vector<std::vector<std::size_t>> met; ///< For each spring, its colliders.
    std::vector<Collider> colliders;
    std::vector<Capsule> capsules;
    std::vector<Centre> centres;
    double phase = 0; ///< Ticks since the last one.
    bool follows_on = false;
    mutable std::vector<Rigid> motions; ///< Scratch, for each bone.
};

void SpringBones::State::add_bones(const Skeleton& skeleton, const Vrm& vrm, std::span<const int> held) {
    const std::vector<bool> carries_held = carriers_of(skeleton, held);
    std::map<int, SpringBone> by_joint;
    for (const Spring& spring : vrm.springs) {
        if (spring.centre != no_joint) {
            require_joint(skeleton, spring.centre, "a spring's centre");
        }
        if (std::ranges::any_of(spring.colliders, [&](std::size_t index) { return index >= vrm.colliders.size(); })) {
            throw std::invalid_argument("a spring names a collider that there is not");
        }
        for (const SpringJoint& joint : spring.joints) {
            require_joint(skeleton, joint.joint, "a spring");
            if (!carries_held[joint.joint] && std::isnormal(glm::length(joint.tail))) {
                by_joint.emplace(joint.joint, SpringBone{.settings = joint,
                                                         .spring = met.size(),
                                                         .centre = centre_at(spring.centre),
                                                         .swung = {joint.tail, joint.tail}});
            }
        }
        met.push_back(spring.colliders);
    }
    std::vector<int> bone_of(skeleton.size(), none);
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        bone_of[joint] = skeleton[joint].parent == no_joint ? none : bone_of[skeleton[joint].parent];
        if (const auto own = by_joint.find(joint); own != by_joint.end()) {
            own->second.above = std::exchange(bone_of[joint], static_cast<int>(bones.size()));
            bones.push_back(own->second);
        }
        if (bone_of[joint] != none) {
            carried.emplace_back(joint, bone_of[joint]);
        }
    }
    motions.resize(bones.size());
}

int SpringBones::State::centre_at(int joint) {
    if (joint == no_joint) {
        return none;
    }
    const auto index = std::ranges::find(centres, joint, &Centre::joint) - centres.begin();
    if (index == std::ssize(centres)) {
        centres.push_back({joint});
    }
    return static_cast<int>(index);
}

void SpringBones::State::take_frames(std::span<const glm::dmat4> frames) {
    for (SpringBone& bone : bones) {
        bone.frame.advance(Affine(frames[bone.settings.joint]));
    }
    for (Centre& centre : centres) {
        centre.frame.advance(Affine(frames[centre.joint]));
    }
    for (Collider& collider : colliders) {
        const auto& [joint, offset, radius, tail] = collider.settings;
        collider.start.advance(frames[joint] * glm::dvec4(offset, 1));
        collider.end.advance(frames[joint] * glm::dvec4(tail.value_or(offset), 1));
        collider.radius = radius * scale_of(frames[joint]);
    }
}

/// Whether the top of a spring has moved or turned faster than a body can.
bool SpringBones::State::has_leapt(double scale, double seconds) const {
    constexpr double least_leap_m = 0.15;
    constexpr double fastest_speed = 12;
    constexpr double least_turn_rad = 0.35;
    constexpr double fastest_turning = 25;
    const double farthest = scale * (least_leap_m + fastest_speed * seconds);
    const double cosine = std::cos(std::min(least_turn_rad + fastest_turning * seconds, 2.5));
    return std::ranges::any_of(bones, [&](const SpringBone& bone) {
        const auto& [before, now] = bone.frame;
        const auto has_turned = [&](int axis) {
            return glm::dot(before[axis], now[axis]) < cosine * glm::length(before[axis]) * glm::length(now[axis]);
        };
        return bone.above == none &&
               (!(glm::distance(before[3], now[3]) <= farthest) || has_turned(0) || has_turned(1));
    });
}

/// Each bone keeps its swing, and loses its speed.
void SpringBones::State::come_to_rest() {
    for (SpringBone& bone : bones) {
        const Affine& frame = bone.frame.before = bone.frame.now;
        const Rigid above = bone.above == none ? Rigid{} : bones[bone.above].motion;
        const Vec3 resting = glm::dmat3(frame) * bone.settings.tail;
        bone.swung.before = bone.swung.now = bone.swung.at(phase);
        const Quat swing = shortest_arc(resting, glm::dmat3(frame) * bone.swung.now);
        bone.motion = above * turning_about(frame[3], swing);
        bone.tail.before = bone.tail.now = bone.motion * (frame[3] + resting);
    }
    for (Centre& centre : centres) {
        centre.at_tick = glm::dmat4(centre.frame.now);
    }
    phase = 0;
    follows_on = true;
}

Vec3 SpringBones::State::pushed_out(const SpringBone& bone, const Vec3& head, Vec3 line, double scale) const {
    const double length = glm::length(line);
    const double own_radius = scale * bone.settings.hit_radius;
    for (const std::size_t index : met[bone.spring]) {
        const Capsule& capsule = capsules[index];
        Vec3 away = head + line - capsule.start;
        away -= capsule.line * std::clamp(glm::dot(away, capsule.line_over_square), 0.0, 1.0);
        if (const double clear = capsule.radius + own_radius; glm::dot(away, away) < clear * clear) {
            line = at_length(line + at_length(away, clear, away) - away, length, line);
        }
    }
    return line;
}

/// `share` says when it falls, from 0 at the last step to 1 at this one.
void SpringBones::State::tick(double share, const Quat& upright, double scale) {
    for (std::size_t index = 0; index < colliders.size(); ++index) {
        const Vec3 start = colliders[index].start.at(share);
        const Vec3 line = colliders[index].end.at(share) - start;
        const double square = glm::dot(line, line);
        capsules[index] = {start, line, std::isnormal(square) ? line / square : Vec3(0), colliders[index].radius};
    }
    for (Centre& centre : centres) {
        const glm::dmat4 last = std::exchange(centre.at_tick, glm::dmat4(centre.frame.at(share)));
        centre.carry = Affine(centre.at_tick * glm::inverse(last));
    }
    for (SpringBone& bone : bones) {
        const SpringJoint& settings = bone.settings;
        const Affine frame = bone.frame.at(share);
        const Rigid above = bone.above == none ? Rigid{} : bones[bone.above].motion;
        const Vec3 head = above * frame[3];
        const Vec3 resting = above.orientation * (glm::dmat3(frame) * settings.tail);
        const double length = glm::length(resting);
        if (bone.centre != none) {
            const Affine& carry = centres[bone.centre].carry;
            bone.tail = {carry * glm::dvec4(bone.tail.before, 1), carry * glm::dvec4(bone.tail.now, 1)};
        }
        const Vec3 inertia = (1 - settings.drag) * (bone.tail.now - bone.tail.before);
        const Vec3 force = resting * (settings.stiffness / length) + upright * settings.gravity;
        Vec3 line = at_length(bone.tail.now + inertia + force * (scale * tick_s) - head, length, resting);
        line = pushed_out(bone, head, line, scale);

        bone.tail.advance(head + line);
        bone.motion = turning_about(head, shortest_arc(resting, line)) * above;
        const Vec3 swung = glm::inverse(glm::dmat3(frame)) * (glm::conjugate(above.orientation) * line);
        bone.swung.advance(is_finite(swung) ? swung : settings.tail); // A joint may be scaled to nothing.
        if (!is_finite(bone.tail.now - bone.tail.before)) {
            bone.tail.before = bone.tail.now;
        }
    }
}

SpringBones::SpringBones(const Skeleton& skeleton, const Vrm& vrm, std::span<const int> held)
    : state_(std::make_unique<State>()) {
    state_->add_bones(skeleton, vrm, held);
    for (const SpringCollider& collider : vrm.colliders) {
        require_joint(skeleton, collider.joint, "a collider");
        state_->colliders.push_back({collider});
    }
    state_->capsules.resize(vrm.colliders.size());
}

SpringBones::SpringBones(SpringBones&&) noexcept = default;
SpringBones& SpringBones::operator=(SpringBones&&) noexcept = default;
SpringBones::~SpringBones() = default;

void SpringBones::step(std::span<const glm::dmat4> frames, const Transform& placement, double seconds) {
    constexpr double rounding_ticks = 1e-6;
    State& state = *state_;
    if (state.bones.empty()) {
        return;
    }
    seconds = seconds > 0 ? seconds : 0;
    const double scale = std::abs(placement.scale.x);
    state.take_frames(frames);
    if (!state.follows_on || seconds > longest_step_s || state.has_leapt(scale, seconds)) {
        state.come_to_rest();
        return;
    }
    const double ticks = seconds / tick_s;
    for (state.phase += ticks; ticks > 0 && state.phase >= 1 - rounding_ticks;) {
        state.phase = std::max(state.phase - 1, 0.0);
        state.tick(std::max(1 - state.phase / ticks, 0.0), placement.orientation, scale);
    }
}

void SpringBones::apply(std::span<glm::dmat4> frames) const {
    const State& state = *state_;
    for (std::size_t index = 0; index < state.bones.size(); ++index) {
        const SpringBone& bone = state.bones[index];
        const glm::dmat4& frame = frames[bone.settings.joint];
        const glm::dmat3 axes(frame);
        const Rigid own =
            turning_about(frame[3], shortest_arc(axes * bone.settings.tail, axes * bone.swung.at(state.phase)));
        state.motions[index] = bone.above == none ? own : state.motions[bone.above] * own;
    }
    for (const auto& [joint, bone] : state.carried) {
        FrameMotion(state.motions[bone]).move(frames[joint]);
    }
}

void SpringBones::skip_motion() {
    state_->follows_on = false;
}

bool SpringBones::empty() const {
    return state_->bones.empty();
}

} // namespace marionette

#include "ik/skeleton/limits.hpp"
#include "ik/skeleton/rotation_vector.hpp"

#include <marionette/animation.hpp>

#include <algorithm>
#include <cmath>

namespace marionette {
using namespace ik;
namespace {

double bezier(double p0, double p1, double p2, double p3, double u) {
    const double rest = 1 - u;
    return rest * rest * (rest * p0 + 3 * u * p1) + u * u * (3 * rest * p2 + u * p3);
}

/// Solves the Bezier time curve for its parameter at `fraction` of the interval: Newton's method, with bisection.
double parameter_at(double leaving, double arriving, double fraction) {
    if (leaving == Handles::even_reach && arriving == Handles::even_reach) {
        return fraction;
    }
    Range bracket{0, 1};
    double u = fraction;
    for (int step = 0; step < 60; ++step) {
        const double error = bezier(0, leaving, 1 - arriving, 1, u) - fraction;
        if (std::abs(error) < 1e-14) {
            break;
        }
        (error < 0 ? bracket.min : bracket.max) = u;
        const double rest = 1 - u;
        u -= error / (3 * (rest * rest * leaving + 2 * rest * u * (1 - arriving - leaving) + u * u * arriving));
        u = bracket.contains(u) ? u : (bracket.min + bracket.max) / 2;
    }
    return u;
}

/// The slope between the neighbouring keys, limited so that neither side overshoots (Fritsch and Carlson's bound of 3).
double monotone_slope(double delta_in, double frames_in, double delta_out, double frames_out) {
    if (delta_in * delta_out <= 0) {
        return 0;
    }
    const double limit = 3 * std::min(std::abs(delta_in) / frames_in, std::abs(delta_out) / frames_out);
    return std::clamp((delta_in + delta_out) / (frames_in + frames_out), -limit, limit);
}

/// The rate of the rotation vector `at` for a body-frame angular velocity: SO(3)'s inverse right Jacobian.
Vec3 vector_rate(const Vec3& at, const Vec3& velocity) {
    const double half = glm::length(at) / 2;
    const double coefficient = half < 1e-4 ? 1.0 / 12 : (1 - half / std::tan(half)) / (4 * half * half);
    const Vec3 side = glm::cross(at, velocity);
    return velocity + side / 2.0 + coefficient * glm::cross(at, side);
}

/// Maps the rates of `euler_rotation`'s angles to the body-frame angular velocity.
glm::dmat3 velocity_from_rates(const Vec3& angles) {
    const glm::dvec2 sine = glm::sin(glm::dvec2(angles));
    const glm::dvec2 cosine = glm::cos(glm::dvec2(angles));
    return {Vec3{1, 0, 0}, Vec3{0, cosine.x, -sine.x}, Vec3{-sine.y, sine.x * cosine.y, cosine.x * cosine.y}};
}

/// Interpolates one joint. A "delta" is a change of values; for a ball without Euler limits, it is a rotation vector.
class JointCurve {
public:
    JointCurve(const Keyframes& keyed, const Skeleton& skeleton, int joint)
        : keys_(keyed.keys), joint_(skeleton[joint]), index_(joint), count_(value_count(joint_.kind)),
          first_angle_(joint_.kind == JointKind::free ? 3 : 0),
          is_spherical_(turns_freely(joint_) || (joint_.kind == JointKind::ball && joint_.cone)) {}

    [[nodiscard]] Transform local(double frame) const {
        const auto [key, fraction] = locate(frame);
        if (fraction == 0 || !is_spherical_) {
            return local_transform(joint_, plain_values(key, fraction));
        }
        const JointValues delta = delta_at(key, fraction);
        JointValues values = at(key);
        for (int slot = 0; slot < first_angle_; ++slot) {
            values[slot] += delta[slot];
        }
        Transform local = local_transform(joint_, values);
        local.orientation *= rotation_by(angles(delta));
        return clamp_to_limits(joint_, local);
    }

    [[nodiscard]] JointValues values(double frame) const {
        const auto [key, fraction] = locate(frame);
        if (fraction == 0 || !is_spherical_) {
            return plain_values(key, fraction);
        }
        return values_of(joint_, local(frame), at(fraction < 0.5 ? key : key + 1));
    }

    [[nodiscard]] Handles handles(std::size_t key) const {
        if (const Handles* own = explicit_handles(key)) {
            return *own;
        }
        Handles handles = tangent(key);
        if (is_spherical_) {
            constexpr double gimbal_lock = 1e-3; // Near it, Euler rates cannot express every angular velocity.
            const glm::dmat3 matrix = velocity_from_rates(angles(at(key)));
            const bool locked = std::abs(glm::determinant(matrix)) < gimbal_lock;
            set_angles(handles.slope, locked ? Vec3{0} : glm::inverse(matrix) * angles(handles.slope));
        }
        return handles;
    }

private:
    [[nodiscard]] const JointValues& at(std::size_t key) const { return keys_[key].pose->values[index_]; }
    [[nodiscard]] double frames_after(std::size_t key) const { return keys_[key + 1].frame - keys_[key].frame; }

    [[nodiscard]] Vec3 angles(const JointValues& values) const {
        return {values[first_angle_], values[first_angle_ + 1], values[first_angle_ + 2]};
    }

    void set_angles(JointValues& values, const Vec3& three) const {
        for (int axis = 0; axis < 3; ++axis) {
            values[first_angle_ + axis] = three[axis];
        }
    }

    [[nodiscard]] const Handles* explicit_handles(std::size_t key) const {
        const auto found = keys_[key].pose->handles.find(index_);
        return found == keys_[key].pose->handles.end() ? nullptr : &found->second;
    }

    /// The key at or before `frame`, and the fraction of the way to the next key.
    [[nodiscard]] std::pair<std::size_t, double> locate(double frame) const {
        constexpr double rounding_frames = 1e-9; // Converting a key's frame to seconds and back may round it.
        const auto next = std::ranges::upper_bound(keys_, frame + rounding_frames, {}, &Keyframe::frame);
        const auto key = static_cast<std::size_t>(std::max<std::ptrdiff_t>(next - keys_.begin() - 1, 0));
        const double past = frame - keys_[key].frame;
        return {key, next == keys_.end() || past < rounding_frames || count_ == 0 ? 0 : past / frames_after(key)};
    }

    [[nodiscard]] JointValues delta_after(std::size_t key) const {
        JointValues delta{};
        for (int slot = 0; slot < count_; ++slot) {
            delta[slot] = at(key + 1)[slot] - at(key)[slot];
            if (joint_.kind == JointKind::ball && joint_.limits[slot].width() >= full_turn) {
                delta[slot] = std::remainder(delta[slot], full_turn);
            }
        }
        if (is_spherical_ && angles(delta) != Vec3{0}) {
            const Quat turn = glm::conjugate(euler_rotation(angles(at(key)))) * euler_rotation(angles(at(key + 1)));
            set_angles(delta, rotation_vector(turn));
        }
        return delta;
    }

    /// Like `handles`, but with a spherical joint's slope as an angular velocity instead of Euler rates.
    [[nodiscard]] Handles tangent(std::size_t key) const {
        Handles handles;
        if (const Handles* own = explicit_handles(key)) {
            handles = *own;
            if (is_spherical_) {
                set_angles(handles.slope, velocity_from_rates(angles(at(key))) * angles(own->slope));
            }
        } else if (key > 0 && key + 1 < keys_.size()) {
            const JointValues in = delta_after(key - 1);
            const JointValues out = delta_after(key);
            for (int slot = 0; slot < count_; ++slot) {
                handles.slope[slot] = monotone_slope(in[slot], frames_after(key - 1), out[slot], frames_after(key));
            }
        }
        return handles;
    }

    [[nodiscard]] JointValues delta_at(std::size_t key, double fraction) const {
        JointValues delta = delta_after(key);
        const Handles from = tangent(key);
        Handles to = tangent(key + 1);
        if (is_spherical_) {
            set_angles(to.slope, vector_rate(angles(delta), angles(to.slope)));
        }
        const double frames = frames_after(key);
        const double u = parameter_at(from.after, to.before, fraction);
        for (int slot = 0; slot < count_; ++slot) {
            delta[slot] = bezier(0, from.slope[slot] * from.after * frames,
                                 delta[slot] - to.slope[slot] * to.before * frames, delta[slot], u);
        }
        return delta;
    }

    [[nodiscard]] JointValues plain_values(std::size_t key, double fraction) const {
        JointValues values = at(key);
        const JointValues delta = fraction == 0 ? JointValues{} : delta_at(key, fraction);
        for (int slot = 0; fraction != 0 && slot < count_; ++slot) {
            const Range& range = joint_.limits[slot];
            const double value = values[slot] + delta[slot];
            const bool wraps = joint_.kind == JointKind::ball && range.width() >= full_turn;
            values[slot] = wraps ? nearest_angle(range, value, value) : range.clamp(value);
        }
        return values;
    }

    std::span<const Keyframe> keys_;
    const Joint& joint_;
    int index_;
    int count_;
    int first_angle_;
    bool is_spherical_;
};

} // namespace

std::optional<std::size_t> Keyframes::find(int frame) const {
    const auto locate = std::ranges::lower_bound(keys, frame, {}, &Keyframe::frame);
    return locate != keys.end() && locate->frame == frame ? std::optional<std::size_t>(locate - keys.begin())
                                                          : std::nullopt;
}

void Keyframes::put(Keyframe key) {
    const auto locate = std::ranges::lower_bound(keys, key.frame, {}, &Keyframe::frame);
    if (locate != keys.end() && locate->frame == key.frame) {
        *locate = std::move(key);
    } else {
        keys.insert(locate, std::move(key));
    }
}

Transform local_at(const Keyframes& keyed, const Skeleton& skeleton, int joint, double frame) {
    if (skeleton[joint].mimic) {
        return local_transform(skeleton[joint], values_at(keyed, skeleton, joint, frame));
    }
    return JointCurve(keyed, skeleton, joint).local(frame);
}

JointValues values_at(const Keyframes& keyed, const Skeleton& skeleton, int joint, double frame) {
    if (const std::optional<Mimic>& mimic = skeleton[joint].mimic) {
        return {mimic->follow(JointCurve(keyed, skeleton, mimic->source).values(frame)[0])};
    }
    return JointCurve(keyed, skeleton, joint).values(frame);
}

Handles handles_at(const Keyframes& keyed, const Skeleton& skeleton, int joint, std::size_t key) {
    return JointCurve(keyed, skeleton, joint).handles(key);
}

std::vector<JointValues> rest_values(const Skeleton& skeleton) {
    std::vector<JointValues> values(skeleton.joints().size());
    std::ranges::transform(skeleton.joints(), values.begin(), &Joint::rest);
    return values;
}

std::shared_ptr<const KeyPose> key_pose(const Skeleton& skeleton, std::span<const Transform> pose,
                                        const KeyPose* near) {
    auto key = std::make_shared<KeyPose>();
    key->values.reserve(pose.size());
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        key->values.push_back(
            values_of(skeleton[joint], pose[joint], near != nullptr ? near->values[joint] : skeleton[joint].rest));
    }
    return key;
}

} // namespace marionette

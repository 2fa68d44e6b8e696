#include "ik/skeleton/limits.hpp"

#include <marionette/animation.hpp>

#include <cmath>

namespace marionette {
using namespace ik;
namespace {

double bezier(double p0, double p1, double p2, double p3, double u) {
    const double rest = 1 - u;
    return rest * rest * (rest * p0 + 3 * u * p1) + u * u * (3 * rest * p2 + u * p3);
}

/// The curve's parameter when `share` of the time has passed. Newton's steps, kept within a bracket.
double parameter_at(double leaving, double arriving, double share) {
    if (leaving == Handles::even_reach && arriving == Handles::even_reach) {
        return share;
    }
    Range bracket{0, 1};
    double u = share;
    for (int step = 0; step < 60; ++step) {
        const double miss = bezier(0, leaving, 1 - arriving, 1, u) - share;
        if (std::abs(miss) < 1e-14) {
            break;
        }
        (miss < 0 ? bracket.min : bracket.max) = u;
        const double rest = 1 - u;
        u -= miss / (3 * (rest * rest * leaving + 2 * rest * u * (1 - arriving - leaving) + u * u * arriving));
        u = bracket.contains(u) ? u : (bracket.min + bracket.max) / 2;
    }
    return u;
}

/// The slope between the neighbours, held to where neither span overshoots (Fritsch and Carlson's bound of 3).
double monotone_slope(double rise_in, double frames_in, double rise_out, double frames_out) {
    if (rise_in * rise_out <= 0) {
        return 0;
    }
    const double most = 3 * std::min(std::abs(rise_in) / frames_in, std::abs(rise_out) / frames_out);
    return std::clamp((rise_in + rise_out) / (frames_in + frames_out), -most, most);
}

/// Of the short way round.
Vec3 rotation_vector(const Quat& turn) {
    const Vec3 direction = Vec3{turn.x, turn.y, turn.z} * std::copysign(1.0, turn.w);
    const double sine = glm::length(direction);
    return sine > 0 ? direction * (2 * std::atan2(sine, std::abs(turn.w)) / sine) : Vec3{0};
}

Quat rotation_by(const Vec3& vector) {
    const double angle = glm::length(vector);
    return angle > 0 ? glm::angleAxis(angle, vector / angle) : Quat{1, 0, 0, 0};
}

/// How fast the rotation vector `at` changes for an angular velocity in the turned frame: the inverse right Jacobian.
Vec3 vector_rate(const Vec3& at, const Vec3& velocity) {
    const double half = glm::length(at) / 2;
    const double curl = half < 1e-4 ? 1.0 / 12 : (1 - half / std::tan(half)) / (4 * half * half);
    const Vec3 side = glm::cross(at, velocity);
    return velocity + side / 2.0 + curl * glm::cross(at, side);
}

/// Takes the rates of `euler_rotation`'s angles to the angular velocity in the turned frame.
glm::dmat3 velocity_from_rates(const Vec3& angles) {
    const glm::dvec2 sine = glm::sin(glm::dvec2(angles));
    const glm::dvec2 cosine = glm::cos(glm::dvec2(angles));
    return {Vec3{1, 0, 0}, Vec3{0, cosine.x, -sine.x}, Vec3{-sine.y, sine.x * cosine.y, cosine.x * cosine.y}};
}

/// One joint through the keys. Its "rises" are changes of value, but a rotation vector for a ball that has no ranges.
class JointCurve {
public:
    JointCurve(const Keyframes& keyed, const Skeleton& skeleton, int joint)
        : keys_(keyed.keys), joint_(skeleton[joint]), index_(joint), count_(value_count(joint_.kind)),
          first_angle_(joint_.kind == JointKind::free ? 3 : 0),
          is_spherical_(turns_freely(joint_) || (joint_.kind == JointKind::ball && joint_.cone)) {}

    [[nodiscard]] Transform local(double frame) const {
        const auto [key, share] = place(frame);
        if (share == 0 || !is_spherical_) {
            return local_transform(joint_, plain_values(key, share));
        }
        const JointValues rise = rise_at(key, share);
        JointValues values = at(key);
        for (int slot = 0; slot < first_angle_; ++slot) {
            values[slot] += rise[slot];
        }
        Transform local = local_transform(joint_, values);
        local.orientation *= rotation_by(angles(rise));
        return clamp_to_limits(joint_, local);
    }

    [[nodiscard]] JointValues values(double frame) const {
        const auto [key, share] = place(frame);
        if (share == 0 || !is_spherical_) {
            return plain_values(key, share);
        }
        return values_of(joint_, local(frame), at(share < 0.5 ? key : key + 1));
    }

    [[nodiscard]] Handles handles(std::size_t key) const {
        if (const Handles* own = given(key)) {
            return *own;
        }
        Handles handles = tangent(key);
        if (is_spherical_) {
            constexpr double gimbal_lock = 1e-3; // There, no rates of the three angles give every velocity.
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

    [[nodiscard]] const Handles* given(std::size_t key) const {
        const auto found = keys_[key].pose->handles.find(index_);
        return found == keys_[key].pose->handles.end() ? nullptr : &found->second;
    }

    /// The last key, and the share of the time to the next that has passed.
    [[nodiscard]] std::pair<std::size_t, double> place(double frame) const {
        constexpr double rounding_frames = 1e-9; // A key's time in seconds may not give its frame back exactly.
        const auto next = std::upper_bound(keys_.begin(), keys_.end(), frame + rounding_frames,
                                           [](double wanted, const Keyframe& key) { return wanted < key.frame; });
        const auto key = static_cast<std::size_t>(std::max<std::ptrdiff_t>(next - keys_.begin() - 1, 0));
        const double past = frame - keys_[key].frame;
        return {key, next == keys_.end() || past < rounding_frames || count_ == 0 ? 0 : past / frames_after(key)};
    }

    [[nodiscard]] JointValues rise_after(std::size_t key) const {
        JointValues rise{};
        for (int slot = 0; slot < count_; ++slot) {
            rise[slot] = at(key + 1)[slot] - at(key)[slot];
            if (joint_.kind == JointKind::ball && joint_.limits[slot].width() >= full_turn) {
                rise[slot] = std::remainder(rise[slot], full_turn);
            }
        }
        if (is_spherical_ && angles(rise) != Vec3{0}) {
            const Quat turn = glm::conjugate(euler_rotation(angles(at(key)))) * euler_rotation(angles(at(key + 1)));
            set_angles(rise, rotation_vector(turn));
        }
        return rise;
    }

    /// As `handles`, but in rises.
    [[nodiscard]] Handles tangent(std::size_t key) const {
        Handles handles;
        if (const Handles* own = given(key)) {
            handles = *own;
            if (is_spherical_) {
                set_angles(handles.slope, velocity_from_rates(angles(at(key))) * angles(own->slope));
            }
        } else if (key > 0 && key + 1 < keys_.size()) {
            const JointValues in = rise_after(key - 1);
            const JointValues out = rise_after(key);
            for (int slot = 0; slot < count_; ++slot) {
                handles.slope[slot] = monotone_slope(in[slot], frames_after(key - 1), out[slot], frames_after(key));
            }
        }
        return handles;
    }

    [[nodiscard]] JointValues rise_at(std::size_t key, double share) const {
        JointValues rise = rise_after(key);
        const Handles from = tangent(key);
        Handles to = tangent(key + 1);
        if (is_spherical_) {
            set_angles(to.slope, vector_rate(angles(rise), angles(to.slope)));
        }
        const double frames = frames_after(key);
        const double u = parameter_at(from.after, to.before, share);
        for (int slot = 0; slot < count_; ++slot) {
            rise[slot] = bezier(0, from.slope[slot] * from.after * frames,
                                rise[slot] - to.slope[slot] * to.before * frames, rise[slot], u);
        }
        return rise;
    }

    [[nodiscard]] JointValues plain_values(std::size_t key, double share) const {
        JointValues values = at(key);
        const JointValues rise = share == 0 ? JointValues{} : rise_at(key, share);
        for (int slot = 0; share != 0 && slot < count_; ++slot) {
            const Range& range = joint_.limits[slot];
            const double value = values[slot] + rise[slot];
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

bool is_before(const Keyframe& key, int frame) {
    return key.frame < frame;
}

} // namespace

std::optional<std::size_t> Keyframes::find(int frame) const {
    const auto place = std::lower_bound(keys.begin(), keys.end(), frame, is_before);
    return place != keys.end() && place->frame == frame ? std::optional<std::size_t>(place - keys.begin())
                                                        : std::nullopt;
}

void Keyframes::put(Keyframe key) {
    const auto place = std::lower_bound(keys.begin(), keys.end(), key.frame, is_before);
    if (place != keys.end() && place->frame == key.frame) {
        *place = std::move(key);
    } else {
        keys.insert(place, std::move(key));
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
    std::transform(skeleton.joints().begin(), skeleton.joints().end(), values.begin(),
                   [](const Joint& joint) { return joint.rest; });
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

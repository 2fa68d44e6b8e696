// The inputs and outputs must match those of scripts/body_model/stance_examples.py and stance_fitting.py.
#include "ik/body/stance_network.hpp"

#include "ik/body/sides.hpp"
#include "ik/skeleton/rotation.hpp"

namespace marionette::ik {
namespace {

#include "ik/body/stance_weights.inc"

constexpr std::size_t input_count = 113;
constexpr Vec3 x_axis{1, 0, 0};
constexpr Vec3 y_axis{0, 1, 0};
constexpr Vec3 z_axis{0, 0, 1};
constexpr Vec3 flip{-1, 1, 1}; // Mirrors a vector. A frame's X axis is also negated, to keep the frame right-handed.

/// To the head's right, by its twist about the vertical. It shrinks as the head nears upside down, where it has none.
Vec3 right_of(const Quat& head) {
    return 2.0 * Vec3{head.w * head.w - head.y * head.y, 0, -2 * head.w * head.y};
}

Quat heading_toward(const Vec3& right) {
    return glm::angleAxis(std::atan2(-right.z, right.x), y_axis);
}

void smooth(Vec3& average, const Vec3& value, double seconds) {
    average = glm::mix(value, average, std::exp(-tick_s / seconds));
}

template <std::size_t First, std::size_t Second>
Twins<First + Second> joined(const Twins<First>& first, const Twins<Second>& second) {
    Twins<First + Second> both;
    for (std::size_t twin = 0; twin < both.size(); ++twin) {
        std::ranges::copy(second[twin], std::ranges::copy(first[twin], both[twin].begin()).out);
    }
    return both;
}

/// The mean of what is said of one part of the body, and of its mirror image.
class Answer {
public:
    Answer(const Twins<48>& outputs, std::size_t at, std::size_t mirrored_at)
        : own_(&outputs[0][at]), mirrored_(&outputs[1][mirrored_at]) {}

    [[nodiscard]] double number(std::size_t at, double mirror = 1) const {
        return (own_[at] + mirror * mirrored_[at]) / 2;
    }

    [[nodiscard]] Vec3 vector(std::size_t at, const Vec3& mirror = flip) const {
        return {number(at, mirror.x), number(at + 1, mirror.y), number(at + 2, mirror.z)};
    }

    [[nodiscard]] Vec3 right(std::size_t at) const { return x_axis + 0.25 * vector(at, -flip); }

    [[nodiscard]] Quat rotation(std::size_t at) const {
        return frame_from_y_and_x(y_axis + 0.25 * vector(at + 3), right(at));
    }

private:
    const float* own_;
    const float* mirrored_;
};

StanceGuess guess_from(const Twins<48>& outputs, const Rigid& world_from_heading, double size) {
    constexpr std::size_t for_trunk = 9;
    constexpr std::size_t for_leg = 14;
    const Quat& heading = world_from_heading.orientation;
    const Answer hips(outputs, 0, 0);
    StanceGuess guess{{heading * (size * (0.05 * hips.vector(0) - 0.38 * y_axis)), heading * hips.rotation(3)},
                      heading * Answer(outputs, for_trunk, for_trunk).rotation(3)};
    for (std::size_t side = 0; side < guess.legs.size(); ++side) {
        const Answer leg(outputs, 2 * for_trunk + side * for_leg, 2 * for_trunk + (1 - side) * for_leg);
        const Rigid ankle{0.1 * size * Vec3{leg.number(0, -1), 0, leg.number(1)}, leg.rotation(3)};
        guess.legs[side] = {world_from_heading * ankle, 0.03 * size * leg.number(2), heading * leg.right(9),
                            size * (0.04 + 0.03 * leg.number(12)), 2 * leg.number(13)};
    }
    return guess;
}

} // namespace

/// Writes the inputs, in the heading's frame, together with those of their mirror image.
class StanceNetwork::Inputs {
public:
    explicit Inputs(const Quat& heading) : into_heading_(glm::mat3_cast(glm::conjugate(heading))) {}

    [[nodiscard]] Vec3 local(const Vec3& vector) const { return into_heading_ * vector; }
    [[nodiscard]] const Twins<input_count>& values() const { return values_; }

    void number(double value, double mirror = 1) {
        const double limited = std::clamp(value, -6.0, 6.0);
        values_[0][next_] = static_cast<float>(limited);
        values_[1][next_ + to_other_side_] = static_cast<float>(mirror * limited);
        ++next_;
    }

    void local_vector(const Vec3& value, const Vec3& mirror = flip) {
        for (int axis = 0; axis < 3; ++axis) {
            number(value[axis], mirror[axis]);
        }
    }

    void vector(const Vec3& value) { local_vector(local(value)); }
    void right(const Vec3& value) { local_vector(local(value), -flip); }

    /// `add` adds `count` inputs for a side. In the mirror image, the two sides change places.
    template <typename Add>
    void for_each_side(std::ptrdiff_t count, const Add& add) {
        for (std::size_t side = 0; side < 2; ++side) {
            to_other_side_ = side == 0 ? count : -count;
            add(side);
        }
        to_other_side_ = 0;
    }

private:
    glm::dmat3 into_heading_;
    Twins<input_count> values_{};
    std::ptrdiff_t next_ = 0;
    std::ptrdiff_t to_other_side_ = 0;
};

StanceNetwork::StanceNetwork(const Proportions& body, bool is_seated, const Observation& first)
    : size_(body.eye_height), leg_share_(body.leg() / body.eye_height), is_seated_(is_seated), last_(first),
      right_(right_of(first.head.orientation)), recent_neck_(first.head.position), earlier_neck_(recent_neck_) {}

StanceGuess StanceNetwork::tick(const Observation& now) {
    Vec3 right = right_;
    smooth(right, right_of(now.head.orientation), 0.25);
    const Quat heading = heading_toward(right);
    Inputs inputs(heading);
    add_body(now, inputs);
    add_trackers(now, inputs);
    right_ = right;
    last_ = now;

    const auto encoded = encoder(inputs.values(), Activation::smooth_relu);
    const auto from_input = gates_from_input(encoded);
    const auto from_memory = gates_from_memory(memory_);
    for (std::size_t twin = 0; twin < memory_.size(); ++twin) {
        network_kernels().update_memory(from_input[twin].data(), from_memory[twin].data(), memory_[twin].data(),
                                        memory_[twin].size());
    }
    const auto decoded = decoder(joined(memory_, encoded), Activation::smooth_relu);
    return guess_from(output_layer(joined(decoded, inputs.values())), {across(now.head.position, y_axis), heading},
                      size_);
}

void StanceNetwork::add_body(const Observation& now, Inputs& inputs) {
    const Vec3& neck = now.head.position;
    const Vec3 velocity = (neck - last_.head.position) / (tick_s * size_);
    const Vec3 acceleration = ticks_ < 2 ? Vec3(0) : (velocity - velocity_) / tick_s;
    ticks_ = std::min(ticks_ + 1, 2);
    velocity_ = velocity;
    smooth(recent_neck_, neck, 0.7);
    smooth(earlier_neck_, neck, 3);

    const double crouch = 0.93 - neck.y / size_;
    inputs.number(4 * crouch);
    inputs.number(20 * std::clamp(crouch, -0.05, 0.1));
    inputs.number(20 * std::clamp(leg_share_ - 0.51, -0.06, 0.06));
    inputs.number(is_seated_ ? glm::smoothstep(0.08, 0.15, crouch) : 0); // They may stand up all the same.
    inputs.local_vector(inputs.local(velocity) * Vec3{3, 6, 2});
    for (const Vec3& unbounded :
         {0.5 * acceleration, 6 / size_ * (recent_neck_ - neck), 5 / size_ * (earlier_neck_ - neck)}) {
        inputs.local_vector(glm::tanh(inputs.local(unbounded)));
    }
    for (const Vec3& axis : {y_axis, z_axis}) {
        inputs.vector(1.5 * (now.head.orientation * axis));
    }
    for (const Vec3& axis : {y_axis, z_axis}) {
        inputs.vector(0.4 / tick_s * (now.head.orientation * axis - last_.head.orientation * axis));
    }
    inputs.number(15 * inputs.local(heading_toward(right_) * x_axis).z, -1); // The sine of the heading's last turn.

    const auto wrist = [](const Observation& seen, std::size_t side) {
        return seen.wrists[side].position - seen.head.position;
    };
    inputs.for_each_side(3, [&](std::size_t side) { inputs.vector(4 / size_ * wrist(now, side) + y_axis); });
    inputs.for_each_side(
        3, [&](std::size_t side) { inputs.vector(1.5 / (tick_s * size_) * (wrist(now, side) - wrist(last_, side))); });
    inputs.for_each_side(3, [&](std::size_t side) { inputs.vector(0.5 * (now.wrists[side].orientation * y_axis)); });
}

void StanceNetwork::add_trackers(const Observation& now, Inputs& inputs) const {
    const Vec3& neck = now.head.position;
    const auto add_place = [&](const TrackedPart& part, double scale, double rise) {
        inputs.number(part.presence);
        inputs.vector(part.presence * (scale / size_ * (part.pose.position - neck) + rise * y_axis));
    };
    const auto add_turn = [&](const TrackedPart& part, double scale) {
        inputs.right(scale * part.presence * (part.pose.orientation * x_axis));
        inputs.vector(scale * part.presence * (part.pose.orientation * y_axis));
    };
    // A tracker that has just come has no velocity yet.
    const auto before = [&](TrackerRole role) {
        return (last_.parts[role].presence > 0 ? last_ : now).parts[role].pose;
    };

    const TrackedPart& waist = now.parts[TrackerRole::waist];
    const Rigid last_waist = before(TrackerRole::waist);
    add_place(waist, 8, 3);
    add_turn(waist, 2);
    inputs.vector(4 * waist.presence * ((waist.pose.position - last_waist.position) / (tick_s * size_) - velocity_));
    inputs.right(waist.presence / tick_s * (waist.pose.orientation * x_axis - last_waist.orientation * x_axis));

    add_place(now.parts[TrackerRole::chest], 10, 0);
    add_turn(now.parts[TrackerRole::chest], 1);

    inputs.for_each_side(13, [&](std::size_t side) {
        const TrackerRole role = on_side(side, TrackerRole::left_foot);
        const TrackedPart& foot = now.parts[role];
        add_place(foot, 4, 3.4);
        add_turn(foot, 1);
        inputs.vector(foot.presence / (tick_s * size_) * (foot.pose.position - before(role).position));
    });
    inputs.for_each_side(7, [&](std::size_t side) {
        const TrackedPart& knee = now.parts[on_side(side, TrackerRole::left_knee)];
        add_place(knee, 4, 2.4);
        inputs.vector(knee.presence * (knee.pose.orientation * y_axis));
    });
}

} // namespace marionette::ik

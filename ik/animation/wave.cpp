#include <marionette/wave.hpp>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace marionette {
namespace {

// A cubic with the right slopes misses a sine by h^4 / 384 of its amplitude, for keys h radians apart: 0.1% for 8 keys.
constexpr int keys_in_cycle = 8;
constexpr int fewest_frames = 4;
constexpr double tolerance = 0.005; // Of the amplitude.
constexpr double rounding = 1e-12;

/// Which of the joint's values the wave moves.
int slot_of(const Wave& wave, const Joint& joint) {
    return joint.kind == JointKind::free ? 3 + wave.axis : joint.kind == JointKind::ball ? wave.axis : 0;
}

double amplitude_of(const Wave& wave, const Joint& joint) {
    return joint.kind == JointKind::slider ? wave.slider_amplitude : wave.amplitude;
}

double phase_of(const Wave& wave, const WaveJoint& waving, double cycles) {
    return full_turn * cycles - wave.lag * waving.steps;
}

/// Before its limits are applied.
JointValues waved(const Wave& wave, const Joint& joint, double phase, JointValues centre) {
    centre[slot_of(wave, joint)] += amplitude_of(wave, joint) * std::sin(phase);
    return centre;
}

/// Keys one cycle of a wave, over a whole number of frames.
class CycleBaker {
public:
    CycleBaker(const Wave& wave, const Skeleton& skeleton, std::span<const JointValues> centre, int frames)
        : wave_(wave), skeleton_(skeleton), centre_(centre), frames_(frames) {
        std::erase_if(wave_.joints, [&](const WaveJoint& waving) { return !can_wave(skeleton[waving.joint]); });
    }

    [[nodiscard]] std::vector<Keyframe> keys() const {
        Keyframes keyed;
        for (int key = 0; key < keys_in_cycle; ++key) {
            keyed.put(key_at((key * frames_ + keys_in_cycle / 2) / keys_in_cycle));
        }
        keyed.put({frames_, keyed.keys.front().pose});
        // A limit puts corners in the sine. Each new key goes where the curves are furthest from it.
        for (std::size_t key = 0; key + 1 < keyed.keys.size();) {
            if (const std::optional<int> frame = worst_frame_after(keyed, key)) {
                keyed.put(key_at(*frame));
            } else {
                ++key;
            }
        }
        return keyed.keys;
    }

private:
    [[nodiscard]] double phase_at(const WaveJoint& waving, int frame) const {
        return phase_of(wave_, waving, 1.0 * frame / frames_);
    }

    [[nodiscard]] Keyframe key_at(int frame) const {
        KeyPose pose{{centre_.begin(), centre_.end()}};
        apply_wave(wave_, skeleton_, wave_.period * frame / frames_, pose.values);
        for (const WaveJoint& waving : wave_.joints) {
            const Joint& joint = skeleton_[waving.joint];
            const double phase = phase_at(waving, frame);
            const JointValues unlimited = waved(wave_, joint, phase, centre_[waving.joint]);
            // Automatic handles are flat at a clip's ends, which would make the loop hesitate there.
            Handles& handles = pose.handles[waving.joint];
            if (clamp_to_limits(joint, unlimited) == unlimited) {
                handles.slope[slot_of(wave_, joint)] =
                    amplitude_of(wave_, joint) * std::cos(phase) * full_turn / frames_;
            }
        }
        return {frame, std::make_shared<const KeyPose>(std::move(pose))};
    }

    /// How far the keys leave a joint from the wave, as a share of its amplitude.
    [[nodiscard]] double error_at(const Keyframes& keyed, const WaveJoint& waving, int frame) const {
        const Joint& joint = skeleton_[waving.joint];
        const JointValues values = waved(wave_, joint, phase_at(waving, frame), centre_[waving.joint]);
        const Transform wanted = local_transform(joint, clamp_to_limits(joint, values));
        const Transform played = local_at(keyed, skeleton_, waving.joint, frame);
        const double error =
            glm::distance(wanted.position, played.position) + angle_between(wanted.orientation, played.orientation);
        return error > rounding ? error / std::abs(amplitude_of(wave_, joint)) : 0;
    }

    /// Of the frames up to the next key, if any is out of tolerance.
    [[nodiscard]] std::optional<int> worst_frame_after(const Keyframes& keyed, std::size_t key) const {
        std::optional<int> worst;
        double largest = tolerance;
        for (int frame = keyed.keys[key].frame + 1; frame < keyed.keys[key + 1].frame; ++frame) {
            for (const WaveJoint& waving : wave_.joints) {
                if (const double error = error_at(keyed, waving, frame); error > largest) {
                    worst = frame;
                    largest = error;
                }
            }
        }
        return worst;
    }

    Wave wave_;
    const Skeleton& skeleton_;
    std::span<const JointValues> centre_;
    int frames_;
};

} // namespace

bool can_wave(const Joint& joint) {
    return joint.kind != JointKind::fixed && !joint.mimic;
}

std::vector<int> chain_from(const Skeleton& skeleton, int joint) {
    std::vector<int> chain{joint};
    for (int index = joint + 1; index < skeleton.size(); ++index) {
        if (std::ranges::binary_search(chain, skeleton[index].parent)) {
            chain.push_back(index);
        }
    }
    return chain;
}

std::vector<WaveJoint> wave_joints(const Skeleton& skeleton, std::span<const int> chosen) {
    std::vector<bool> waves(skeleton.joints().size());
    for (const int joint : chosen) {
        waves[joint] = can_wave(skeleton[joint]);
    }
    std::vector<WaveJoint> joints;
    std::vector<double> steps(waves.size());
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        if (const int parent = skeleton[joint].parent; parent != no_joint) {
            steps[joint] = steps[parent] + (waves[parent] ? 1 : 0);
        }
        if (waves[joint]) {
            joints.push_back({joint, steps[joint]});
        }
    }
    return joints;
}

void apply_wave(const Wave& wave, const Skeleton& skeleton, double seconds, std::span<JointValues> values) {
    for (const WaveJoint& waving : wave.joints) {
        if (const Joint& joint = skeleton[waving.joint]; can_wave(joint)) {
            const double phase = phase_of(wave, waving, seconds / wave.period);
            values[waving.joint] = clamp_to_limits(joint, waved(wave, joint, phase, values[waving.joint]));
        }
    }
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        if (const std::optional<Mimic>& mimic = skeleton[joint].mimic) {
            values[joint] = {mimic->follow(values[mimic->source][0])};
        }
    }
}

int frames_in_cycle(const Wave& wave, double rate) {
    constexpr double too_many = Keyframes::last_frame + 1;
    return static_cast<int>(std::fmin(std::fmax(std::round(wave.period * rate), fewest_frames), too_many));
}

Keyframes bake_wave(const Wave& wave, const Skeleton& skeleton, std::span<const JointValues> centre, double rate,
                    int cycles) {
    if (!(wave.period > 0) || !Keyframes::rates.contains(rate)) {
        throw std::invalid_argument("a wave needs a period above zero, and from 1 to 240 frames a second");
    }
    const int frames = frames_in_cycle(wave, rate);
    if (cycles < 1 || cycles > Keyframes::last_frame / frames) {
        throw std::invalid_argument("a wave needs at least one cycle, and must end by frame 1,000,000");
    }
    const std::vector<Keyframe> cycle = CycleBaker(wave, skeleton, centre, frames).keys();
    Keyframes keyed{.rate = rate};
    for (int done = 0; done < cycles; ++done) {
        for (const Keyframe& key : cycle) {
            keyed.put({done * frames + key.frame, key.pose});
        }
    }
    return keyed;
}

} // namespace marionette

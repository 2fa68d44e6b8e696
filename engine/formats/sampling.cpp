// When a writer samples a clip whose curves its format cannot hold.
#include "engine/formats/export.hpp"

#include "ik/skin/triangle_tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace marionette::formats {
namespace {

void check_frame_count(double count, const Skeleton& skeleton) {
    constexpr double most_joint_frames = 1e8;
    if (!(count * std::max(skeleton.size(), 1) <= most_joint_frames)) {
        throw Failure(fmt::format("a clip would take {:g} frames of {} joints; the limit is {:g} in all", count,
                                  skeleton.size(), most_joint_frames));
    }
}

/// Whether the keys are samples, as of motion capture. The curves between those hold only noise and cuts, which no rate
/// would follow. A few close keys are a quick move made by hand, whose curve does matter.
bool is_densely_keyed(const Keyframes& keyed) {
    constexpr double short_gap_s = 0.101;
    std::size_t single_frames = 0;
    std::size_t short_gaps = 0;
    for (std::size_t key = 1; key < keyed.keys.size(); ++key) {
        const int gap = keyed.keys[key].frame - keyed.keys[key - 1].frame;
        single_frames += gap == 1 ? 1 : 0;
        short_gaps += gap == 1 || gap <= short_gap_s * keyed.rate ? 1 : 0;
    }
    return 2 * short_gaps >= keyed.keys.size() && (single_frames >= 8 || short_gaps >= 30);
}

/// Compares a clip's curves with straight lines between samples of them.
class ChordTest {
public:
    ChordTest(const Clip& clip, const Skeleton& skeleton)
        : clip_(clip), skeleton_(skeleton), from_(rest_pose(skeleton)), to_(from_), curved_(from_), straight_(from_) {
        constexpr double tolerance_share = 4e-4;
        forward_kinematics(skeleton, straight_, straight_);
        std::vector<Vec3> places(straight_.size());
        std::ranges::transform(straight_, places.begin(), &Transform::position);
        const Box bounds = ik::bounds_of(places);
        tolerance_ = tolerance_share * std::max(glm::distance(bounds.min, bounds.max), 1e-9);
    }

    /// Whether `steps` lines follow the curves from this frame to the next.
    bool passes(int frame, int steps) {
        const auto sample_at = [&](double step, Pose& pose) {
            sample(clip_, skeleton_, (frame + step / steps) / clip_.keyed.rate, pose);
        };
        sample_at(0, to_);
        for (int step = 0; step < steps; ++step) {
            std::swap(from_, to_);
            sample_at(step + 1, to_);
            // Test at the quarter points, as an ease-in-out curve crosses the straight line at the midpoint.
            for (const double share : {0.25, 0.75}) {
                sample_at(step + share, curved_);
                if (!is_near_line(share)) {
                    return false;
                }
            }
        }
        return true;
    }

private:
    bool is_near_line(double share) {
        constexpr double tolerance_rad = 2e-3; // Bounds the error of what is attached to a leaf joint, such as a mesh.
        for (std::size_t joint = 0; joint < straight_.size(); ++joint) {
            const Rigid between = blend(from_[joint].rigid(), to_[joint].rigid(), share);
            straight_[joint] = {between.position, between.orientation, from_[joint].scale};
        }
        forward_kinematics(skeleton_, straight_, straight_);
        forward_kinematics(skeleton_, curved_, curved_);
        return std::ranges::equal(straight_, curved_, [&](const Transform& a, const Transform& b) {
            return glm::distance(a.position, b.position) <= tolerance_ &&
                   angle_between(a.orientation, b.orientation) <= tolerance_rad;
        });
    }

    const Clip& clip_;
    const Skeleton& skeleton_;
    Pose from_;
    Pose to_;
    Pose curved_;
    Pose straight_;
    double tolerance_ = 0;
};

} // namespace

double sampling_rate(const Clip& clip, const Skeleton& skeleton, Export& out) {
    constexpr double slowest_dense_rate = 10; // Below this, the eye sees the corners between straight lines.
    constexpr int most_in_a_frame = 128;
    constexpr double most_joint_samples = 2e6; // About 60 MB of BVH.
    const Keyframes& keyed = clip.keyed;
    if (is_densely_keyed(keyed)) {
        return keyed.rate * std::ceil(slowest_dense_rate / keyed.rate);
    }
    const int frames = keyed.keys.empty() ? 0 : keyed.keys.back().frame;
    check_frame_count(frames + 1, skeleton);
    ChordTest test(clip, skeleton);
    int steps = 1;
    for (int frame = 0; frame < frames; ++frame) {
        for (; !test.passes(frame, steps); steps *= 2) {
            if (steps == most_in_a_frame || 2.0 * steps * frames * skeleton.size() > most_joint_samples) {
                out.losses.push_back(fmt::format("{} is sampled at {:g} frames a second, which cuts the corners of its "
                                                 "quickest moves",
                                                 clip.name, keyed.rate * steps));
                return keyed.rate * steps;
            }
        }
    }
    return keyed.rate * steps;
}

std::vector<double> frame_times(double start, double interval, double count, const Skeleton& skeleton) {
    check_frame_count(count, skeleton);
    std::vector<double> times(static_cast<std::size_t>(std::max(count, 1.0)));
    for (std::size_t index = 0; index < times.size(); ++index) {
        times[index] = start + static_cast<double>(index) * interval;
    }
    return times;
}

} // namespace marionette::formats

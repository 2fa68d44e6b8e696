#include "engine/formats/export.hpp"

#include "engine/formats/io/read_back.hpp"
#include "engine/formats/readers.hpp"
#include "ik/model/posed.hpp"
#include "ik/model/tree_walk.hpp"
#include "ik/skeleton/limits.hpp"

#include <fmt/format.h>

#include <cmath>

namespace marionette::formats {
namespace {

constexpr double rounding_share = 1e-6;

/// The clip's frame interval, divided by a whole number if its curves need denser samples.
double frame_interval(const Clip& clip) {
    constexpr double shortest = 1.0 / 240;
    if (clip.frames.rows() > 0) {
        return clip.frames.interval;
    }
    double gap = 1;
    bool is_linear = clip.curves.empty();
    for (const Track& track : clip.tracks) {
        // Exporters write two step keys for a joint that does not move.
        is_linear =
            is_linear && (track.interpolation == Interpolation::linear || track.values.size() <= 2 * track.width());
        for (std::size_t key = 1; key < track.times.size(); ++key) {
            gap = std::min(gap, std::max(track.times[key] - track.times[key - 1], shortest));
        }
    }
    const double rate = std::round(1 / gap);
    return 1 / (rate * std::ceil((is_linear ? 24 : 120) / rate));
}

/// BVH's joints all have the file's axes at rest, and no scale, so local poses are recomputed from world poses.
class BvhWriter {
public:
    BvhWriter(const Skeleton& skeleton, const Clip& clip, double interval)
        : skeleton_(skeleton), clip_(clip), rest_(rest_pose(skeleton)), rest_world_(ik::world_pose(skeleton, rest_)),
          offsets_(realigned(rest_)), is_tip_(ik::find_tips(skeleton)), shifts_(rest_.size()), interval_(interval) {
        constexpr double rounding_frames = 1e-3;
        const double start = std::min(clip.start, 0.0);
        times_ =
            frame_times(start, interval_, std::ceil((clip.end - start) / interval_ - rounding_frames) + 1, skeleton);
        double size = 0;
        for (const Rigid& offset : offsets_) {
            size = std::max(size, glm::length(offset.position));
        }
        for (const double time : times_) {
            const std::vector<Rigid> frame = frame_at(time);
            for (int index = 0; index < skeleton.size(); ++index) {
                if (skeleton[index].parent == no_joint ||
                    glm::distance(frame[index].position, offsets_[index].position) > rounding_share * size) {
                    shifts_[index] = true;
                    is_tip_[index] = false;
                }
            }
        }
    }

    void write(Export& out) {
        write_hierarchy(out);
        out.bytes += fmt::format("MOTION\nFrames: {}\nFrame Time: {}\n", times_.size(), interval_);
        std::vector<Vec3> angles(rest_.size(), Vec3{0});
        for (const double time : times_) {
            const std::vector<Rigid> frame = frame_at(time);
            for (const int index : order_) {
                if (shifts_[index]) {
                    const glm::vec3 at = frame[index].position;
                    check_position(frame[index].position);
                    out.bytes += fmt::format("{} {} {} ", at.x, at.y, at.z);
                }
                angles[index] = ik::nearest_euler_angles({}, frame[index].orientation, angles[index]);
                const Vec3 degrees = glm::degrees(angles[index]);
                out.bytes += fmt::format("{:.5f} {:.5f} {:.5f} ", degrees.z, degrees.y, degrees.x);
            }
            out.bytes.back() = '\n';
            check_written_size(out.bytes.size(), max_bvh_size);
        }
        check_written_text(out.bytes, max_bvh_size);
        note_losses(out);
    }

private:
    static void check_position(const Vec3& position) {
        if (!(glm::length(position) <= std::numeric_limits<float>::max())) {
            refuse_unreadable("a joint's position is not a finite number, or is too far away for a float");
        }
    }

    [[nodiscard]] std::vector<Rigid> realigned(const Pose& pose) const {
        const std::vector<Transform> world = ik::world_pose(skeleton_, pose);
        const auto aligned = [&](int index) {
            return index == no_joint ? Rigid{}
                                     : Rigid{world[index].position,
                                             world[index].orientation * glm::conjugate(rest_world_[index].orientation)};
        };
        std::vector<Rigid> locals(pose.size());
        for (int index = 0; index < skeleton_.size(); ++index) {
            locals[index] = inverse(aligned(skeleton_[index].parent)) * aligned(index);
        }
        return locals;
    }

    std::vector<Rigid> frame_at(double time) {
        Pose pose = rest_;
        sample(clip_, skeleton_, time, pose);
        is_scaled_ = is_scaled_ || std::any_of(pose.begin(), pose.end(), [](const Transform& local) {
                         return glm::distance(local.scale, Vec3{1}) > 100 * rounding_share;
                     });
        return realigned(pose);
    }

    void write_hierarchy(Export& out) {
        if (skeleton_.joints().size() > max_joints) {
            refuse_unreadable(fmt::format("with their tips, there are more joints than the limit of {}", max_joints));
        }
        const std::vector<std::string> names = sanitised_names(skeleton_, {}, out);
        out.bytes = "HIERARCHY\n";
        for (const ik::WalkStep& step : ik::walk_tree(skeleton_)) {
            const std::string indent = step.indent();
            if (step.leaves) {
                out.bytes += fmt::format("{}}}\n", indent);
                continue;
            }
            const std::string title =
                is_tip_[step.joint] ? "End Site" : (step.depth == 0 ? "ROOT " : "JOINT ") + names[step.joint];
            const Vec3& offset = offsets_[step.joint].position;
            check_position(offset);
            out.bytes += fmt::format("{0}{1}\n{0}{{\n{0}  OFFSET {2:.12g} {3:.12g} {4:.12g}\n", indent, title, offset.x,
                                     offset.y, offset.z);
            if (!is_tip_[step.joint]) {
                out.bytes += fmt::format("{}  CHANNELS {} Zrotation Yrotation Xrotation\n", indent,
                                         shifts_[step.joint] ? "6 Xposition Yposition Zposition" : "3");
                order_.push_back(step.joint);
            }
        }
    }

    void note_losses(Export& out) const {
        std::vector<std::string> limited;
        std::vector<std::string> turned;
        for (const int index : order_) {
            const Joint& joint = skeleton_[index];
            if (!turns_freely(joint)) {
                limited.push_back(joint.name);
            }
            if (angle_between(rest_world_[index].orientation, Rigid{}.orientation) > rounding_share) {
                turned.push_back(joint.name);
            }
        }
        out.note_loss("BVH holds no limits or kinds of joint, so all turn freely", limited);
        out.note_loss("BVH joints have the file's axes at rest, so those turned there keep only their place", turned);
        if (is_scaled_) {
            out.losses.emplace_back("BVH holds no scale, so it is worked into the positions");
        }
        if (!clip_.tracks.empty() || !clip_.curves.empty()) {
            out.losses.push_back(fmt::format("{} is sampled at {:g} frames a second{}", clip_.name, 1 / interval_,
                                             clip_.start < 0 ? ", and delayed to start at 0" : ""));
        }
    }

    const Skeleton& skeleton_;
    const Clip& clip_;
    Pose rest_;
    std::vector<Transform> rest_world_;
    std::vector<Rigid> offsets_;
    std::vector<bool> is_tip_;
    std::vector<bool> shifts_; ///< Needs position channels.
    double interval_;
    std::vector<double> times_;
    std::vector<int> order_; ///< Of the joints with channels.
    bool is_scaled_ = false;
};

} // namespace

Export write_bvh(const Model& model) {
    Export out;
    const Clip still;
    const Clip& clip = model.clips.empty() ? still : model.clips[0];
    const double interval =
        clip.keyed.keys.empty() ? frame_interval(clip) : 1 / sampling_rate(clip, model.skeleton, out);
    BvhWriter(model.skeleton, clip, interval).write(out);
    if (model.clips.size() > 1) {
        out.losses.push_back(fmt::format("BVH holds one clip, so only {} of the {} is written; --clip picks another",
                                         model.clips[0].name, model.clips.size()));
    }
    out.note_lost_meshes(model);
    out.note_lost_conventions(model);
    out.note_lost_avatar(model);
    return out;
}

} // namespace marionette::formats

#include "engine/formats/export.hpp"

#include "engine/formats/io/words.hpp"
#include "ik/skin/triangle_tree.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace marionette::formats {

void Export::note_loss(std::string_view what, const std::vector<std::string>& joints) {
    const std::size_t shown = std::min<std::size_t>(joints.size(), 3);
    if (shown > 0) {
        losses.push_back(fmt::format("{} ({}{})", what, fmt::join(std::span(joints).first(shown), ", "),
                                     joints.size() > shown ? fmt::format(" and {} more", joints.size() - shown) : ""));
    }
}

void Export::note_lost_meshes(const Model& model) {
    if (!model.parts.empty()) {
        losses.push_back(
            fmt::format("the format holds no meshes{}; .glb does", model.skins.empty() ? "" : " or skin weights"));
    }
}

void Export::note_lost_clips(const Model& model) {
    if (!model.clips.empty()) {
        losses.emplace_back("the format holds no motion, so clips are left out; .glb and .bvh keep them");
    }
}

void Export::note_lost_conventions(const Model& model) {
    if (model.up != Vec3{0, 1, 0}) {
        losses.emplace_back("the axes are kept, but the file does not say that Y is not up");
    }
    if (model.metres_per_unit.value_or(1) != 1) {
        losses.push_back(
            fmt::format("the unit is kept, but the file does not say that it is {:g} m", *model.metres_per_unit));
    }
    if (!model.humanoid.empty()) {
        losses.emplace_back("the table of humanoid bones is left out");
    }
}

bool is_limited(const Joint& joint) {
    const auto has_end = [](const Range& range) { return std::isfinite(range.min) || std::isfinite(range.max); };
    return joint.cone || std::any_of(joint.limits.begin(), joint.limits.end(), has_end);
}

std::vector<std::string> sanitised_names(const Skeleton& skeleton, std::span<const std::string_view> keywords,
                                         Export& out) {
    std::vector<std::string> names;
    std::vector<std::string> changed;
    for (const Joint& joint : skeleton.joints()) {
        std::string name;
        Words words(unquoted(joint.name), {});
        for (std::string_view word = words.next(); !word.empty() && word != "{" && word != "}"; word = words.next()) {
            if (!name.empty() && std::find(keywords.begin(), keywords.end(), lower_case(word)) != keywords.end()) {
                break;
            }
            name.append(name.empty() ? "" : " ").append(word);
        }
        if (name != joint.name) {
            name = joint.name;
            const auto is_special = [](unsigned char letter) {
                return letter <= ' ' || std::string_view("{}#/\"").find(static_cast<char>(letter)) != std::string::npos;
            };
            std::replace_if(name.begin(), name.end(), is_special, '_');
            changed.push_back(name);
        }
        names.push_back(std::move(name));
    }
    out.note_loss("names that the format cannot spell get underscores", changed);
    return names;
}

std::string space_separated(const Vec3& numbers) {
    return fmt::format("{} {} {}", numbers.x + 0.0, numbers.y + 0.0, numbers.z + 0.0); // Adding zero turns -0 into 0.
}

double sampling_rate(const Clip& clip, const Skeleton& skeleton) {
    constexpr double tolerance_share = 4e-4;
    constexpr double tolerance_rad = 2e-3; // Bounds the error of what is attached to a leaf joint, such as a mesh.
    constexpr int most_in_a_frame = 128;
    std::array<Pose, 3> poses;
    poses.fill(rest_pose(skeleton));
    Pose straight = poses[0];
    forward_kinematics(skeleton, straight, straight);
    std::vector<Vec3> places(straight.size());
    std::ranges::transform(straight, places.begin(), &Transform::position);
    const Box bounds = ik::bounds_of(places);
    const double tolerance = tolerance_share * std::max(glm::distance(bounds.min, bounds.max), 1e-9);
    int steps = 1;
    for (int frame = 0; !clip.keyed.keys.empty() && frame < clip.keyed.keys.back().frame; ++frame) {
        for (int step = 0; step < steps && steps < most_in_a_frame; ++step) {
            // Test at the quarter points, as an ease-in-out curve crosses the straight line at the midpoint.
            for (const double share : {0.25, 0.75}) {
                const std::array shares{0.0, share, 1.0};
                for (std::size_t index = 0; index < poses.size(); ++index) {
                    sample(clip, skeleton, (frame + (step + shares[index]) / steps) / clip.keyed.rate, poses[index]);
                }
                for (std::size_t joint = 0; joint < straight.size(); ++joint) {
                    const Rigid between = blend(poses[0][joint].rigid(), poses[2][joint].rigid(), share);
                    straight[joint] = {between.position, between.orientation, poses[0][joint].scale};
                }
                forward_kinematics(skeleton, straight, straight);
                forward_kinematics(skeleton, poses[1], poses[1]);
                const auto is_near = [&](const Transform& a, const Transform& b) {
                    return glm::distance(a.position, b.position) <= tolerance &&
                           angle_between(a.orientation, b.orientation) <= tolerance_rad;
                };
                if (!std::equal(straight.begin(), straight.end(), poses[1].begin(), is_near)) {
                    steps *= 2;
                    step = -1;
                    break;
                }
            }
        }
    }
    return clip.keyed.rate * steps;
}

std::vector<double> frame_times(double start, double interval, double count, const Skeleton& skeleton) {
    constexpr double most_joint_frames = 1e8;
    if (!(count * std::max(skeleton.size(), 1) <= most_joint_frames)) {
        throw Failure(fmt::format("a clip would take {:g} frames of {} joints; the limit is {:g} in all", count,
                                  skeleton.size(), most_joint_frames));
    }
    std::vector<double> times(static_cast<std::size_t>(std::max(count, 1.0)));
    for (std::size_t index = 0; index < times.size(); ++index) {
        times[index] = start + static_cast<double>(index) * interval;
    }
    return times;
}

} // namespace marionette::formats

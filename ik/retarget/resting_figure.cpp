#include "ik/body/torso.hpp"
#include "ik/model/upright.hpp"
#include "ik/retarget/humanoid.hpp"
#include "ik/skeleton/rotation.hpp"

#include <algorithm>

namespace marionette {
using namespace ik;
namespace {

/// Which joints are `top` or below it, but are none of `ends` nor below one.
std::vector<bool> joints_between(const Skeleton& skeleton, int top, std::span<const int> ends = {}) {
    std::vector<bool> chosen(skeleton.size());
    for (int joint = top; joint < skeleton.size(); ++joint) {
        const int parent = skeleton[joint].parent;
        chosen[joint] = joint == top || (parent != no_joint && chosen[parent] && std::ranges::count(ends, joint) == 0);
    }
    return chosen;
}

/// How much of each vertex `joints` move. A mesh that hangs from one of them counts if it is no prop.
std::vector<double> shares_of(const Model& model, const BoneMap& bones, const Part& part,
                              const std::vector<bool>& joints) {
    const bool is_attached = !part.skin && part.joint != no_joint && joints[part.joint] && !is_prop(model, bones, part);
    std::vector<double> shares(part.mesh.positions.size(), is_attached ? 1 : 0);
    for (std::size_t vertex = 0; part.skin && vertex < shares.size(); ++vertex) {
        for (std::uint32_t i = part.weights.starts[vertex]; i < part.weights.starts[vertex + 1]; ++i) {
            const auto [binding, weight] = part.weights.influences[i];
            shares[vertex] += joints[model.skins[*part.skin][binding].joint] ? weight : 0;
        }
    }
    return shares;
}

/// Each vertex that `joints` move, with their share of it as w.
std::vector<glm::dvec4> flesh_of(const Model& model, const Model& resting, const BoneMap& bones,
                                 const std::vector<bool>& joints) {
    std::vector<glm::dvec4> flesh;
    for (std::size_t part = 0; part < model.parts.size(); ++part) {
        const std::vector<double> shares = shares_of(model, bones, model.parts[part], joints);
        for (std::size_t vertex = 0; vertex < shares.size(); ++vertex) {
            if (shares[vertex] > 0) {
                flesh.emplace_back(resting.parts[part].mesh.positions[vertex], shares[vertex]);
            }
        }
    }
    return flesh;
}

/// Where the edges of a limb's mesh cross the plane half way between two of its joints, in that plane.
std::vector<glm::dvec2> cross_section(const Model& model, const Model& resting, const RestingFigure& figure, int from,
                                      int to) {
    const std::vector<bool> in_limb = joints_between(model.skeleton, from);
    const Quat turn = shortest_arc(figure.places[to] - figure.places[from], {0, 0, 1});
    const Rigid plane_from_model{turn * (figure.places[from] + figure.places[to]) / -2.0, turn * figure.upright};
    std::vector<glm::dvec2> section;
    for (std::size_t part = 0; part < model.parts.size(); ++part) {
        const std::vector<double> shares = shares_of(model, figure.bones, model.parts[part], in_limb);
        const Mesh& mesh = resting.parts[part].mesh;
        for (std::size_t corner = 0; corner < mesh.indices.size() / 3 * 3; ++corner) {
            const std::uint32_t first = mesh.indices[corner];
            const std::uint32_t second = mesh.indices[corner % 3 == 2 ? corner - 2 : corner + 1];
            if (shares[first] + shares[second] < 1) {
                continue;
            }
            const Vec3 start = plane_from_model * Vec3(mesh.positions[first]);
            const Vec3 end = plane_from_model * Vec3(mesh.positions[second]);
            if ((start.z < 0) != (end.z < 0)) {
                section.emplace_back(glm::mix(start, end, start.z / (start.z - end.z)));
            }
        }
    }
    return section;
}

/// Over every direction. That of a circle is its diameter.
std::optional<double> mean_width(std::span<const glm::dvec2> points) {
    constexpr int directions = 12;
    double sum = 0;
    for (int i = 0; i < directions && !points.empty(); ++i) {
        const glm::dvec2 way{std::cos(i * half_turn / directions), std::sin(i * half_turn / directions)};
        const auto [least, most] =
            std::ranges::minmax(points, {}, [&](const glm::dvec2& point) { return glm::dot(point, way); });
        sum += glm::dot(most - least, way);
    }
    return sum > 0 ? std::optional(sum / directions) : std::nullopt;
}

void measure_arm(const Model& model, const Model& resting, std::size_t side, RestingFigure& figure) {
    const auto joint = [&](const char* bone) { return figure.bones.at(bone_name(side, bone)); };
    figure.upper_arm_widths[side] =
        mean_width(cross_section(model, resting, figure, joint("UpperArm"), joint("LowerArm")));
    figure.forearm_widths[side] = mean_width(cross_section(model, resting, figure, joint("LowerArm"), joint("Hand")));
}

/// The farthest fifth of the vertices on each side is left out, as a cape, a tail or a pack would be.
Vec3 reach_of_trunk(const Model& model, const Model& resting, const RestingFigure& figure) {
    std::vector<int> ends;
    for (const char* name : {"head", "leftUpperArm", "rightUpperArm", "leftUpperLeg", "rightUpperLeg"}) {
        if (const auto bone = figure.bones.find(name); bone != figure.bones.end()) {
            ends.push_back(bone->second);
        }
    }
    const int hips = figure.bones.at("hips");
    const Vec3 left = figure.places[figure.bones.at("leftUpperArm")];
    const Vec3 right = figure.places[figure.bones.at("rightUpperArm")];
    const Vec3 middle = ((left + right) / 2.0 + figure.places[hips]) / 2.0;
    const Quat ahead = glm::angleAxis(angle_about({0, 1, 0}, right - left, {1, 0, 0}), Vec3{0, 1, 0});
    std::array<std::vector<double>, 3> distances;
    for (const glm::dvec4& vertex :
         flesh_of(model, resting, figure.bones, joints_between(model.skeleton, hips, ends))) {
        const Vec3 place = ahead * (figure.upright * Vec3(vertex) - middle);
        if (vertex.w > 0.5 && std::isfinite(place.x + place.z)) {
            distances[0].push_back(std::abs(place.x));
            distances[place.z < 0 ? 1 : 2].push_back(std::abs(place.z));
        }
    }
    const auto most = [](std::vector<double>& values) {
        std::ranges::sort(values);
        return values.empty() ? 0 : values[values.size() * 4 / 5];
    };
    return {most(distances[0]), most(distances[1]), most(distances[2])};
}

/// Of the tightest box that lies along `length`, round the vertices that are mostly the hand's.
std::optional<Vec3> size_of_hand(std::span<const glm::dvec4> flesh, const Vec3& length) {
    constexpr int rolls = 9;
    std::optional<Vec3> tightest;
    for (int roll = 0; roll < rolls; ++roll) {
        const Quat box_from_model =
            glm::angleAxis(roll * half_turn / 2 / rolls, Vec3{1, 0, 0}) * shortest_arc(length, {1, 0, 0});
        Box box{Vec3(std::numeric_limits<double>::max()), Vec3(std::numeric_limits<double>::lowest())};
        for (const glm::dvec4& vertex : flesh) {
            if (vertex.w > 0.5) {
                const Vec3 place = box_from_model * Vec3(vertex);
                box = {glm::min(box.min, place), glm::max(box.max, place)};
            }
        }
        const Vec3 size = box.max - box.min;
        if (size.x > 0 && (!tightest || size.y * size.z < tightest->y * tightest->z)) {
            tightest = {size.x, std::max(size.y, size.z), std::min(size.y, size.z)};
        }
    }
    return tightest;
}

void measure_hand(const Model& model, const Model& resting, std::size_t side, RestingFigure& figure) {
    const int hand = figure.bones.at(bone_name(side, "Hand"));
    const std::vector<glm::dvec4> flesh = flesh_of(model, resting, figure.bones, joints_between(model.skeleton, hand));
    glm::dvec4 sum(0);
    for (const glm::dvec4& vertex : flesh) {
        sum += glm::dvec4(vertex.w * Vec3(vertex), vertex.w);
    }
    if (sum.w > 0) {
        const Vec3 middle = Vec3(sum) / sum.w;
        figure.palms[side] = figure.upright * middle;
        figure.hand_sizes[side] = size_of_hand(flesh, middle - glm::conjugate(figure.upright) * figure.places[hand]);
    }
}

/// A figure rests standing, so its spine tells which axis is up, whatever its file says.
Quat standing_turn(const Model& model, std::span<const glm::dmat4> frames) {
    const Quat stated = upright_turn(model);
    const BoneMap named = find_humanoid(model.skeleton, std::vector(frames.size(), Vec3(0)), model.humanoid);
    if (!named.contains("hips") || !named.contains("head")) {
        return stated;
    }
    const Vec3 spine = stated * Vec3(frames[named.at("head")][3] - frames[named.at("hips")][3]);
    const Vec3 size = glm::abs(spine);
    const Vec3 nearest_axis = glm::sign(spine) * Vec3(glm::equal(size, Vec3(std::max({size.x, size.y, size.z}))));
    return shortest_arc(nearest_axis, {0, 1, 0}) * stated;
}

/// The heights of its soles and of the top of its head.
Range height_of(const Model& model, const Model& resting, const RestingFigure& figure) {
    Range heights{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
    const auto include = [&](double height) {
        heights = {std::min(heights.min, height), std::max(heights.max, height)};
    };
    for (std::size_t part = 0; part < model.parts.size(); ++part) {
        if (!is_prop(model, figure.bones, model.parts[part])) {
            for (const glm::vec3& position : resting.parts[part].mesh.positions) {
                include((figure.upright * Vec3(position)).y);
            }
        }
    }
    const double shoulder = figure.places[figure.bones.at("leftUpperArm")].y;
    if (heights.width() < 0) {
        for (const auto& [name, bone] : figure.bones) { // Helper joints, which may be anywhere, are left out.
            for (int joint = bone; joint < model.skeleton.size(); ++joint) {
                if (joint == bone ||
                    ((name == "head" || name.ends_with("Foot")) && is_below(model.skeleton, joint, bone))) {
                    include(figure.places[joint].y);
                }
            }
        }
        heights.min -= 0.015 * (shoulder - heights.min); // The flesh under the toes.
    }
    if (has_legs(figure.bones)) { // Whatever the meshes do, the sole is a little way under the ankle.
        const double ankle = figure.places[figure.bones.at("leftFoot")].y;
        heights.min = std::min(std::max(heights.min, ankle - 0.2 * (shoulder - ankle)), ankle);
    }
    return heights;
}

double bone_length(const RestingFigure& figure, std::string_view from, std::string_view to) {
    double sum = 0;
    for (std::size_t side = 0; side < 2; ++side) {
        sum += glm::distance(figure.places[figure.bones.at(bone_name(side, from))],
                             figure.places[figure.bones.at(bone_name(side, to))]);
    }
    return sum / 2;
}

} // namespace

bool ik::is_prop(const Model& model, const BoneMap& bones, const Part& part) {
    return !model.skins.empty() && !part.skin && part.joint != no_joint &&
           (is_below(model.skeleton, part.joint, bones.at("leftHand")) ||
            is_below(model.skeleton, part.joint, bones.at("rightHand")));
}

double ik::leg_slack(const RestingFigure& figure) {
    const auto height = [&](const char* bone) { return figure.places[figure.bones.at(bone)].y; };
    return bone_length(figure, "UpperLeg", "LowerLeg") + bone_length(figure, "LowerLeg", "Foot") -
           (height("leftUpperLeg") + height("rightUpperLeg") - height("leftFoot") - height("rightFoot")) / 2;
}

Result<RestingFigure> find_figure(const Model& model) {
    const Pose rest = rest_pose(model.skeleton);
    const std::vector<glm::dmat4> frames = world_matrices(model.skeleton, rest);
    RestingFigure figure{.upright = standing_turn(model, frames)};
    for (const glm::dmat4& frame : frames) {
        figure.places.push_back(figure.upright * Vec3(frame[3]));
    }
    FoundBones found = find_bones(model.skeleton, figure.places, model.humanoid);
    figure.bones = std::move(found.bones);
    figure.guessed = std::move(found.guessed);
    std::string missing;
    for (const std::string& bone : missing_bones(model.skeleton, figure.bones)) {
        missing += (missing.empty() ? "" : ", ") + bone;
    }
    if (!missing.empty()) {
        return Error{"this is no humanoid, as these bones were not found: " + missing};
    }
    if (figure.places[figure.bones.at("leftUpperArm")] == figure.places[figure.bones.at("rightUpperArm")]) {
        return Error{"this is no humanoid, as leftUpperArm and rightUpperArm are in one place"};
    }
    const Model resting = bake(model, rest);
    const Range heights = height_of(model, resting, figure);
    figure.floor = heights.min;
    figure.top = heights.max;
    for (std::size_t side = 0; side < 2; ++side) {
        measure_hand(model, resting, side, figure);
        measure_arm(model, resting, side, figure);
    }
    figure.trunk_reach = reach_of_trunk(model, resting, figure);
    return figure;
}

Profile profile_of(const RestingFigure& figure, double metres_per_unit) {
    const auto place = [&](const char* bone) { return metres_per_unit * figure.places[figure.bones.at(bone)]; };
    Profile profile{.shoulder_width = glm::distance(place("leftUpperArm"), place("rightUpperArm")),
                    .upper_arm = metres_per_unit * bone_length(figure, "UpperArm", "LowerArm"),
                    .forearm = metres_per_unit * bone_length(figure, "LowerArm", "Hand")};
    if (has_legs(figure.bones)) {
        profile.eye_height = place("head").y - neck_in_head.y + metres_per_unit * (leg_slack(figure) - figure.floor);
        profile.thigh = metres_per_unit * bone_length(figure, "UpperLeg", "LowerLeg");
        profile.shin = metres_per_unit * bone_length(figure, "LowerLeg", "Foot");
        profile.hip_width = glm::distance(place("leftUpperLeg"), place("rightUpperLeg"));
    }
    return profile;
}

} // namespace marionette

#include "ik/body/torso.hpp"
#include "ik/model/upright.hpp"
#include "ik/retarget/humanoid.hpp"

namespace marionette {
using namespace ik;
namespace {

/// The centroid of the vertices that are weighted to a hand and its fingers.
std::optional<Vec3> middle_of_hand(const Model& model, const Model& resting, int hand) {
    glm::dvec4 sum(0);
    for (std::size_t index = 0; index < model.parts.size(); ++index) {
        const Part& part = model.parts[index];
        for (std::size_t vertex = 0; part.skin && vertex < part.mesh.positions.size(); ++vertex) {
            for (std::uint32_t i = part.weights.starts[vertex]; i < part.weights.starts[vertex + 1]; ++i) {
                const auto [binding, weight] = part.weights.influences[i];
                const int joint = model.skins[*part.skin][binding].joint;
                if (joint == hand || is_below(model.skeleton, joint, hand)) {
                    sum += glm::dvec4(weight * glm::vec4(resting.parts[index].mesh.positions[vertex], 1));
                }
            }
        }
    }
    return sum.w > 0 ? std::optional(Vec3(sum) / sum.w) : std::nullopt;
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
    figure.bones = find_humanoid(model.skeleton, figure.places, model.humanoid);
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
        if (const auto middle = middle_of_hand(model, resting, figure.bones.at(bone_name(side, "Hand")))) {
            figure.palms[side] = figure.upright * *middle;
        }
    }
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

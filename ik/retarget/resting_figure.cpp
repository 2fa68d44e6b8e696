#include "ik/body/torso.hpp"
#include "ik/model/upright.hpp"
#include "ik/retarget/humanoid.hpp"

namespace marionette {
using namespace ik;
namespace {

/// Each vertex that a hand or its fingers move, with their share of it as w. A mesh that hangs from the hand counts if
/// it is no prop.
std::vector<glm::dvec4> flesh_of_hand(const Model& model, const Model& resting, const BoneMap& bones, int hand) {
    std::vector<bool> in_hand(model.skeleton.size());
    for (int joint = hand; joint < model.skeleton.size(); ++joint) {
        const int parent = model.skeleton[joint].parent;
        in_hand[joint] = joint == hand || (parent != no_joint && in_hand[parent]);
    }
    std::vector<glm::dvec4> flesh;
    for (std::size_t index = 0; index < model.parts.size(); ++index) {
        const Part& part = model.parts[index];
        const bool is_attached =
            !part.skin && part.joint != no_joint && in_hand[part.joint] && !is_prop(model, bones, part);
        for (std::size_t vertex = 0; (part.skin || is_attached) && vertex < part.mesh.positions.size(); ++vertex) {
            double share = is_attached ? 1 : 0;
            for (std::uint32_t i = part.skin ? part.weights.starts[vertex] : 0;
                 part.skin && i < part.weights.starts[vertex + 1]; ++i) {
                const auto [binding, weight] = part.weights.influences[i];
                share += in_hand[model.skins[*part.skin][binding].joint] ? weight : 0;
            }
            if (share > 0) {
                flesh.emplace_back(resting.parts[index].mesh.positions[vertex], share);
            }
        }
    }
    return flesh;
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
    const std::vector<glm::dvec4> flesh = flesh_of_hand(model, resting, figure.bones, hand);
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

#pragma once

#include "tests/ik/body/poses.hpp"

#include <marionette/retarget.hpp>

namespace marionette {

struct HandShape {
    double thumb_length = 0.1;
    Vec3 thumb_way{1, 0, -1}; ///< For the right hand.
    double splay = 0;         ///< Degrees between its fingers.
    double curl = 0;          ///< Degrees at each of their joints.
    bool has_fingers = true;
};

/// A person of about the default proportions, in a T-pose that faces -Z, with VRM's names. Each digit has a tip.
struct HumanoidModel {
    Model model;
    std::vector<Vec3> places;

    explicit HumanoidModel(const HandShape& hand = {}, bool has_legs = true) {
        add("hips", "", {0, 0.92, 0});
        add("spine", "hips", {0, 1.05, 0});
        add("chest", "spine", {0, 1.25, 0});
        add("neck", "chest", {0, 1.44, 0});
        add("head", "neck", {0, 1.51, 0});
        for (const auto& [side, x] : {std::pair<std::string, double>("left", -1), {"right", 1}}) {
            add(side + "UpperArm", "chest", {0.18 * x, 1.385, 0});
            add(side + "LowerArm", side + "UpperArm", {0.47 * x, 1.385, 0});
            add(side + "Hand", side + "LowerArm", {0.73 * x, 1.385, 0});
            if (hand.has_fingers) {
                add_fingers(side, {x, 1, 1}, hand);
            }
            if (has_legs) {
                add(side + "UpperLeg", "hips", {0.09 * x, 0.88, 0});
                add(side + "LowerLeg", side + "UpperLeg", {0.09 * x, 0.47, 0});
                add(side + "Foot", side + "LowerLeg", {0.09 * x, 0.06, 0});
            }
        }
    }

    int add(const std::string& name, const std::string& parent, const Vec3& place) {
        const int above = parent.empty() ? no_joint : joint(parent);
        const Vec3 offset = place - (above == no_joint ? Vec3(0) : places[above]);
        places.push_back(place);
        return model.skeleton.add({.name = name, .parent = above, .kind = JointKind::ball, .origin = {offset}});
    }

    /// The corners of a box about `centre`, all skinned to one joint.
    Part& add_box(const std::string& name, const Vec3& centre, const Vec3& size) {
        Part part{.skin = model.skins.size()};
        model.skins.push_back({{joint(name), matrix_of(Rigid{-places[joint(name)]})}});
        for (std::uint32_t corner = 0; corner < 8; ++corner) {
            part.mesh.positions.emplace_back(centre +
                                             size * (Vec3(corner & 1U, corner >> 1U & 1U, corner >> 2U) - 0.5));
            part.mesh.normals.emplace_back(0, 1, 0);
            part.weights.influences.push_back({0, 1});
            part.weights.starts.push_back(corner + 1);
        }
        part.mesh.indices = {0, 1, 2, 5, 6, 7};
        return model.parts.emplace_back(std::move(part));
    }

    [[nodiscard]] int joint(std::string_view name) const { return model.skeleton.find(name).value_or(no_joint); }

    /// Where a joint is on a figure that `retarget` has posed.
    [[nodiscard]] Vec3 posed(const Retarget& retarget, std::string_view name) const {
        return retarget.world_from_rest(joint(name)) * glm::dvec4(places[joint(name)], 1);
    }

private:
    void add_fingers(const std::string& side, const Vec3& flip, const HandShape& hand) {
        const auto add_digit = [&](const std::string& digit, Vec3 place, const std::array<Vec3, 3>& bones) {
            std::string parent = side + "Hand";
            for (std::size_t bone = 0; bone < 4; ++bone) {
                const std::string name = side + digit + (bone < 3 ? std::to_string(bone + 1) : "Tip");
                add(name, parent, flip * (Vec3{0.73, 1.385, 0} + place));
                place += bones[bone % 3];
                parent = name;
            }
        };
        const Vec3 thumb = hand.thumb_length * glm::normalize(hand.thumb_way);
        add_digit("Thumb", {0.02, -0.01, -0.02}, {0.42 * thumb, 0.32 * thumb, 0.26 * thumb});
        double place = -1.5;
        for (const char* digit : {"Index", "Middle", "Ring", "Little"}) {
            const auto bone = [&](int bends, double length) {
                return turn(-place * hand.splay, y_axis) * turn(-bends * hand.curl, z_axis) * (length * x_axis);
            };
            add_digit(digit, {0.088, 0, 0.02 * place}, {bone(1, 0.042), bone(2, 0.026), bone(3, 0.02)});
            place += 1;
        }
    }
};

} // namespace marionette

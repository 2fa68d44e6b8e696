#pragma once

#include "tests/ik/body/humanoid_model.hpp"

namespace marionette {

/// With 100 spring bones that each meet 25 colliders, 10 node constraints and 50 morphs, of which the first blinks.
inline HumanoidModel long_haired() {
    HumanoidModel person;
    Model& model = person.model;
    for (int index = 0; index < 25; ++index) {
        const char* const name = std::array{"head", "neck", "chest", "leftUpperArm", "rightUpperArm"}[index % 5];
        model.vrm.colliders.push_back({person.joint(name), {0, 0.002 * index, 0}, 0.08});
        model.vrm.colliders.back().tail = index % 2 == 0 ? std::optional(Vec3{0, 0.05, 0}) : std::nullopt;
    }
    for (int strand = 0; strand < 20; ++strand) {
        Spring& spring = model.vrm.springs.emplace_back();
        for (std::size_t collider = 0; collider < model.vrm.colliders.size(); ++collider) {
            spring.colliders.push_back(collider);
        }
        std::string parent = "head";
        for (int bone = 0; bone < 5; ++bone) {
            const std::string name = "hair" + std::to_string(5 * strand + bone);
            const int joint = person.add(name, parent, turn(18 * strand, y_axis) * Vec3{0.1, 1.68 - 0.08 * bone, 0});
            spring.joints.push_back(
                {.joint = joint, .tail = {0, -0.08, 0}, .gravity = {0, -0.1, 0}, .hit_radius = 0.01});
            parent = name;
        }
    }
    for (int index = 0; index < 10; ++index) {
        const int sleeve = person.add("sleeve" + std::to_string(index), "chest", {0.18, 1.385, 0});
        model.vrm.constraints.push_back(
            {index % 2 == 0 ? ConstraintKind::aim : ConstraintKind::roll, sleeve, person.joint("rightLowerArm")});
    }
    model.morphs.resize(50);
    model.vrm.expressions = {{"blink", {{0}}}};
    return person;
}

} // namespace marionette

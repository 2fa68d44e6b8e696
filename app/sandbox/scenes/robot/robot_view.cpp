#include "app/sandbox/scenes/robot/robot_view.hpp"

#include "app/sandbox/rig/drawing.hpp"
#include "app/scenery/model_materials.hpp"
#include "ik/body/heading.hpp"

#include <algorithm>

namespace marionette::sandbox::robot {
namespace {

constexpr Vec3 tools_from_eyes{0.06, -0.24, -0.47};
constexpr double table_thickness_m = 0.03;
constexpr double ghost_beyond_m = 0.012;
constexpr double ghost_beyond_rad = 0.12;
constexpr glm::vec3 limit_colour{1.0F, 0.33F, 0.02F};
constexpr glm::vec3 contact_colour{1.0F, 0.04F, 0.02F};
constexpr glm::vec3 ghost_colour{0.0F, 0.35F, 1.0F};
constexpr glm::vec3 table_colour{0.16F, 0.19F, 0.22F};
constexpr glm::vec3 leg_colour{0.35F, 0.36F, 0.38F};
constexpr std::array<glm::vec3, 3> axis_colours{{{0.9F, 0.25F, 0.02F}, {0.9F, 0.9F, 0.85F}, {0.03F, 0.25F, 0.9F}}};

void light_up(DrawItem& item, const glm::vec3& colour) {
    item.colour = glm::mix(item.colour, colour, 0.85F);
    item.glow = 0.5F;
}

} // namespace

RobotView::RobotView(const Model& model, const Steering& steering, MeshLibrary& meshes)
    : lease_(meshes), steering_(steering) {
    const std::vector<RobotArm>& arms = steering.robot().arms;
    const std::vector<std::optional<MaterialId>> materials = scenery::add_materials(model, lease_);
    for (const Part& part : model.parts) {
        for (const glm::vec3& position : part.mesh.positions) {
            const Vec3 place = steering.frames()[part.joint].rigid() * Vec3(position);
            bounds_ = {glm::min(bounds_.min, place), glm::max(bounds_.max, place)};
        }
        const auto carrier = std::ranges::find_if(arms, [&](const RobotArm& arm) {
            return !arm.joints.empty() &&
                   (part.joint == arm.joints.back() || is_below(model.skeleton, part.joint, arm.joints.back()));
        });
        const std::optional<MaterialId> material = materials[parts_.size()];
        parts_.push_back({part.joint,
                          {.mesh = lease_.add({part.mesh}),
                           .colour = part.colour,
                           .shading = material ? Shading::model : Shading::solid,
                           .material = material},
                          carrier == arms.end() ? std::nullopt : std::optional<std::size_t>(carrier - arms.begin())});
    }
    for (std::size_t arm = 0; arm < arms.size(); ++arm) {
        tools_ += steering.tool(arm).position / static_cast<double>(arms.size());
        double length = 0;
        for (int joint = arms[arm].effector; joint != no_joint; joint = model.skeleton[joint].parent) {
            length += glm::length(steering.pose()[joint].position);
        }
        reach_ = std::max(reach_, length);
    }
}

void RobotView::place(const Rigid& eyes, bool behind) {
    // One arm reaches across from the user's right,
    // where its joints can be seen. If its tool cannot point down, it points more along the forearm, so that they roll
    // together.
    const std::vector<RobotArm>& arms = steering_.robot().arms;
    const double across = arms.size() != 1 ? -90 : arms.front().joints.size() < 6 ? -125 : -155;
    const double facing = (behind ? 90 : across) + (faces_backward() ? 180 : 0);
    world_from_robot_.orientation = eyes.orientation * ik::yawed(glm::radians(facing)) * ik::pitched(-half_turn / 2);
    // From behind, the user looks down over its back.
    constexpr Vec3 back_from_eyes{0, -0.12, -0.38};
    world_from_robot_.position =
        behind ? eyes * back_from_eyes -
                     world_from_robot_.orientation *
                         Vec3{faces_backward() ? bounds_.max.x : bounds_.min.x, tools_.y, bounds_.max.z}
               : eyes * tools_from_eyes - world_from_robot_.orientation * tools_;
    const double lowest = std::min(bounds_.min.z, steering_.robot().table.value_or(0));
    world_from_robot_.position.y = std::max(world_from_robot_.position.y, -lowest);
}

void RobotView::draw(std::span<const Target> targets, const Hindrances& hindrances, const scenery::Shapes& shapes,
                     DrawList& list) const {
    for (std::size_t arm = 0; arm < targets.size(); ++arm) {
        const Rigid& pose = targets[arm].pose;
        draw_target(targets[arm], 0.028, shapes, list);
        for (int axis = 0; axis < 3 && steering_.robot().arms[arm].oriented; ++axis) {
            Vec3 tip{0};
            tip[axis] = 0.06;
            list.items.push_back(shapes.line(pose.position, pose * tip, 0.003, axis_colours[axis]));
        }
        draw_ghost(arm, list);
    }
    for (const DrawnPart& part : parts_) {
        DrawItem& item = list.items.emplace_back(part.item);
        item.world_from_mesh = matrix_of(world_from_robot_ * steering_.frames()[part.joint].rigid());
        if (std::ranges::any_of(steering_.contacts(), [&](const LinkContact& contact) {
                return contact.joint == part.joint || contact.other_joint == part.joint;
            })) {
            light_up(item, contact_colour);
        } else if (hindrances.is_near_limit(part.joint)) {
            light_up(item, limit_colour);
        }
    }
    for (const LinkContact& contact : steering_.contacts()) {
        list.items.push_back(shapes.ball(world_from_robot_ * contact.position, 0.014, {1, 0.9F, 0.6F}));
        list.items.back().shading = Shading::x_ray;
    }
    draw_support(shapes, list); // Last, or a table of glass would hide the ghost under it.
}

void RobotView::draw_ghost(std::size_t arm, DrawList& list) const {
    const Rigid tool = steering_.tool(arm);
    Rigid wanted = steering_.targets[arm].value_or(tool);
    if (steering_.robot().arms[arm].joints.size() < 6 && steering_.status(arm).angle_error < ghost_beyond_rad) {
        wanted.orientation = tool.orientation; // It has done all the turning that it can.
    }
    if (glm::distance(wanted.position, tool.position) < ghost_beyond_m &&
        angle_between(wanted.orientation, tool.orientation) < ghost_beyond_rad) {
        return;
    }
    const Rigid world_from_ghost = world_from_robot_ * wanted * inverse(tool);
    for (const DrawnPart& part : parts_) {
        if (part.hand_of == arm) {
            list.items.push_back(
                {.mesh = part.item.mesh,
                 .world_from_mesh = matrix_of(world_from_ghost * steering_.frames()[part.joint].rigid()),
                 .colour = ghost_colour,
                 .glow = 1.5F,
                 .shading = Shading::ghost});
        }
    }
}

void RobotView::draw_support(const scenery::Shapes& shapes, DrawList& list) const {
    const std::optional<double>& table = steering_.robot().table;
    if (table) {
        draw_table(*table, shapes, list);
    }
    constexpr double stands_on_it_m = 0.05;
    const Rigid underside = world_from_robot_ * Rigid{{0, 0, bounds_.min.z}, ik::pitched(half_turn / 2)};
    if (underside.position.y > 0.1 && (!table || std::abs(*table - bounds_.min.z) > stands_on_it_m)) {
        draw_stand(underside * Rigid{{0, stand_clearance, 0}}, 0.24, shapes, list);
    }
}

/// The limit is a whole plane. What is drawn is the part of it where the work is, so that the user can stand beside it.
void RobotView::draw_table(double height, const scenery::Shapes& shapes, DrawList& list) const {
    constexpr double leg_m = 0.035;
    constexpr double clear_of_a_body_m = 0.2;
    const bool is_under_it = height < bounds_.min.z + 0.05;
    const double back = is_under_it ? std::min(bounds_.min.x, -0.1 * reach_) - 0.04 : clear_of_a_body_m;
    const Vec3 size{std::max(0.72 * reach_, tools_.x + 0.15) - back, 0.6 * reach_, table_thickness_m};
    const Vec3 middle{back + size.x / 2, tools_.y / 2, height - table_thickness_m / 2};
    list.items.push_back(shapes.box(world_from_robot_ * Rigid{middle}, size, table_colour));
    // It turns to glass while a hand is under it, so that the hand and the ghost stay in view.
    if (std::ranges::any_of(steering_.targets,
                            [&](const std::optional<Rigid>& one) { return one && one->position.z < height; })) {
        list.items.back().shading = Shading::ghost;
    }
    const double leg_length = world_from_robot_.position.y + height - table_thickness_m;
    for (int corner = 0; corner < 4 && leg_length > 0; ++corner) {
        const Vec3 out{(corner % 2 == 0 ? 1 : -1) * (size.x / 2 - leg_m), (corner < 2 ? 1 : -1) * (size.y / 2 - leg_m),
                       -(table_thickness_m + leg_length) / 2};
        list.items.push_back(
            shapes.box(world_from_robot_ * Rigid{middle + out}, {leg_m, leg_m, leg_length}, leg_colour));
    }
}

} // namespace marionette::sandbox::robot

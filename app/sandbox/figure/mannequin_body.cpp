#include "app/sandbox/figure/mannequin_body.hpp"

#include "app/sandbox/figure/loft.hpp"
#include "ik/body/sides.hpp"
#include "ik/model/surface.hpp"

namespace marionette::figure {
namespace {

using enum BodyJoint;

constexpr glm::vec3 shirt_colour{0.07F, 0.16F, 0.26F};
constexpr glm::vec3 trousers_colour{0.055F, 0.06F, 0.075F};
constexpr glm::vec3 shoe_colour{0.62F, 0.6F, 0.55F};

const BodyJoints& resting_joints() {
    static const BodyJoints joints = t_pose({});
    return joints;
}

int index_of(BodyJoint joint) {
    return static_cast<int>(joint);
}

/// Its shoulders go with the arms, so that it stays joined to an arm that reaches.
Part shirt(const Mesh& torso) {
    constexpr double shoulders_in_mesh = -0.15;
    const BodyJoints& rest = resting_joints();
    const Vec3 shoulder = rest[right_upper_arm].position;
    Part part{.mesh = ik::transformed(torso, matrix_of(Rigid{{0, shoulder.y - shoulders_in_mesh, 0}})),
              .colour = shirt_colour,
              .name = "shirt"};
    for (const glm::vec3& position : part.mesh.positions) {
        const Vec3 at(position);
        const auto upper =
            static_cast<float>(glm::smoothstep(rest[hips].position.y + 0.05, rest[upper_chest].position.y, at.y));
        const auto by_arm =
            static_cast<float>(glm::smoothstep(0.17, 0.05, glm::distance({std::abs(at.x), at.y, at.z}, shoulder)));
        const auto joint = [](BodyJoint each) { return static_cast<std::uint32_t>(each); };
        ik::append_influences(part.weights,
                              std::array{Influence{joint(upper_chest), upper * (1 - by_arm)},
                                         Influence{joint(hips), (1 - upper) * (1 - by_arm)},
                                         Influence{joint(at.x < 0 ? left_shoulder : right_shoulder), by_arm}});
    }
    return part;
}

void add_trouser_leg(std::size_t side, Part& trousers) {
    const int thigh = index_of(ik::on_side(side, left_upper_leg));
    const int shin = thigh + 1;
    const glm::vec3 knee = resting_joints()[shin].position;
    const auto at = [&](float above_knee, float back = 0) { return knee + glm::vec3{0, above_knee, back}; };
    const auto inward = static_cast<float>(-ik::sign_of_side(side));
    add_tube(
        trousers,
        std::array<Ring, 11>{{{at(-0.385F), {0.04, 0.045}, shin},
                              {at(-0.38F), {0.044, 0.05}, shin},
                              {at(-0.28F, 0.004F), {0.047, 0.052}, shin},
                              {at(-0.15F, 0.012F), {0.057, 0.063}, shin},
                              {at(-0.055F, 0.004F), {0.055, 0.06}, shin, thigh, 0.15F},
                              {at(0), {0.057, 0.062}, shin, thigh, 0.5F},
                              {at(0.055F), {0.061, 0.066}, shin, thigh, 0.85F},
                              {at(0.19F), {0.074, 0.081}, thigh},
                              {at(0.31F), {0.082, 0.091}, thigh, index_of(hips), 0.1F},
                              {at(0.4F) + glm::vec3{0.012F * inward, 0, 0}, {0.08, 0.093}, thigh, index_of(hips), 0.5F},
                              {at(0.47F) + glm::vec3{0.03F * inward, 0, 0}, {0.062, 0.07}, index_of(hips)}}},
        16);
}

/// It is lofted from the toes to the heel, and then laid flat.
void add_shoe(std::size_t side, Part& shoes) {
    const int foot = index_of(ik::on_side(side, left_foot));
    const int toes = foot + 1;
    const auto section = [](float behind, float half_width, float height, int joint, int other = 0, float share = 0) {
        return Ring{{0, behind, -height / 2}, {half_width, height / 2}, joint, other, share};
    };
    const std::size_t first = shoes.mesh.positions.size();
    add_tube(shoes,
             std::array{section(-0.192F, 0.016F, 0.026F, toes), section(-0.178F, 0.034F, 0.038F, toes),
                        section(-0.15F, 0.044F, 0.046F, toes, foot, 0.1F),
                        section(-0.122F, 0.047F, 0.053F, toes, foot, 0.55F), section(-0.085F, 0.046F, 0.068F, foot),
                        section(-0.04F, 0.043F, 0.096F, foot), section(0.01F, 0.041F, 0.106F, foot),
                        section(0.046F, 0.036F, 0.096F, foot), section(0.062F, 0.02F, 0.07F, foot)},
             16);
    const auto x = static_cast<float>(resting_joints()[foot].position.x);
    for (std::size_t vertex = first; vertex < shoes.mesh.positions.size(); ++vertex) {
        constexpr float sole_m = 0.012F; // What is lower is pressed flat.
        glm::vec3& position = shoes.mesh.positions[vertex];
        position = {x + position.x, std::max(-1.1F * position.z - sole_m, 0.0F), position.y};
        shoes.mesh.normals[vertex] = glm::vec3(0);
    }
    ik::finish_normals(shoes.mesh);
}

} // namespace

std::vector<Part> mannequin_clothes(const Mesh& torso) {
    Part trousers{.colour = trousers_colour, .name = "trousers"};
    Part shoes{.colour = shoe_colour, .name = "shoes"};
    add_ellipsoid(trousers, resting_joints()[hips].position + Vec3{0, -0.005, 0.012}, {0.14, 0.1, 0.095},
                  index_of(hips));
    for (std::size_t side = 0; side < 2; ++side) {
        add_trouser_leg(side, trousers);
        add_shoe(side, shoes);
    }
    return {shirt(torso), std::move(trousers), std::move(shoes)};
}

void add_clothes_matrices(const BodyJoints& joints, std::vector<glm::mat4>& matrices) {
    const BodyJoints& rest = resting_joints();
    const std::size_t first = matrices.size();
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        matrices.emplace_back(matrix_of(joints[joint] * Rigid{-rest[joint].position}));
    }
    const auto set = [&](BodyJoint joint, const Transform& posed, const Vec3& resting) {
        matrices[first + index_of(joint)] = matrix_of(posed * Transform{-resting});
    };
    // The shirt is pinned by its shoulders, which do not move with the length of the trunk.
    set(upper_chest, {joints[head].position, joints[upper_chest].orientation}, rest[head].position);
    for (std::size_t side = 0; side < 2; ++side) {
        const BodyJoint arm = ik::on_side(side, left_upper_arm);
        set(ik::on_side(side, left_shoulder), {joints[arm].position, joints[upper_chest].orientation},
            rest[arm].position);
        for (const BodyJoint part : {left_upper_leg, left_lower_leg, left_foot}) {
            const int joint = index_of(ik::on_side(side, part));
            const double stretch = glm::distance(joints[joint].position, joints[joint + 1].position) /
                                   glm::distance(rest[joint].position, rest[joint + 1].position);
            set(ik::on_side(side, part),
                {joints[joint].position, joints[joint].orientation,
                 part == left_foot ? Vec3(stretch) : Vec3{1, stretch, 1}},
                rest[joint].position);
        }
    }
}

} // namespace marionette::figure

#include "app/sandbox/scenes/puppet/lay_figure.hpp"

#include "app/sandbox/scenes/puppet/lay_skeleton.hpp"
#include "app/sandbox/scenes/puppet/woodwork.hpp"
#include "ik/model/surface.hpp"

namespace marionette::sandbox::puppet {
namespace {

constexpr glm::vec3 maple{0.72F, 0.46F, 0.22F};
constexpr glm::vec3 walnut{0.26F, 0.115F, 0.04F};
constexpr glm::vec3 ebony{0.035F, 0.02F, 0.012F};

/// A mesh in its joint's frame.
struct Piece {
    std::string_view joint;
    Mesh mesh;
    glm::vec3 colour = maple;
};

Piece ball_joint(std::string_view joint, float radius) {
    return {joint, ellipsoid({0, 0, 0}, glm::vec3(radius)), walnut};
}

Mesh placed(Mesh mesh, const Vec3& position, const Vec3& degrees) {
    return ik::transformed(std::move(mesh), matrix_of(Rigid{position, euler_rotation(glm::radians(degrees))}));
}

// clang-format off
std::vector<Piece> trunk_pieces() {
    return {
        {"hips", turned_piece({{-0.105F, 0.02F}, {-0.085F, 0.06F, 0.06F}, {-0.035F, 0.125F, 0.092F, -0.004F},
                               {0.01F, 0.142F, 0.098F, -0.004F}, {0.05F, 0.125F, 0.086F}, {0.068F, 0.085F, 0.06F}})},
        {"spine", ellipsoid({0, 0.04F, 0}, {0.094F, 0.088F, 0.078F}), walnut},
        {"chest", turned_piece({{-0.005F, 0.075F, 0.055F}, {0.015F, 0.11F, 0.083F}, {0.08F, 0.132F, 0.098F, 0.004F},
                                {0.16F, 0.156F, 0.108F, 0.008F}, {0.225F, 0.16F, 0.092F}, {0.265F, 0.122F, 0.066F},
                                {0.282F, 0.05F, 0.04F}})},
        {"neck", turned_piece({{-0.02F, 0.035F}, {0.005F, 0.046F}, {0.04F, 0.036F}, {0.07F, 0.039F}, {0.1F, 0.03F}}),
         walnut},
        {"head", turned_piece({{-0.018F, 0.012F, 0, 0.045F}, {-0.004F, 0.038F, 0.042F, 0.036F},
                               {0.04F, 0.066F, 0.078F, 0.018F}, {0.1F, 0.08F, 0.096F, 0.008F},
                               {0.155F, 0.074F, 0.089F, 0.004F}, {0.195F, 0.046F, 0.056F}, {0.209F, 0.01F, 0.012F}})},
        // A nose and eyes show which way it faces.
        {"head", turned_piece({{0.052F, 0.006F, 0, 0.104F}, {0.06F, 0.015F, 0.02F, 0.102F},
                               {0.085F, 0.011F, 0.015F, 0.1F}, {0.118F, 0.005F, 0, 0.098F}})},
        {"head", ellipsoid({0.033F, 0.108F, 0.092F}, {0.01F, 0.01F, 0.006F}), ebony},
        {"head", ellipsoid({-0.033F, 0.108F, 0.092F}, {0.01F, 0.01F, 0.006F}), ebony},
    };
}

/// Turned along its length like any other piece, laid down, and planed flat at `sole_y`.
Mesh foot(float swell, float sole_y, float top_y) {
    Mesh mesh = placed(turned_piece({{-0.068F, 0.012F, 0.014F, 0.058F}, {-0.052F, 0.034F, 0.036F, 0.056F},
                                     {0, 0.041F, 0.05F, 0.056F}, {0.06F, 0.046F, 0.041F, 0.062F},
                                     {0.125F, 0.051F, 0.028F, 0.066F}, {0.172F, 0.038F, 0.02F, 0.067F},
                                     {0.188F, 0.012F, 0.008F, 0.068F}}), Vec3(0), {90, 0, 0});
    for (glm::vec3& position : mesh.positions) {
        position = {position.x * swell, std::clamp(position.y, sole_y, top_y), 0.06F + (position.z - 0.06F) * swell};
    }
    return ik::with_creased_normals(mesh);
}

/// For the left side.
std::vector<Piece> limb_pieces() {
    constexpr auto ground = static_cast<float>(-ankle_height);
    return {
        ball_joint("UpperArm", 0.05F),
        {"UpperArm", turned_piece({{-0.268F, 0.02F}, {-0.255F, 0.033F}, {-0.19F, 0.04F}, {-0.11F, 0.047F},
                                   {-0.052F, 0.044F}, {-0.034F, 0.028F}})},
        ball_joint("LowerArm", 0.035F),
        {"LowerArm", turned_piece({{-0.244F, 0.014F}, {-0.233F, 0.024F}, {-0.17F, 0.03F}, {-0.085F, 0.04F},
                                   {-0.038F, 0.035F}, {-0.024F, 0.022F}})},
        ball_joint("Hand", 0.025F),
        {"Hand", turned_piece({{-0.185F, 0.004F, 0.012F}, {-0.17F, 0.011F, 0.03F}, {-0.125F, 0.016F, 0.042F},
                               {-0.075F, 0.02F, 0.044F}, {-0.035F, 0.019F, 0.032F}, {-0.017F, 0.012F, 0.017F}})},
        {"Hand", placed(ellipsoid({0, 0, 0}, {0.013F, 0.044F, 0.014F}), {-0.01, -0.074, 0.046}, {-32, 0, -12})},
        ball_joint("UpperLeg", 0.062F),
        {"UpperLeg", turned_piece({{-0.392F, 0.028F}, {-0.376F, 0.046F}, {-0.29F, 0.058F}, {-0.16F, 0.072F},
                                   {-0.072F, 0.068F}, {-0.044F, 0.042F}})},
        ball_joint("LowerLeg", 0.047F),
        {"LowerLeg", turned_piece({{-0.39F, 0.018F}, {-0.376F, 0.03F}, {-0.28F, 0.037F},
                                   {-0.14F, 0.054F, 0.057F, -0.006F}, {-0.052F, 0.046F}, {-0.032F, 0.028F}})},
        ball_joint("Foot", 0.033F),
        {"Foot", foot(1, ground + 0.006F, 0)},
        {"Foot", foot(1.06F, ground, ground + 0.014F), walnut},
    };
}
// clang-format on

} // namespace

Model make_lay_figure() {
    Model model{.skeleton = make_lay_skeleton(), .metres_per_unit = 1, .textures = {wood_grain()}};
    for (int joint = 0; joint < model.skeleton.size(); ++joint) {
        model.humanoid[model.skeleton[joint].name] = joint;
    }
    const auto add = [&](const std::string& joint, Mesh mesh, const glm::vec3& colour) {
        model.parts.push_back(wooden_part(model.humanoid.at(joint), std::move(mesh), colour));
    };
    for (const Piece& piece : trunk_pieces()) {
        add(std::string(piece.joint), piece.mesh, piece.colour);
    }
    for (const Piece& piece : limb_pieces()) {
        add("left" + std::string(piece.joint), piece.mesh, piece.colour);
        add("right" + std::string(piece.joint), mirrored(piece.mesh), piece.colour);
    }
    return model;
}

} // namespace marionette::sandbox::puppet

#include "app/scenery/pavilion.hpp"

#include "app/scenery/landscape.hpp"

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

namespace marionette::scenery {
namespace {

using glm::vec3;
using Quad = std::array<vec3, 4>; ///< Anticlockwise from outside.

constexpr vec3 dark_wood{0.13F, 0.075F, 0.045F};
constexpr vec3 pale_wood{0.42F, 0.27F, 0.15F};
constexpr float eaves_m = 2.7F;

void add_quad(Mesh& mesh, const Quad& corners, const vec3& normal) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    mesh.positions.insert(mesh.positions.end(), corners.begin(), corners.end());
    mesh.normals.insert(mesh.normals.end(), corners.size(), normal);
    mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
}

class Builder {
public:
    explicit Builder(float half_width) : half_width_(half_width) {}

    void add_beam(const vec3& centre, const vec3& size, const vec3& colour) {
        for_each_face(centre, size, [&](const Quad& face, const vec3& normal) {
            const vec3 light = 1.2F * ambient_light(lighting_, normal) +
                               lighting_.sunlight * std::max(glm::dot(normal, lighting_.toward_sun), 0.0F);
            add_face(face, normal, [&](const vec3& corner) { return colour * light * (corner.y < 0.01F ? 0.6F : 1); });
        });
    }

    /// Of paper, lit from within.
    void add_lantern(const vec3& hook) {
        add_beam(hook - vec3{0, 0.15F, 0}, {0.012F, 0.3F, 0.012F}, dark_wood);
        add_beam(hook - vec3{0, 0.31F, 0}, {0.26F, 0.03F, 0.26F}, dark_wood);
        const vec3 centre = hook - vec3{0, 0.475F, 0};
        for_each_face(centre, {0.2F, 0.3F, 0.2F}, [&](const Quad& face, const vec3& normal) {
            add_face(face, normal, [&](const vec3& corner) {
                return (corner.y < centre.y ? vec3{1, 0.82F, 0.45F} : vec3{1, 0.45F, 0.12F}) *
                       (normal.x == 0 ? 1 : 0.85F);
            });
        });
    }

    Pavilion built;

private:
    static void for_each_face(const vec3& centre, const vec3& size, const auto& visit) {
        for (int axis = 0; axis < 3; ++axis) {
            for (const float sign : {-1.0F, 1.0F}) {
                const glm::mat3 unit(1);
                const vec3 normal = sign * unit[axis];
                const vec3 u = sign * unit[(axis + 1) % 3] * size / 2.0F;
                const vec3 v = unit[(axis + 2) % 3] * size / 2.0F;
                const vec3 middle = centre + normal * size / 2.0F;
                visit(Quad{middle - u - v, middle + u - v, middle + u + v, middle - u + v}, normal);
            }
        }
    }

    void add_face(const Quad& face, const vec3& normal, const auto& colour_at) {
        add_quad(built.timber, face, normal);
        for (const vec3& corner : face) {
            built.timber.colours.emplace_back(colour_at(corner), 1);
        }
        if (glm::dot(normal, lighting_.toward_sun) > 0) {
            add_shadow(face);
        }
    }

    /// The part of it that misses the deck is cut off.
    void add_shadow(const Quad& face) {
        std::vector<vec3> outline;
        for (const vec3& corner : face) {
            outline.push_back(corner - lighting_.toward_sun * (corner.y / lighting_.toward_sun.y));
        }
        for (const vec3& outward : {vec3{1, 0, 0}, vec3{-1, 0, 0}, vec3{0, 0, 1}, vec3{0, 0, -1}}) {
            outline = clipped(outline, outward);
        }
        Mesh& mesh = built.shadows;
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        mesh.positions.insert(mesh.positions.end(), outline.begin(), outline.end());
        mesh.normals.resize(mesh.positions.size(), {0, 1, 0});
        for (std::uint32_t corner = 2; corner < outline.size(); ++corner) {
            mesh.indices.insert(mesh.indices.end(), {first, first + corner - 1, first + corner});
        }
    }

    /// One step of Sutherland-Hodgman clipping, against an edge of the deck.
    [[nodiscard]] std::vector<vec3> clipped(const std::vector<vec3>& outline, const vec3& outward) const {
        std::vector<vec3> kept;
        for (std::size_t corner = 0; corner < outline.size(); ++corner) {
            const vec3& from = outline[corner];
            const vec3& to = outline[(corner + 1) % outline.size()];
            const float from_beyond = glm::dot(from, outward) - half_width_;
            const float to_beyond = glm::dot(to, outward) - half_width_;
            if (from_beyond <= 0) {
                kept.push_back(from);
            }
            if ((from_beyond <= 0) != (to_beyond <= 0)) {
                kept.push_back(glm::mix(from, to, from_beyond / (from_beyond - to_beyond)));
            }
        }
        return kept;
    }

    const Lighting& lighting_ = landscape_lighting();
    float half_width_;
};

/// `edge` is how far its posts are from the middle of the deck, and its sign says on which side.
void add_pergola(Builder& builder, float edge) {
    constexpr int bays = 4;
    constexpr int rafters = 12;
    const float length = 2 * std::abs(edge);
    const auto along = [&](int index, int count) {
        return length * (static_cast<float>(index) / static_cast<float>(count) - 0.5F);
    };
    const float inward = edge > 0 ? -1 : 1;
    for (int post = 0; post <= bays; ++post) {
        builder.add_beam({edge, eaves_m / 2, along(post, bays)}, {0.16F, eaves_m, 0.16F}, dark_wood);
        builder.add_lantern({edge + 0.42F * inward, eaves_m + 0.16F, along(post, bays)});
    }
    builder.add_beam({edge, eaves_m + 0.08F, 0}, {0.14F, 0.16F, length + 0.9F}, dark_wood);
    for (int rafter = 0; rafter <= rafters; ++rafter) {
        builder.add_beam({edge, eaves_m + 0.22F, along(rafter, rafters)}, {1.1F, 0.12F, 0.07F}, pale_wood);
    }
    builder.add_beam({edge, 0.62F, 0}, {0.11F, 0.05F, length}, pale_wood);
    builder.add_beam({edge, 0.05F, 0}, {0.13F, 0.1F, length}, dark_wood);
}

void add_rail(Builder& builder, float edge) {
    const float length = 2 * std::abs(edge);
    for (const float along : {-0.3F, -0.1F, 0.1F, 0.3F}) {
        builder.add_beam({along * length, 0.3F, edge}, {0.07F, 0.6F, 0.07F}, dark_wood);
    }
    builder.add_beam({0, 0.62F, edge}, {length, 0.05F, 0.11F}, pale_wood);
    builder.add_beam({0, 0.05F, edge}, {length, 0.1F, 0.13F}, dark_wood);
}

} // namespace

Pavilion make_pavilion(float half_width) {
    Builder builder(half_width);
    for (const float edge : {half_width - 0.06F, 0.06F - half_width}) {
        add_pergola(builder, edge);
        add_rail(builder, edge);
    }
    return std::move(builder.built);
}

} // namespace marionette::scenery

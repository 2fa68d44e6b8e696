#include "app/sandbox/scenes/duel/weapons.hpp"

#include "ik/model/surface.hpp"

#include <marionette/geometry.hpp>

namespace marionette::sandbox::duel {
namespace {

using glm::dvec2;
using Outline = std::vector<Vec3>;

constexpr Vec3 x_axis{1, 0, 0};
constexpr Vec3 y_axis{0, 1, 0};
constexpr Vec3 z_axis{0, 0, 1};

constexpr double guard_z = -0.066; // Just clear of the fist.
constexpr double buckler_y = -0.06;

/// Joins each closed outline to the next. They have equally many points, anticlockwise as seen from further along.
void add_loft(Mesh& mesh, std::span<const Outline> outlines) {
    const auto count = static_cast<std::uint32_t>(outlines.front().size());
    for (const Outline& outline : outlines) {
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        mesh.positions.insert(mesh.positions.end(), outline.begin(), outline.end());
        for (std::uint32_t point = 0; point < count && &outline != &outlines.front(); ++point) {
            const std::uint32_t own = first + point;
            const std::uint32_t next = first + (point + 1) % count;
            mesh.indices.insert(mesh.indices.end(), {own - count, next - count, next, own - count, next, own});
        }
    }
}

Outline ellipse(const Vec3& centre, const Vec3& u, const Vec3& v, int sides) {
    Outline outline;
    for (int side = 0; side < sides; ++side) {
        const double angle = full_turn * side / sides;
        outline.push_back(centre + u * std::cos(angle) + v * std::sin(angle));
    }
    return outline;
}

/// A solid of revolution about one of the frame's axes. Each point of the profile is a distance along it and a radius.
void add_turned(Mesh& mesh, const Vec3& origin, const Vec3& axis, const std::vector<dvec2>& profile, int sides) {
    const Vec3 u{axis.y, axis.z, axis.x};
    std::vector<Outline> outlines;
    outlines.reserve(profile.size());
    for (const dvec2& point : profile) {
        outlines.push_back(ellipse(origin + point.x * axis, point.y * u, point.y * glm::cross(axis, u), sides));
    }
    add_loft(mesh, outlines);
}

/// A place on a bar that bends in the plane x = 0.
struct Station {
    double y = 0;
    double z = 0;
    double half_width = 0; ///< Along X.
    double half_depth = 0; ///< In the plane.
};

void add_bar(Mesh& mesh, const std::vector<Station>& stations, int sides) {
    const auto centre = [&](std::size_t at) { return Vec3{0, stations[at].y, stations[at].z}; };
    const std::size_t last = stations.size() - 1;
    std::vector<Outline> outlines{Outline(sides, centre(0))};
    for (std::size_t at = 0; at <= last; ++at) {
        const Vec3 along = glm::normalize(centre(std::min(at + 1, last)) - centre(at == 0 ? 0 : at - 1));
        outlines.push_back(ellipse(centre(at), stations[at].half_width * x_axis,
                                   stations[at].half_depth * glm::cross(along, x_axis), sides));
    }
    outlines.emplace_back(sides, centre(last));
    add_loft(mesh, outlines);
}

/// A crossguard, from the stations of its arm toward +Y. The first is on the axis.
void add_cross(Mesh& mesh, const std::vector<Station>& arm) {
    std::vector<Station> whole(arm.rbegin(), arm.rend() - 1);
    for (Station& station : whole) {
        station.y = -station.y;
    }
    whole.insert(whole.end(), arm.begin(), arm.end());
    add_bar(mesh, whole, 6);
}

/// Ribbed, as if bound with cord, from the guard back to `end_z`.
void add_grip(Mesh& mesh, double end_z) {
    constexpr double rib_m = 0.016;
    const int steps = 2 * static_cast<int>((end_z - guard_z) / rib_m);
    std::vector<dvec2> profile;
    for (int step = 0; step <= steps; ++step) {
        const double along = static_cast<double>(step) / steps;
        profile.emplace_back(glm::mix(guard_z, end_z, along), 0.0145 - 0.003 * along - 0.0018 * (step % 2));
    }
    add_turned(mesh, Vec3(0), z_axis, profile, 10);
}

void add_sabre_hilt(Mesh& mesh) {
    add_grip(mesh, 0.06);
    add_turned(mesh, {0, 0, 0.058}, z_axis, {{0, 0}, {0, 0.016}, {0.014, 0.018}, {0.025, 0.012}, {0.03, 0}}, 10);
    // One bar is the back quillon, the shell and the knuckle bow.
    add_bar(mesh,
            {{0.07, guard_z - 0.026, 0.009, 0.007},
             {0.06, guard_z - 0.008, 0.009, 0.004},
             {0.035, guard_z, 0.028, 0.005},
             {0, guard_z, 0.042, 0.006},
             {-0.04, guard_z + 0.002, 0.038, 0.005},
             {-0.068, guard_z + 0.02, 0.026, 0.004},
             {-0.08, -0.01, 0.016, 0.004},
             {-0.074, 0.032, 0.011, 0.004},
             {-0.05, 0.062, 0.009, 0.004},
             {-0.01, 0.072, 0.008, 0.004}},
            10);
}

void add_arming_hilt(Mesh& mesh) {
    add_grip(mesh, 0.064);
    add_cross(mesh, {{0, guard_z - 0.003, 0.015, 0.016},
                     {0.02, guard_z, 0.014, 0.011},
                     {0.05, guard_z - 0.002, 0.009, 0.007},
                     {0.08, guard_z - 0.009, 0.009, 0.008},
                     {0.102, guard_z - 0.017, 0.012, 0.012},
                     {0.109, guard_z - 0.02, 0.006, 0.006}});
    // A wheel pommel, with a hollow in each face.
    add_turned(mesh, {0, 0, 0.085}, x_axis,
               {{-0.011, 0},
                {-0.011, 0.009},
                {-0.015, 0.012},
                {-0.015, 0.016},
                {-0.006, 0.027},
                {0.006, 0.027},
                {0.015, 0.016},
                {0.015, 0.012},
                {0.011, 0.009},
                {0.011, 0}},
               16);
    add_turned(mesh, {0, 0, 0.11}, z_axis, {{0, 0.007}, {0.007, 0.004}, {0.007, 0}}, 6);
}

void add_longsword_hilt(Mesh& mesh) {
    add_grip(mesh, 0.175);
    add_turned(mesh, {0, 0, 0.055}, z_axis, {{-0.006, 0.012}, {0, 0.018}, {0.006, 0.012}}, 10);
    add_cross(mesh, {{0, guard_z - 0.004, 0.016, 0.018},
                     {0.028, guard_z, 0.013, 0.011},
                     {0.12, guard_z, 0.008, 0.008},
                     {0.138, guard_z, 0.015, 0.015},
                     {0.152, guard_z, 0.005, 0.005}});
    add_turned(mesh, {0, 0, 0.17}, z_axis,
               {{0, 0}, {0, 0.015}, {0.01, 0.012}, {0.042, 0.026}, {0.056, 0.016}, {0.06, 0}}, 8);
}

/// A cross-section of a blade.
struct Section {
    double along = 0; ///< From 0 at the guard to 1 at the point.
    double half_width = 0;
    double half_thickness = 0;
    double fuller = 0; ///< The depth of the groove down each flat, as a share of `half_thickness`.
    double middle_y = 0;
};

/// They are thicker than real blades, so that one is still seen when its edge faces the player.
std::vector<Section> sections_of(SwordShape shape) {
    if (shape == SwordShape::sabre) {
        return {{0, 0.019, 0.007, 0, 0},           {0.05, 0.019, 0.007, 0.6, -0.003}, {0.2, 0.019, 0.007, 0.6, -0.011},
                {0.4, 0.019, 0.0065, 0.6, -0.017}, {0.58, 0.02, 0.006, 0.6, -0.017},  {0.74, 0.022, 0.006, 0, -0.011},
                {0.86, 0.021, 0.005, 0, -0.003},   {0.95, 0.013, 0.004, 0, 0.008},    {1, 0, 0, 0, 0.019}};
    }
    if (shape == SwordShape::arming_sword) {
        return {{0, 0.026, 0.006},
                {0.04, 0.026, 0.006, 0.7},
                {0.62, 0.02, 0.0055, 0.7},
                {0.7, 0.019, 0.0055},
                {0.9, 0.015, 0.005},
                {0.96, 0.009, 0.004},
                {1, 0, 0}};
    }
    return {{0, 0.029, 0.008},
            {0.03, 0.029, 0.008, 0.7},
            {0.36, 0.024, 0.007, 0.7},
            {0.42, 0.023, 0.007},
            {0.9, 0.015, 0.006},
            {0.97, 0.008, 0.004},
            {1, 0, 0}};
}

Outline outline_of(const Section& section, double z) {
    const double ridge = 0.4 * section.half_width;
    const double thick = section.half_thickness;
    Outline outline;
    for (const double side : {1.0, -1.0}) {
        for (const dvec2& point : {dvec2{0, section.half_width}, dvec2{thick, ridge},
                                   dvec2{thick * (1 - section.fuller), 0}, dvec2{thick, -ridge}}) {
            outline.emplace_back(side * point.x, section.middle_y + side * point.y, z);
        }
    }
    return outline;
}

/// How far in front of the buckler's centre its face is, at a share of its radius. It is a shallow dome.
double dome(double share) {
    return 0.012 - 0.024 * share * share;
}

} // namespace

Mesh blade_mesh(SwordShape shape, double length) {
    std::vector<Outline> outlines{outline_of({}, 0), outline_of({0, 0.006, 0.004}, guard_z)}; // The tang.
    for (const Section& section : sections_of(shape)) {
        outlines.push_back(outline_of(section, glm::mix(guard_z, -length, section.along)));
    }
    // Each facet has vertices of its own, so that the ridges stay sharp and the facets catch the light in turn.
    Mesh blade;
    const std::size_t facets = outlines.front().size();
    for (std::size_t facet = 0; facet < facets; ++facet) {
        for (const Outline& outline : outlines) {
            const auto own = static_cast<std::uint32_t>(blade.positions.size());
            blade.positions.insert(blade.positions.end(), {outline[facet], outline[(facet + 1) % facets]});
            if (&outline != &outlines.front()) {
                blade.indices.insert(blade.indices.end(), {own - 2, own - 1, own + 1, own - 2, own + 1, own});
            }
        }
    }
    ik::finish_normals(blade);
    return blade;
}

Mesh hilt_mesh(SwordShape shape) {
    Mesh hilt;
    if (shape == SwordShape::sabre) {
        add_sabre_hilt(hilt);
    } else if (shape == SwordShape::arming_sword) {
        add_arming_hilt(hilt);
    } else {
        add_longsword_hilt(hilt);
    }
    return ik::with_creased_normals(hilt);
}

Mesh buckler_mesh(double radius) {
    constexpr double thickness_m = 0.008;
    std::vector<dvec2> profile;
    for (const double share : {0.0, 0.5, 0.98}) {
        profile.emplace_back(dome(share) - thickness_m, share * radius);
    }
    for (const double share : {0.98, 0.5, 0.0}) {
        profile.emplace_back(dome(share), share * radius);
    }
    Mesh board;
    add_turned(board, buckler_y * y_axis, -y_axis, profile, 24);
    return ik::with_creased_normals(board);
}

Mesh buckler_boss_mesh(double radius) {
    constexpr int rivets = 8;
    constexpr double rivet_share = 0.72;
    const Vec3 centre = buckler_y * y_axis;
    const double boss = 0.3 * radius;
    const double front = dome(0.3);
    const double edge = dome(1);
    Mesh metal;
    add_turned(metal, centre, -y_axis,
               {{front - 0.008, 0},
                {front - 0.014, 1.25 * boss},
                {front + 0.002, 1.25 * boss},
                {front + 0.004, boss},
                {front + 0.45 * boss, 0.85 * boss},
                {front + 0.72 * boss, 0.5 * boss},
                {front + 0.82 * boss, 0}},
               16);
    add_turned(metal, centre, -y_axis,
               {{edge - 0.004, 0.91 * radius},
                {edge - 0.012, 0.94 * radius},
                {edge - 0.01, radius},
                {edge + 0.004, radius},
                {edge + 0.009, 0.94 * radius},
                {edge + 0.003, 0.91 * radius}},
               24);
    for (const Vec3& rivet : ellipse(centre - dome(rivet_share) * y_axis, rivet_share * radius * x_axis,
                                     rivet_share * radius * z_axis, rivets)) {
        add_turned(metal, rivet, -y_axis, {{-0.014, 0}, {-0.009, 0.009}, {0.001, 0.011}, {0.008, 0}}, 6);
    }
    const double foot_y = buckler_y - dome(0.6) + 0.006;
    add_bar(metal,
            {{foot_y, -0.6 * radius, 0.016, 0.004},
             {-0.02, -0.075, 0.011, 0.006},
             {0, -0.052, 0.012, 0.011},
             {0, 0.052, 0.012, 0.011},
             {-0.02, 0.075, 0.011, 0.006},
             {foot_y, 0.6 * radius, 0.016, 0.004}},
            8);
    return ik::with_creased_normals(metal);
}

} // namespace marionette::sandbox::duel

#include "ik/control/convex.hpp"
#include "ik/model/primitives.hpp"
#include "ik/model/surface.hpp"
#include "tests/ik/rigs.hpp"
#include "tests/support/catch.hpp"

#include <marionette/control.hpp>

namespace marionette::ik {
namespace {

Hull box(const Vec3& half) {
    std::vector<Vec3> corners;
    corners.reserve(8);
    for (int corner = 0; corner < 8; ++corner) {
        corners.push_back(half * (2.0 * Vec3(corner % 2, corner / 2 % 2, corner >= 4) - 1.0));
    }
    return make_hull(corners, 0);
}

double distance(const Hull& a, const Hull& b, const Rigid& a_from_b) {
    return gap_between(a, b, a_from_b, {0, 0, 1}, HUGE_VAL, 1e-7).distance;
}

double distance_to(std::span<const ConvexShape> shapes, const Vec3& point) {
    double least = HUGE_VAL;
    for (const ConvexShape& shape : shapes) {
        least = std::min(least, distance(make_hull(shape.points, shape.radius), make_hull({&point, 1}, 0), {}));
    }
    return least;
}

} // namespace

TEST_CASE("the distance from a box to a ball is that to its nearest point") {
    const Vec3 half{0.3, 0.1, 0.02};
    const Vec3 centre{0};
    const Hull ball = make_hull({&centre, 1}, 0.01);
    Random random;
    for (int trial = 0; trial < 500; ++trial) {
        const Vec3 place = random.direction() * random.between(0, 0.5);
        const double expected = glm::distance(place, glm::clamp(place, -half, half)) - 0.01;
        const double found = distance(box(half), ball, {place});
        CAPTURE(trial);
        CHECK((expected > 0 ? std::abs(found - expected) < 1e-6 : found <= 0));
    }
}

TEST_CASE("two cubes are as far apart as geometry says, face to face and edge to edge") {
    const Hull cube = box(Vec3{0.5});
    CHECK_THAT(distance(cube, cube, {{1.25, 0.3, -0.2}}), WithinAbs(0.25, 1e-6));
    // Each is turned by 45 degrees, so that an edge of one crosses an edge of the other.
    const Rigid a{{}, glm::angleAxis(half_turn / 4, Vec3{0, 1, 0})};
    const Rigid b{{2, 0, 0}, glm::angleAxis(half_turn / 4, Vec3{0, 0, 1})};
    CHECK_THAT(distance(cube, cube, inverse(a) * b), WithinAbs(2 - std::sqrt(2), 1e-6));
    CHECK(distance(cube, cube, {{0.9, 0.1, 0}}) <= 0);
}

TEST_CASE("a hull's capsule contains it") {
    Random random;
    for (int trial = 0; trial < 50; ++trial) {
        std::vector<Vec3> points(trial + 1);
        std::ranges::generate(points, [&] { return random.direction() * Vec3{0.3, 0.05, 0.1}; });
        const Capsule bounds = make_hull(points, 0.01).bounds;
        for (const Vec3& point : points) {
            CHECK(gap_between(bounds, Capsule{{point, point}}).distance <= -0.01 + 1e-6);
        }
    }
}

TEST_CASE("the shapes fitted to a bent link contain it, and leave its hollow free") {
    Mesh bent = transformed(box_mesh(), matrix_of(Transform{.position = {0.2, 0, 0}, .scale = {0.4, 0.05, 0.05}}));
    append_triangles(
        bent, transformed(cylinder_mesh(), matrix_of(Transform{.position = {0, 0, 0.2}, .scale = {0.05, 0.05, 0.4}})));
    const std::vector<ConvexShape> shapes = fit_convex_shapes(0, bent);
    CHECK(shapes.size() <= 8);
    for (std::size_t first = 0; first < bent.indices.size(); first += 3) {
        const auto corner = [&](std::size_t index) { return Vec3(bent.positions[bent.indices[first + index]]); };
        CHECK(distance_to(shapes, corner(0)) <= 1e-6);
        CHECK(distance_to(shapes, (corner(0) + corner(1) + corner(2)) / 3.0) <= 1e-6);
    }
    CHECK(distance_to(shapes, {0.12, 0, 0.12}) > 0.07); // It is 9.5 cm from the mesh, and inside its hull.
}

TEST_CASE("a mesh of a capsule is fitted by a capsule, and an empty one by nothing") {
    const std::vector<ConvexShape> shapes = fit_convex_shapes(0, capsule_mesh(0.03F, 0.2F));
    REQUIRE(shapes.size() == 1);
    CHECK(shapes[0].points.size() == 2);
    CHECK_THAT(shapes[0].radius, WithinAbs(0.031, 0.0015));
    CHECK(fit_convex_shapes(0, {}).empty());
}

} // namespace marionette::ik

#include "engine/formats/polygon.hpp"
#include "tests/support/catch.hpp"

#include <marionette/result.hpp>

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace marionette {
using namespace formats;
namespace {

using Outline = std::vector<glm::dvec2>;

constexpr double pi = std::numbers::pi;

/// Its tips are 2 from the centre, and its notches 1.
Outline star(int tips) {
    Outline outline;
    for (int corner = 0; corner < 2 * tips; ++corner) {
        const double angle = pi * corner / tips;
        outline.push_back((2.0 - corner % 2) * glm::dvec2(std::cos(angle), std::sin(angle)));
    }
    return outline;
}

/// With more corners along each edge.
Outline subdivided(const Outline& outline, int pieces) {
    Outline finer;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        for (int piece = 0; piece < pieces; ++piece) {
            finer.push_back(glm::mix(outline[index], outline[(index + 1) % outline.size()], 1.0 * piece / pieces));
        }
    }
    return finer;
}

std::vector<glm::vec3> placed(const Outline& outline, const glm::dquat& turn = {1, 0, 0, 0}) {
    std::vector<glm::vec3> corners(outline.size());
    std::ranges::transform(outline, corners.begin(), [&](const glm::dvec2& at) { return turn * glm::dvec3(at, 0); });
    return corners;
}

/// Each is negative if its triangle faces away from `normal`.
std::vector<double> areas_of(const std::vector<glm::vec3>& corners, const glm::dvec3& normal = {0, 0, 1}) {
    std::vector<double> areas;
    for (const CornerTriple& triangle : triangulate_polygon(corners)) {
        const auto at = [&](std::size_t i) { return glm::dvec3(corners.at(triangle[i])); };
        areas.push_back(glm::dot(glm::cross(at(1) - at(0), at(2) - at(0)), normal) / 2);
    }
    return areas;
}

double unsigned_sum(const std::vector<double>& areas) {
    double sum = 0;
    for (const double area : areas) {
        sum += std::abs(area);
    }
    return sum;
}

} // namespace

TEST_CASE("a face is covered once by n - 2 triangles that face its way, in any plane and from any corner") {
    const auto [shape, area] = GENERATE(table<Outline, double>({
        {{{0, 0}, {2, 0}, {2, 1}, {0, 1}}, 2},
        {{{0, 0}, {1, 4}, {2, 0}, {1, 8}}, 4}, // A dart, with its short diagonal outside.
        {{{1, 0}, {2, 0}, {2, 2}, {3, 2}, {3, 3}, {0, 3}, {0, 2}, {1, 2}}, 5}, // T
        {{{3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}, {0, 0}, {3, 0}}, 7}, // U
        {star(5), 10 * std::sin(pi / 5)},
        // A frame, cut open along one edge that is walked both ways.
        {{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}, 8},
    }));
    const int pieces = GENERATE(1, 2, 3);
    Outline outline = subdivided(shape, pieces);
    std::mt19937 random(1);
    std::normal_distribution<double> any;
    for (int trial = 0; trial < 40; ++trial) {
        const glm::dquat turn =
            trial < 8 ? glm::dquat(1, 0, 0, 0) : glm::normalize(glm::dquat{any(random), any(random), any(random), 1});
        std::reverse(outline.begin(), outline.end());
        std::rotate(outline.begin(), outline.begin() + trial % 3, outline.end());
        const std::vector<double> areas = areas_of(placed(outline, turn), turn * glm::dvec3(0, 0, trial % 2 * 2 - 1));
        CAPTURE(area, pieces, trial);
        REQUIRE(areas.size() == outline.size() - 2);
        REQUIRE(std::ranges::min(areas) > 1e-4);
        REQUIRE_THAT(unsigned_sum(areas), WithinAbs(area, 1e-5));
    }
}

TEST_CASE("a repeated corner adds no area") {
    const std::vector<double> areas = areas_of(placed({{0, 0}, {2, 0}, {2, 0}, {2, 2}, {1, 1}, {0, 2}, {0, 0}}));
    CHECK(areas.size() == 5);
    CHECK(unsigned_sum(areas) == 3);
}

TEST_CASE("faces of very many corners are covered, or refused") {
    Outline comb{{0, 0}};
    for (int tooth = 0; tooth < 10'000; ++tooth) {
        comb.insert(comb.end(), {{9, 2 * tooth}, {9, 2 * tooth + 1}, {1, 2 * tooth + 1}, {1, 2 * tooth + 2}});
    }
    comb.emplace_back(0, 20'000);
    CHECK(unsigned_sum(areas_of(placed(comb))) == 100'000);
    CHECK_THAT(unsigned_sum(areas_of(placed(star(1000)))), WithinAbs(2000 * std::sin(pi / 1000), 1e-4));
    CHECK_THROWS_WITH(triangulate_polygon(placed(star(50'000))), mentions("100000 corners"));
}

TEST_CASE("a face with no inside still gives n - 2 triangles of its own corners") {
    std::mt19937 random(2);
    for (const std::size_t count : {4, 5, 6, 9, 30, 20'000}) {
        for (int trial = 0; trial < (count < 100 ? 200 : 1); ++trial) {
            std::vector<glm::vec3> corners(count);
            const std::size_t side = trial % 2 == 0 ? 1000 : 3;
            std::ranges::generate(corners, [&] { return glm::vec3{random() % side, random() % side, 0}; });
            REQUIRE(areas_of(corners).size() == count - 2);
        }
    }
    CHECK(triangulate_polygon(placed({{0, 0}, {1, 0}, {2, 0}, {3, 0}})).size() == 2);
    CHECK(triangulate_polygon(placed({{0, 0}, {1, 0}, {NAN, 1}, {0, 1}})).size() == 2);
    CHECK(triangulate_polygon(placed({{0, 0}, {1, 0}})).empty());
}

} // namespace marionette

#include "engine/formats/polygon.hpp"

#include <marionette/result.hpp>

#include <GL/glu.h>
#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <cmath>
#include <memory>
#include <new>
#include <unordered_map>

namespace marionette::formats {
namespace {

using Point = glm::dvec2;
using Outline = std::vector<Point>;
using Triangles = std::vector<CornerTriple>;

/// A triangle this flat, in height over length, may be three corners in line, and face either way by rounding.
constexpr double sliver_height = 1e-3;

/// Positive if they turn anticlockwise.
double twice_area(const Point& a, const Point& b, const Point& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Also true if they turn clockwise.
bool is_sliver(const Point& a, const Point& b, const Point& c) {
    const double longest = std::max({glm::dot(b - a, b - a), glm::dot(c - b, c - b), glm::dot(a - c, a - c)});
    return twice_area(a, b, c) <= sliver_height * longest;
}

/// The face seen along the axis nearest to its normal, from the side where it runs anticlockwise. Dropping an axis
/// rounds nothing, so edges that touch still do. Empty if the face has no area, or is not finite.
Outline flattened(std::span<const glm::vec3> corners) {
    const glm::dvec3 first = corners[0];
    glm::dvec3 normal(0);
    for (std::size_t index = 2; index < corners.size(); ++index) {
        normal += glm::cross(glm::dvec3(corners[index - 1]) - first, glm::dvec3(corners[index]) - first);
    }
    if (!std::isnormal(glm::length(normal))) {
        return {};
    }
    const glm::dvec3 size = glm::abs(normal);
    const int axis = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
    Outline outline(corners.size());
    std::ranges::transform(corners, outline.begin(), [&](const glm::vec3& corner) {
        return Point(corner[(axis + 1) % 3], normal[axis] > 0 ? corner[(axis + 2) % 3] : -corner[(axis + 2) % 3]);
    });
    return outline;
}

bool is_strictly_convex(const Outline& outline) {
    const std::size_t count = outline.size();
    for (std::size_t index = 0; index < count; ++index) {
        if (is_sliver(outline[index], outline[(index + 1) % count], outline[(index + 2) % count])) {
            return false;
        }
    }
    return true;
}

Triangles fan(std::span<const glm::vec3> corners) {
    // The shorter diagonal keeps a bent quad closer to its surface.
    if (corners.size() == 4 && glm::distance(corners[0], corners[2]) >= glm::distance(corners[1], corners[3])) {
        return {{0, 1, 3}, {1, 2, 3}};
    }
    Triangles triangles;
    for (std::uint32_t index = 2; index < corners.size(); ++index) {
        triangles.push_back({0, index - 1, index});
    }
    return triangles;
}

/// GLU sweeps along X, and is slow where its sweep line meets many edges at once, as along the teeth of a comb.
void turn_for_sweep(Outline& outline) {
    Point low = outline[0];
    Point high = low;
    Point travel(0);
    for (std::size_t index = 0; index < outline.size(); ++index) {
        low = glm::min(low, outline[index]);
        high = glm::max(high, outline[index]);
        travel += glm::abs(outline[(index + 1) % outline.size()] - outline[index]);
    }
    if (travel.x * (high.y - low.y) > travel.y * (high.x - low.x)) {
        std::ranges::transform(outline, outline.begin(), [](const Point& point) { return Point(-point.y, point.x); });
    }
}

/// Whether there are more crossings than corners. GLU makes a vertex of each crossing and cannot be stopped, so a few
/// thousand scrambled corners would take it gigabytes. This compares the same pairs of edges as its sweep would.
bool is_tangled(const Outline& outline) {
    constexpr std::size_t most_pairs = 200'000'000; // About two seconds of GLU's time.
    std::vector<std::array<Point, 2>> edges;
    edges.reserve(outline.size());
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const Point& from = outline[index];
        const Point& to = outline[(index + 1) % outline.size()];
        edges.push_back(from.x < to.x ? std::array{from, to} : std::array{to, from});
    }
    std::ranges::sort(edges, {}, [](const std::array<Point, 2>& edge) { return edge[0].x; });
    const auto separates = [](const std::array<Point, 2>& line, const std::array<Point, 2>& ends) {
        return twice_area(line[0], line[1], ends[0]) * twice_area(line[0], line[1], ends[1]) < 0;
    };
    std::size_t pairs = 0;
    std::size_t crossings = 0;
    for (auto edge = edges.begin(); edge != edges.end() && crossings <= outline.size(); ++edge) {
        for (auto other = edge + 1; other != edges.end() && (*other)[0].x < (*edge)[1].x; ++other, ++pairs) {
            crossings += separates(*edge, *other) && separates(*other, *edge) ? 1 : 0;
        }
        if (pairs > most_pairs) {
            throw Failure(fmt::format("a face of {} corners is too intricate to triangulate; export it as triangles",
                                      outline.size()));
        }
    }
    return crossings > outline.size();
}

/// By GLU's tessellator, which needs no OpenGL context. Repeated corners are left out.
Triangles tessellated(const Outline& outline) {
    using Corners = std::vector<const Point*>;
    const std::unique_ptr<GLUtesselator, decltype(&gluDeleteTess)> tessellator(gluNewTess(), gluDeleteTess);
    if (!tessellator) {
        throw std::bad_alloc();
    }
    const auto on = [&](GLenum event, auto* function) {
        gluTessCallback(tessellator.get(), event, reinterpret_cast<void (*)()>(function));
    };
    const auto add_corner = [](void* point, void* corners) {
        static_cast<Corners*>(corners)->push_back(static_cast<const Point*>(point));
    };
    // Where edges touch or cross, the nearest of their corners stands in, since the caller has no other vertices.
    const auto pick_corner = [](GLdouble*, void** points, GLfloat* weights, void** picked) {
        *picked = points[std::max_element(weights, weights + 4) - weights];
        *picked = *picked != nullptr ? *picked : points[0];
    };
    const auto ignore_edge_flag = [](GLboolean) {}; // Having this callback turns fans and strips into triangles.
    on(GLU_TESS_VERTEX_DATA, +add_corner);
    on(GLU_TESS_COMBINE, +pick_corner);
    on(GLU_TESS_EDGE_FLAG, +ignore_edge_flag);
    gluTessProperty(tessellator.get(), GLU_TESS_WINDING_RULE, GLU_TESS_WINDING_NONZERO);
    gluTessNormal(tessellator.get(), 0, 0, 1);

    Corners corners;
    gluTessBeginPolygon(tessellator.get(), &corners);
    gluTessBeginContour(tessellator.get());
    for (const Point& point : outline) {
        std::array<GLdouble, 3> place{point.x, point.y, 0};
        gluTessVertex(tessellator.get(), place.data(), const_cast<Point*>(&point)); // GLU only hands it back.
    }
    gluTessEndContour(tessellator.get());
    gluTessEndPolygon(tessellator.get());

    Triangles triangles;
    for (std::size_t first = 0; first + 2 < corners.size(); first += 3) {
        const auto at = [&](std::size_t i) { return static_cast<std::uint32_t>(corners[first + i] - outline.data()); };
        if (at(0) != at(1) && at(1) != at(2) && at(2) != at(0)) {
            triangles.push_back({at(0), at(1), at(2)});
        }
    }
    return triangles;
}

/// GLU joins corners that are in line into triangles with no area. This flips the diagonal between a sliver and its
/// neighbour wherever that makes the smaller of the two larger.
void flip_slivers(const Outline& outline, Triangles& triangles) {
    using Edge = std::array<std::uint32_t, 2>;
    std::unordered_map<std::uint64_t, std::size_t> triangle_left_of;
    std::vector<Edge> pending;
    const auto key = [](std::uint32_t from, std::uint32_t to) { return std::uint64_t{from} << 32U | to; };
    const auto area = [&](const CornerTriple& t) { return twice_area(outline[t[0]], outline[t[1]], outline[t[2]]); };
    const auto is_flat = [&](const CornerTriple& t) { return is_sliver(outline[t[0]], outline[t[1]], outline[t[2]]); };
    const auto note_edges = [&](std::size_t index) {
        for (std::size_t side = 0; side < 3; ++side) {
            const Edge& edge = pending.emplace_back(Edge{triangles[index][side], triangles[index][(side + 1) % 3]});
            triangle_left_of[key(edge[0], edge[1])] = index;
        }
    };
    if (std::ranges::none_of(triangles, is_flat)) {
        return;
    }
    for (std::size_t index = 0; index < triangles.size(); ++index) {
        note_edges(index);
    }
    // The cover is right after any number of flips, so they can be cut short.
    constexpr std::size_t flips_per_triangle = 16;
    for (std::size_t flips = 0; !pending.empty() && flips < flips_per_triangle * triangles.size();) {
        const std::uint32_t from = pending.back()[0];
        const std::uint32_t to = pending.back()[1];
        pending.pop_back();
        const auto left = triangle_left_of.find(key(from, to));
        const auto right = triangle_left_of.find(key(to, from));
        if (left == triangle_left_of.end() || right == triangle_left_of.end()) {
            continue;
        }
        const std::array pair{left->second, right->second};
        CornerTriple& one = triangles[pair[0]];
        CornerTriple& other = triangles[pair[1]];
        const auto apex = [&](const CornerTriple& t) {
            return *std::ranges::find_if(t, [&](std::uint32_t corner) { return corner != from && corner != to; });
        };
        const CornerTriple new_one{from, apex(other), apex(one)};
        const CornerTriple new_other{to, apex(one), apex(other)};
        if ((is_flat(one) || is_flat(other)) &&
            std::min(area(new_one), area(new_other)) > std::max(std::min(area(one), area(other)), 0.0)) {
            triangle_left_of.erase(left);
            triangle_left_of.erase(right);
            one = new_one;
            other = new_other;
            std::ranges::for_each(pair, note_edges);
            ++flips;
        }
    }
}

} // namespace

std::vector<CornerTriple> triangulate_polygon(std::span<const glm::vec3> corners) {
    if (corners.size() <= 3) {
        return fan(corners);
    }
    Outline outline = flattened(corners);
    if (outline.empty() || is_strictly_convex(outline)) {
        return fan(corners);
    }
    turn_for_sweep(outline);
    Triangles triangles = is_tangled(outline) ? Triangles() : tessellated(outline);
    if (triangles.empty() || triangles.size() > corners.size() - 2) { // Only a face that crosses itself needs more.
        return fan(corners);
    }
    flip_slivers(outline, triangles);
    triangles.resize(corners.size() - 2, CornerTriple{});
    return triangles;
}

} // namespace marionette::formats

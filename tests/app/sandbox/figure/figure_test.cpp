#include "app/sandbox/figure/figure.hpp"
#include "engine/input/bare_hand.hpp"
#include "ik/body/sides.hpp"
#include "ik/model/surface.hpp"
#include "tests/support/catch.hpp"

#include <random>
#include <set>

namespace marionette {
using namespace figure;
using namespace ik;
namespace {

const Rigid head{{0, 1.6, 0}};
const Quat thumb_up = glm::angleAxis(half_turn / 2, Vec3{1, 0, 0});
const Rigid right_grip{{0.15, 1.2, -0.3}, thumb_up};

struct Stage {
    MeshLibrary meshes;
    Figure figure{meshes, ASSETS_DIR};
    Rigid eyes = head;

    /// What the GPU would draw for each item, with the left hand as the mirror image of the right.
    std::vector<Mesh> drawn(const HandPose& hand, unsigned camera = seen_by::light) {
        figure.step(eyes, {{{mirrored(hand.grip), hand.trigger, hand.squeeze}, hand}}, SolverKind::automatic, 0);
        DrawList list;
        list.joints.resize(3); // Something else was drawn first.
        figure.draw(list);
        std::vector<Mesh> posed;
        for (const DrawItem& item : list.items) {
            const SharedMesh& asset = meshes[item.mesh];
            if ((item.cameras & camera) != 0) {
                posed.push_back(item.first_joint ? skin_mesh(item.skinning, *asset.mesh, *asset.weights,
                                                             std::span(list.joints).subspan(*item.first_joint))
                                                 : transformed(*asset.mesh, glm::dmat4(item.world_from_mesh)));
            }
        }
        return posed;
    }

    /// The right arm's vertices in its grip's frame.
    std::vector<Vec3> skin_in_grip(float trigger, float squeeze) {
        const Mesh arm = drawn({right_grip, trigger, squeeze})[right];
        std::vector<Vec3> points(arm.positions.size());
        std::transform(arm.positions.begin(), arm.positions.end(), points.begin(),
                       [](const glm::vec3& position) { return inverse(right_grip) * Vec3(position); });
        return points;
    }
};

template <typename Visit>
void for_each_triangle(const Mesh& mesh, Visit visit) {
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        visit(std::array<Vec3, 3>{mesh.positions[mesh.indices[first]], mesh.positions[mesh.indices[first + 1]],
                                  mesh.positions[mesh.indices[first + 2]]});
    }
}

double volume_of(const Mesh& mesh) {
    double volume = 0;
    for_each_triangle(mesh, [&](const auto& p) { volume += glm::dot(p[0], glm::cross(p[1], p[2])) / 6; });
    return volume;
}

/// The area that a plane cuts from a closed mesh, within 7 cm of `centre`, by the shoelace formula.
double cross_section(const Mesh& mesh, const Vec3& centre, const Vec3& normal) {
    double area = 0;
    for_each_triangle(mesh, [&](const auto& corners) {
        std::array<Vec3, 2> cut{Vec3(0), Vec3(0)};
        for (std::size_t side = 0; side < 3; ++side) {
            const Vec3 from = corners[side] - centre;
            const Vec3 to = corners[(side + 1) % 3] - centre;
            const double below = -glm::dot(from, normal);
            const double above = glm::dot(to, normal);
            if ((below > 0) == (above >= 0)) {
                cut[below > 0 ? 1 : 0] = glm::mix(from, to, below / (below + above));
            }
        }
        area += glm::length(cut[0]) < 0.07 ? glm::dot(glm::cross(cut[0], cut[1]), normal) / 2 : 0;
    });
    return area;
}

double distance_to(const Mesh& mesh, const Vec3& point) {
    double nearest = std::numeric_limits<double>::infinity();
    for (const glm::vec3& position : mesh.positions) {
        nearest = std::min(nearest, glm::distance(Vec3(position), point));
    }
    return nearest;
}

} // namespace

TEST_CASE("the arms and the mannequin are closed, face outward and keep to their budget") {
    const std::vector<Mesh> parts = Stage().drawn({right_grip});
    // Two arms, the shirt, a seat and two legs, two shoes, the head and its visor.
    const std::vector<std::size_t> pieces{1, 1, 1, 3, 2, 1, 1};
    REQUIRE(parts.size() == pieces.size());
    std::size_t triangles = 0;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        const Mesh& mesh = parts[part];
        CAPTURE(part);
        std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
        for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
            edges.emplace(mesh.indices[corner], mesh.indices[corner - corner % 3 + (corner + 1) % 3]);
        }
        CHECK(edges.size() == mesh.indices.size());
        CHECK(std::all_of(edges.begin(), edges.end(), [&](const auto& edge) {
            return edges.contains({edge.second, edge.first});
        }));
        CHECK(mesh.positions.size() + mesh.indices.size() / 3 - edges.size() / 2 ==
              2 * pieces[part]); // Euler: no handles.
        CHECK(volume_of(mesh) > 0);
        triangles += mesh.indices.size() / 3;
    }
    CHECK(triangles <= 2 * 5000 + 4000);
    CHECK_THAT(volume_of(parts[right]), WithinAbs(0.0035, 0.001)); // An adult's arm is about 5% of 70 litres.
}

TEST_CASE("the left arm is drawn as the mirror image of the right") {
    const std::vector<Mesh> parts = Stage().drawn({right_grip, 0.3F, 0.8F});
    const Mesh expected = mirrored(parts[right]);
    for (std::size_t vertex = 0; vertex < expected.positions.size(); ++vertex) {
        REQUIRE(glm::distance(parts[left].positions[vertex], expected.positions[vertex]) < 1e-5);
        REQUIRE(glm::distance(parts[left].normals[vertex], expected.normals[vertex]) < 1e-4);
    }
}

TEST_CASE("the eyes see nothing of the head or the neck, wherever they look") {
    Stage stage;
    const Quat look = glm::angleAxis(GENERATE(0.0, 1.2), Vec3{0, 1, 0}) *
                      glm::angleAxis(GENERATE(0.6, 0.0, -0.7, -1.4), Vec3{1, 0, 0});
    stage.eyes = {head.position, look};
    const std::vector<Mesh> meshes = stage.drawn({right_grip}, seen_by::eyes);
    REQUIRE_FALSE(meshes.empty());
    for (const Mesh& mesh : meshes) {
        for (const glm::vec3& position : mesh.positions) {
            const Vec3 seen = inverse(stage.eyes) * Vec3(position);
            if (glm::length(seen) < 0.1 && seen.z < -0.3 * glm::length(seen)) {
                // Only a shoulder that the face is turned onto may be so near. The neck is over 12 cm from its joint.
                REQUIRE(glm::distance(Vec3(position), stage.figure.arm(left).shoulder) < 0.09);
            }
        }
    }
}

TEST_CASE("the drawn palm is on the grip in the same frame, under both solvers") {
    Stage stage;
    std::mt19937 random(2);
    std::normal_distribution normal;
    std::uniform_real_distribution spread(-0.22, 0.22);
    for (int frame = 0; frame < 400; ++frame) {
        const Rigid grip{Vec3{0.18 + spread(random), 1.38 + spread(random), -0.02 + spread(random)},
                         glm::normalize(Quat{normal(random), normal(random), normal(random), normal(random)})};
        const std::array<HandPose, 2> hands{{{mirrored(grip)}, {grip}}};
        stage.figure.step(head, hands, frame % 3 == 0 ? SolverKind::analytic : SolverKind::ccd, 0.01);
        for (const std::size_t side : both_sides) {
            const ArmJoints& arm = stage.figure.arm(side);
            REQUIRE(glm::distance(arm.palm, hands[side].grip.position) < 1e-4);
            REQUIRE(glm::distance(arm.wrist, hands[side].grip * Vec3{side == left ? -0.03 : 0.03, 0.08, 0}) < 1e-4);
            REQUIRE_THAT(glm::distance(arm.shoulder, arm.elbow), WithinAbs(0.30, 1e-5));
            REQUIRE_THAT(glm::distance(arm.elbow, arm.wrist), WithinAbs(0.25, 1e-5));
        }
    }
}

TEST_CASE("a fist closes round the grip's Z axis, and an open hand does not") {
    Stage stage;
    const auto sectors_with_skin = [&](float pull) {
        std::set<double> sectors;
        for (const Vec3& point : stage.skin_in_grip(pull, pull)) {
            const double radius = std::hypot(point.x, point.y);
            if (std::abs(point.z) < 0.02 && radius < 0.035) {
                REQUIRE(radius > 0.004);
                sectors.insert(std::floor(std::atan2(point.y, point.x) / full_turn * 8));
            }
        }
        return sectors.size();
    };
    CHECK(sectors_with_skin(0) <= 4);
    CHECK(sectors_with_skin(1) == 8);
}

TEST_CASE("the trigger curls the index finger alone, and squeezing curls the rest") {
    Stage stage;
    const std::vector<Vec3> open = stage.skin_in_grip(0, 0);
    const std::vector<Vec3> triggered = stage.skin_in_grip(1, 0);
    const std::vector<Vec3> squeezed = stage.skin_in_grip(0, 1);
    std::array<double, 2> by_trigger{}; // The farthest move of the index finger's skin, and of the other fingers'.
    std::array<double, 2> by_squeeze{};
    for (std::size_t vertex = 0; vertex < open.size(); ++vertex) {
        if (open[vertex].y < -0.04) {
            const std::size_t finger = open[vertex].z < -0.018 ? 0 : 1;
            by_trigger[finger] = std::max(by_trigger[finger], glm::distance(open[vertex], triggered[vertex]));
            by_squeeze[finger] = std::max(by_squeeze[finger], glm::distance(open[vertex], squeezed[vertex]));
        }
    }
    CHECK(by_trigger[0] > 0.07);
    CHECK(by_trigger[1] < 0.001);
    CHECK(by_squeeze[0] < 0.001);
    CHECK(by_squeeze[1] > 0.07);
}

TEST_CASE("the forearm keeps its girth as the hand rolls") {
    Stage stage;
    const auto girths = [&](double degrees) {
        const Quat facing = glm::angleAxis(glm::radians(degrees), Vec3{0, 0, 1}) * thumb_up;
        const Rigid grip = Rigid{{0.2, 1.35, -0.44}, facing} * Rigid{-wrist_in_right_grip};
        const Mesh skin = stage.drawn({grip})[right];
        const ArmJoints& arm = stage.figure.arm(right);
        std::array<double, 8> areas{};
        for (std::size_t cut = 0; cut < areas.size(); ++cut) {
            areas[cut] = cross_section(skin, glm::mix(arm.wrist, arm.elbow, 0.1 * static_cast<double>(cut)),
                                       glm::normalize(arm.wrist - arm.elbow));
        }
        return areas;
    };
    const auto unrolled = girths(0);
    for (const double degrees : {-150.0, -90.0, 90.0, 150.0, 180.0}) {
        const auto rolled = girths(degrees);
        for (std::size_t cut = 0; cut < rolled.size(); ++cut) {
            CAPTURE(degrees, cut);
            CHECK(rolled[cut] / unrolled[cut] > 0.9);
        }
    }
}

TEST_CASE("a bare hand's joints turn the drawn fingers: a pinch brings the index finger to the thumb") {
    Stage stage;
    const auto gap_at_tips = [&](double pinch) {
        const HandJoints joints = pose_bare_hand(right, right_grip, pinch);
        const Mesh skin = stage.drawn({.grip = grip_of(right, joints), .joints = &joints})[right];
        const HandJoints pinching = pose_bare_hand(right, right_grip, 1);
        return std::min(distance_to(skin, pinching[hand_joint::index_tip].position),
                        distance_to(skin, pinching[hand_joint::thumb_tip].position));
    };
    CHECK(gap_at_tips(0) > 0.02);
    CHECK(gap_at_tips(1) < 0.012);
}

TEST_CASE("the torso stays joined to a shoulder that reaches") {
    Stage stage;
    const std::vector<Mesh> parts = stage.drawn({{{5, 1.4, 0}}});
    const auto outermost = [](const glm::vec3& a, const glm::vec3& b) { return a.x < b.x; };
    const Mesh& torso = parts[2];
    CHECK(std::max_element(torso.positions.begin(), torso.positions.end(), outermost)->x >
          stage.figure.arm(right).shoulder.x);
}

TEST_CASE("a figure with no assets names the file that is missing") {
    MeshLibrary meshes;
    CHECK_THROWS_WITH(Figure(meshes, "nowhere"), mentions("arm.skel: no such file"));
}

} // namespace marionette

// Bone heat (Baran and Popovic, 2007): for each joint, solve (L + H) w = H p. L is the cotangent Laplacian, the
// diagonal H couples each point to its nearest visible bone, and p is 1 where that bone is the joint's. We keep L's
// edge weights and H positive, so the system is always solvable and every weight lies between 0 and 1.
#include "ik/skin/diffusion.hpp"
#include "ik/skin/islands.hpp"
#include "ik/skin/triangle_tree.hpp"
#include "ik/skin/weights.hpp"

#include <Eigen/SparseCore>

#include <algorithm>
#include <map>

namespace marionette::ik {
namespace {

using Matrix = Eigen::SparseMatrix<double>;
using PointWeights = std::vector<std::vector<Influence>>;

constexpr double min_edge_weight = 0.02; // A regular mesh's edges weigh 0.58.
constexpr double max_cotangent = 100;
constexpr double occluded_coupling =
    0.01; // Scales H where no bone is visible, so that the point follows its neighbours.
constexpr double max_coupling = 1e6;
constexpr double max_bone_distance = 3; // Times the nearest bone's distance.
constexpr std::size_t max_candidates = 8;
constexpr double tie_tolerance = 1e-3; // Of the distance. Bones whose nearest points are this close share the point.
constexpr double cutoff = 0.01;        // Subtracted from every weight, so that an influence fades to zero smoothly.

struct Surface {
    Matrix laplacian;
    std::vector<double> areas;
    std::vector<Vec3> normals; ///< Of any length.
};

Surface surface_of(const Island& island) {
    const std::size_t count = island.points.size();
    Surface geometry{Matrix(static_cast<Eigen::Index>(count), static_cast<Eigen::Index>(count)),
                     std::vector<double>(count), std::vector<Vec3>(count, Vec3(0))};
    std::vector<Eigen::Triplet<double>> entries;
    entries.reserve(island.indices.size() + count);
    for (std::size_t corner = 0; corner < island.indices.size(); ++corner) {
        const auto after = [&](std::size_t steps) {
            return island.indices[corner - corner % 3 + (corner + steps) % 3];
        };
        const Vec3 a = island.points[after(1)] - island.points[after(0)];
        const Vec3 b = island.points[after(2)] - island.points[after(0)];
        const Vec3 normal = glm::cross(a, b);
        const double twice_area = glm::length(normal);
        const double cotangent = twice_area > 0 ? glm::dot(a, b) / twice_area : 0;
        entries.emplace_back(std::max(after(1), after(2)), std::min(after(1), after(2)),
                             -std::clamp(cotangent, -max_cotangent, max_cotangent) / 2);
        geometry.areas[after(0)] += twice_area / 6;
        geometry.normals[after(0)] += normal;
    }
    for (std::size_t point = 0; point < count; ++point) {
        entries.emplace_back(point, point, 0);
    }
    // The lower triangle alone, which is all that the solver reads.
    geometry.laplacian.setFromTriplets(entries.begin(), entries.end());
    Eigen::VectorXd sums = Eigen::VectorXd::Zero(geometry.laplacian.cols());
    for (Eigen::Index column = 0; column < geometry.laplacian.cols(); ++column) {
        for (Matrix::InnerIterator edge(geometry.laplacian, column); edge; ++edge) {
            if (edge.row() != column) {
                edge.valueRef() = std::min(edge.value(), -min_edge_weight);
                sums[edge.row()] -= edge.value();
                sums[column] -= edge.value();
            }
        }
    }
    geometry.laplacian.diagonal() = sums;
    return geometry;
}

struct Candidate {
    double distance = 0;
    int joint = 0;
    Vec3 point{0};
};

/// The `count` nearest bones, nearest first. A tie goes to the later joint.
std::span<const Candidate> nearest_bones(const Vec3& point, std::span<const Bone> bones, std::vector<Candidate>& all,
                                         std::size_t count) {
    all.clear();
    for (const Bone& bone : bones) {
        const Vec3 on_bone = nearest_point(bone, point);
        all.push_back({glm::distance(point, on_bone), bone.joint, on_bone});
    }
    const auto end = all.begin() + static_cast<std::ptrdiff_t>(std::min(count, all.size()));
    std::partial_sort(all.begin(), end, all.end(), [](const Candidate& a, const Candidate& b) {
        return std::pair(a.distance, b.joint) < std::pair(b.distance, a.joint);
    });
    return {all.begin(), end};
}

struct HeatSource {
    int joint = 0;
    int tied_joint = 0; ///< Gets half the heat if it is equally near; otherwise it equals `joint`.
    double coupling = 0;
};

/// Couples each point to the nearest bone that is visible through the mesh's interior. Only the point's own island can
/// occlude, so that clothes bind like the body under them.
std::vector<HeatSource> find_heat_sources(const Island& island, const Surface& geometry, std::span<const Bone> bones) {
    std::vector<Candidate> scratch;
    // Decide by a vote whether normals point outward, as a mesh may be inside out or have some triangles flipped.
    double inward = 0;
    double votes = 0;
    for (std::size_t i = 0; i < island.points.size(); i += 1 + island.points.size() / 1000) {
        const Vec3 toward = nearest_bones(island.points[i], bones, scratch, 1)[0].point - island.points[i];
        inward -= glm::sign(glm::dot(geometry.normals[i], toward));
        ++votes;
    }
    const double outward = std::abs(inward) > 0.15 * votes ? glm::sign(inward) : 0;

    const TriangleTree tree(island.points, island.indices);
    std::vector<HeatSource> sources;
    for (std::size_t i = 0; i < island.points.size(); ++i) {
        const Vec3& point = island.points[i];
        const std::span<const Candidate> near = nearest_bones(point, bones, scratch, max_candidates);
        const auto visible = std::find_if(near.begin(), near.end(), [&](const Candidate& bone) {
            return bone.distance <= max_bone_distance * near[0].distance &&
                   outward * glm::dot(geometry.normals[i], bone.point - point) <= 0 && !tree.crosses(point, bone.point);
        });
        const Candidate& owner = visible != near.end() ? *visible : near[0];
        const double coupling =
            owner.distance > 0 ? geometry.areas[i] / (owner.distance * owner.distance) : max_coupling;
        const Candidate* const next = &owner + 1;
        const bool tied = next != near.data() + near.size() &&
                          glm::distance(next->point, owner.point) <= tie_tolerance * owner.distance;
        sources.push_back({owner.joint, tied ? next->joint : owner.joint,
                           std::clamp(coupling * (visible != near.end() ? 1 : occluded_coupling), 1e-9, max_coupling)});
    }
    return sources;
}

PointWeights diffuse_heat(const Island& island, std::span<const Bone> bones, const ProgressReport& progress) {
    Surface geometry = surface_of(island);
    const std::vector<HeatSource> sources = find_heat_sources(island, geometry, bones);
    progress(0.4);
    Matrix& matrix = geometry.laplacian;
    std::map<int, std::vector<DiffusionSolver::Entry>> heat_by_joint;
    for (int point = 0; point < std::ssize(sources); ++point) {
        const auto [joint, tied_joint, coupling] = sources[point];
        matrix.coeffRef(point, point) += coupling;
        heat_by_joint[joint].push_back({point, joint == tied_joint ? coupling : coupling / 2});
        if (joint != tied_joint) {
            heat_by_joint[tied_joint].push_back({point, coupling / 2});
        }
    }
    const auto entries = static_cast<std::size_t>(matrix.nonZeros());
    DiffusionSolver solver({{matrix.outerIndexPtr(), sources.size() + 1},
                            {matrix.innerIndexPtr(), entries},
                            {matrix.valuePtr(), entries}});

    PointWeights weights(sources.size());
    double done = 0;
    for (const auto& [joint, heat] : heat_by_joint) {
        progress(0.8 + 0.2 * done++ / static_cast<double>(heat_by_joint.size()));
        for (const auto& [point, warmth] : solver.solve(heat, cutoff)) {
            weights[point].push_back({static_cast<std::uint32_t>(joint), static_cast<float>(warmth - cutoff)});
        }
    }
    for (std::size_t i = 0; i < weights.size(); ++i) {
        if (weights[i].empty()) { // Over a hundred joints share it evenly, so all fell below the cutoff.
            weights[i].push_back({static_cast<std::uint32_t>(sources[i].joint), 1});
        }
    }
    return weights;
}

/// Whether one joint is an ancestor of the other, or they are the same.
bool on_same_branch(const Skeleton& skeleton, std::uint32_t a, std::uint32_t b) {
    return a == b || is_below(skeleton, static_cast<int>(std::max(a, b)), static_cast<int>(std::min(a, b)));
}

/// Heat leaks across the web between fingers, so fade out a branch of the skeleton where another outweighs it.
void separate_branches(const Skeleton& skeleton, std::vector<Influence>& influences) {
    const std::vector<Influence> before = influences;
    for (Influence& influence : influences) {
        float own = 0;
        float other_branches = 0;
        for (const Influence& other : before) {
            if (!on_same_branch(skeleton, influence.joint, other.joint)) {
                other_branches += other.weight;
            } else if (other.joint >= influence.joint) {
                own += other.weight;
            }
        }
        influence.weight *= glm::smoothstep(0.38F, 0.5F, own / (own + other_branches));
    }
    std::erase_if(influences, [](const Influence& influence) { return influence.weight < 1e-4F; });
    if (influences.empty()) { // Many branches meet here, and none dominates.
        influences = before;
    }
}

} // namespace

SkinWeights smooth_weights(const Mesh& mesh, const Skeleton& skeleton, std::span<const Bone> bones,
                           const ProgressReport& progress) {
    const Islands found = find_islands(mesh);
    double all_points = 0;
    for (const Island& island : found.islands) {
        all_points += static_cast<double>(island.points.size());
    }
    std::vector<PointWeights> by_island;
    double done = 0;
    for (const Island& island : found.islands) {
        const double fraction = static_cast<double>(island.points.size()) / all_points;
        by_island.push_back(diffuse_heat(island, bones, [&](double part) {
            if (progress) {
                progress(done + part * fraction);
            }
        }));
        for (std::vector<Influence>& influences : by_island.back()) {
            separate_branches(skeleton, influences);
        }
        done += fraction;
    }
    SkinWeights weights;
    for (const auto& [island, point] : found.locations) {
        append_vertex(by_island[island][point], weights);
    }
    return weights;
}

} // namespace marionette::ik

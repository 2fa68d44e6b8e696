// Bone heat (Baran and Popovic, 2007): for each joint, (L + H) w = H p, where L is the surface's Laplacian, H how
// tightly each point is held, and p is 1 where that joint's bone holds it. Here L has no negative edge and H no zero,
// so the system can always be solved, and every weight lies between 0 and 1.
#include "ik/skin/islands.hpp"
#include "ik/skin/triangle_tree.hpp"
#include "ik/skin/weights.hpp"

#include <Eigen/SparseCholesky>

#include <algorithm>

namespace marionette::ik {
namespace {

using Matrix = Eigen::SparseMatrix<double>;
using PointWeights = std::vector<std::vector<Influence>>;

constexpr double weakest_edge = 0.02; // A regular mesh's edges weigh 0.58.
constexpr double sharpest_cotangent = 100;
constexpr double hidden_hold = 0.01; // Of a point that sees no bone: it takes after its neighbours that do.
constexpr double tightest_hold = 1e6;
constexpr double farthest_owner = 3; // Times the nearest bone's distance.
constexpr std::size_t most_owners_tried = 8;
constexpr double tie = 1e-3;   // Of the distance: bones that meet within this at the nearest point share it.
constexpr double faint = 0.01; // Taken off every weight, so that influences end without a step.

struct Shell {
    Matrix laplacian;
    std::vector<double> areas;
    std::vector<Vec3> normals; ///< Of any length.
};

Shell shell_of(const Island& island) {
    const std::size_t count = island.points.size();
    Shell shell{Matrix(static_cast<Eigen::Index>(count), static_cast<Eigen::Index>(count)), std::vector<double>(count),
                std::vector<Vec3>(count, Vec3(0))};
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
                             -std::clamp(cotangent, -sharpest_cotangent, sharpest_cotangent) / 2);
        shell.areas[after(0)] += twice_area / 6;
        shell.normals[after(0)] += normal;
    }
    for (std::size_t point = 0; point < count; ++point) {
        entries.emplace_back(point, point, 0);
    }
    // The lower triangle alone, which is all that the solver reads.
    shell.laplacian.setFromTriplets(entries.begin(), entries.end());
    Eigen::VectorXd sums = Eigen::VectorXd::Zero(shell.laplacian.cols());
    for (Eigen::Index column = 0; column < shell.laplacian.cols(); ++column) {
        for (Matrix::InnerIterator edge(shell.laplacian, column); edge; ++edge) {
            if (edge.row() != column) {
                edge.valueRef() = std::min(edge.value(), -weakest_edge);
                sums[edge.row()] -= edge.value();
                sums[column] -= edge.value();
            }
        }
    }
    shell.laplacian.diagonal() = sums;
    return shell;
}

struct Candidate {
    double distance = 0;
    int joint = 0;
    Vec3 point{0};
};

/// The nearest few bones, nearest first. Where two meet at the nearest point, the later joint's comes first.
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

struct Hold {
    int joint = 0;
    int rival = 0; ///< Holds half, if it is just as near; else it is `joint`.
    double strength = 0;
};

/// Each point is held by the nearest bone that it sees through the inside. Only its own island can be in the way, so
/// that clothes and flesh bind alike.
std::vector<Hold> find_holds(const Island& island, const Shell& shell, std::span<const Bone> bones) {
    std::vector<Candidate> scratch;
    // Which side is the inside is put to a vote, as a mesh may be inside out or have some triangles flipped.
    double inward = 0;
    double votes = 0;
    for (std::size_t i = 0; i < island.points.size(); i += 1 + island.points.size() / 1000) {
        const Vec3 toward = nearest_bones(island.points[i], bones, scratch, 1)[0].point - island.points[i];
        inward -= glm::sign(glm::dot(shell.normals[i], toward));
        ++votes;
    }
    const double outward = std::abs(inward) > 0.15 * votes ? glm::sign(inward) : 0;

    const TriangleTree surface(island.points, island.indices);
    std::vector<Hold> holds;
    for (std::size_t i = 0; i < island.points.size(); ++i) {
        const Vec3& point = island.points[i];
        const std::span<const Candidate> near = nearest_bones(point, bones, scratch, most_owners_tried);
        const auto seen = std::find_if(near.begin(), near.end(), [&](const Candidate& bone) {
            return bone.distance <= farthest_owner * near[0].distance &&
                   outward * glm::dot(shell.normals[i], bone.point - point) <= 0 && !surface.crosses(point, bone.point);
        });
        const Candidate& owner = seen != near.end() ? *seen : near[0];
        const double strength = owner.distance > 0 ? shell.areas[i] / (owner.distance * owner.distance) : tightest_hold;
        const Candidate* const next = &owner + 1;
        const bool tied =
            next != near.data() + near.size() && glm::distance(next->point, owner.point) <= tie * owner.distance;
        holds.push_back({owner.joint, tied ? next->joint : owner.joint,
                         std::clamp(strength * (seen != near.end() ? 1 : hidden_hold), 1e-9, tightest_hold)});
    }
    return holds;
}

PointWeights spread_heat(const Island& island, std::span<const Bone> bones, const ProgressReport& progress) {
    Shell shell = shell_of(island);
    const std::vector<Hold> holds = find_holds(island, shell, bones);
    progress(0.3);
    std::vector<int> joints;
    for (Eigen::Index i = 0; i < std::ssize(holds); ++i) {
        shell.laplacian.coeffRef(i, i) += holds[i].strength;
        joints.insert(joints.end(), {holds[i].joint, holds[i].rival});
    }
    std::sort(joints.begin(), joints.end());
    joints.erase(std::unique(joints.begin(), joints.end()), joints.end());
    const Eigen::SimplicialLDLT<Matrix> system(shell.laplacian);

    PointWeights weights(holds.size());
    Eigen::VectorXd source(holds.size());
    for (std::size_t done = 0; done < joints.size(); ++done) {
        progress(0.6 + 0.4 * static_cast<double>(done) / static_cast<double>(joints.size()));
        for (Eigen::Index i = 0; i < source.size(); ++i) {
            const double share =
                (holds[i].joint == joints[done] ? 0.5 : 0) + (holds[i].rival == joints[done] ? 0.5 : 0);
            source[i] = share * holds[i].strength;
        }
        const Eigen::VectorXd heat = system.solve(source);
        for (Eigen::Index i = 0; i < heat.size(); ++i) {
            if (heat[i] > faint) {
                weights[i].push_back({static_cast<std::uint32_t>(joints[done]), static_cast<float>(heat[i] - faint)});
            }
        }
    }
    for (std::size_t i = 0; i < weights.size(); ++i) {
        if (weights[i].empty()) { // Shared evenly by over a hundred joints.
            weights[i].push_back({static_cast<std::uint32_t>(holds[i].joint), 1});
        }
    }
    return weights;
}

/// Whether either joint is above the other, or they are the same.
bool in_line(const Skeleton& skeleton, std::uint32_t a, std::uint32_t b) {
    return a == b || is_below(skeleton, static_cast<int>(std::max(a, b)), static_cast<int>(std::min(a, b)));
}

/// Heat crosses the web between two fingers. This fades a branch out where another outweighs it.
void part_branches(const Skeleton& skeleton, std::vector<Influence>& influences) {
    const std::vector<Influence> before = influences;
    for (Influence& influence : influences) {
        float own = 0;
        float rivals = 0;
        for (const Influence& other : before) {
            if (!in_line(skeleton, influence.joint, other.joint)) {
                rivals += other.weight;
            } else if (other.joint >= influence.joint) {
                own += other.weight;
            }
        }
        influence.weight *= glm::smoothstep(0.38F, 0.5F, own / (own + rivals));
    }
    std::erase_if(influences, [](const Influence& influence) { return influence.weight < 1e-4F; });
    if (influences.empty()) { // Many branches meet here, and none leads.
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
        const double share = static_cast<double>(island.points.size()) / all_points;
        by_island.push_back(spread_heat(island, bones, [&](double part) {
            if (progress) {
                progress(done + part * share);
            }
        }));
        for (std::vector<Influence>& influences : by_island.back()) {
            part_branches(skeleton, influences);
        }
        done += share;
    }
    SkinWeights weights;
    for (const auto& [island, point] : found.places) {
        append_vertex(by_island[island][point], weights);
    }
    return weights;
}

} // namespace marionette::ik

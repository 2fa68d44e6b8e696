// Linear blend skinning on the CPU, against the usual way to write it.
#include "ik/skin/weights.hpp"
#include "tests/bench/measures.hpp"
#include "tests/bench/race.hpp"
#include "tests/ik/rigs.hpp"
#include "tests/ik/skin/tubes.hpp"

#include <marionette/skin.hpp>

#include <stdexcept>

namespace marionette {
using namespace ik;
namespace {

/// Its normals are right only where no joint scales unevenly, which ours also handles.
void plain_skinning(const Mesh& bind, const SkinWeights& weights, std::span<const glm::mat4> joints, Mesh& posed) {
    for (std::size_t vertex = 0; vertex < bind.positions.size(); ++vertex) {
        glm::mat4 blended(0);
        for (std::uint32_t i = weights.starts[vertex]; i < weights.starts[vertex + 1]; ++i) {
            blended += weights.influences[i].weight * joints[weights.influences[i].joint];
        }
        posed.positions[vertex] = blended * glm::vec4(bind.positions[vertex], 1);
        posed.normals[vertex] = glm::normalize(glm::mat3(blended) * bind.normals[vertex]);
    }
}

} // namespace

void measure_skinning() {
    constexpr int bones = 30;
    const Mesh bind = tube({0, 0, 0}, 0.05F, 3, 500, 99);
    const Skeleton chain = upright_chain(bones, 0.1);
    const SkinWeights weights = smooth_weights(bind, chain, resting_bones(chain));
    const auto vertices = static_cast<double>(bind.positions.size());
    fmt::print("Linear blend skinning, {} vertices of {:.1f} influences\n", vertices,
               static_cast<double>(weights.influences.size()) / vertices);
    Random random;
    std::vector<glm::mat4> joints;
    for (int joint = 0; joint <= bones; ++joint) {
        joints.emplace_back(glm::mat4_cast(glm::angleAxis(0.5, random.direction())));
    }
    Mesh ours = bind;
    Mesh plain = bind;
    const std::vector<double> times = race({[&](int, int) { skin_linearly(bind, weights, joints, ours); },
                                            [&](int, int) { plain_skinning(bind, weights, joints, plain); }},
                                           300, 1);
    for (std::size_t vertex = 0; vertex < bind.positions.size(); ++vertex) {
        if (!(glm::distance(ours.positions[vertex], plain.positions[vertex]) < 1e-5F)) {
            throw std::runtime_error("the two versions of skinning disagree");
        }
    }
    print_speedup(
        "Time", times[1] / times[0], 2,
        fmt::format("{:.1f} ns a vertex, plain GLM {:.1f} ns", 1e3 * times[0] / vertices, 1e3 * times[1] / vertices));
}

} // namespace marionette

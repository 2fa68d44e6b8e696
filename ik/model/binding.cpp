#include "ik/model/binding.hpp"

#include "ik/model/morph_tracks.hpp"
#include "ik/model/posed.hpp"
#include "ik/skin/weights.hpp"

#include <algorithm>

namespace marionette {
using namespace ik;
namespace {

/// Binding the parts as one mesh keeps the seams between materials closed.
Mesh joined(std::span<const Part> parts) {
    Mesh whole;
    for (const Part& part : parts) {
        for (const std::uint32_t index : part.mesh.indices) {
            whole.indices.push_back(index + static_cast<std::uint32_t>(whole.positions.size()));
        }
        whole.positions.insert(whole.positions.end(), part.mesh.positions.begin(), part.mesh.positions.end());
    }
    return whole;
}

/// Gives each part its own vertices' weights out of those of the joined mesh.
void split_weights(const SkinWeights& whole, std::span<Part> parts) {
    std::size_t first = 0;
    for (Part& part : parts) {
        const std::size_t end = first + part.mesh.positions.size();
        part.skin = 0;
        part.weights = {.influences = {whole.influences.begin() + whole.starts[first],
                                       whole.influences.begin() + whole.starts[end]}};
        for (std::size_t vertex = first + 1; vertex <= end; ++vertex) {
            part.weights.starts.push_back(whole.starts[vertex] - whole.starts[first]);
        }
        first = end;
    }
}

/// Rounded, without fmt, which this library does not link.
std::string whole_number(double value) {
    const std::string text = std::to_string(std::nearbyint(value));
    return text.substr(0, text.find_first_not_of("0123456789inf"));
}

std::vector<std::string> fit_warnings(const BoneFit& fit) {
    constexpr double max_ratio = 5;
    constexpr double min_ratio = 0.05;
    constexpr double min_inside = 0.4;
    constexpr const char* ask_units = "; are both in the same units?";
    std::vector<std::string> warnings;
    if (fit.size_ratio > max_ratio) {
        warnings.push_back("the skeleton is " + whole_number(fit.size_ratio) + " times the size of the mesh" +
                           ask_units);
    } else if (fit.size_ratio > 0 && fit.size_ratio < min_ratio) {
        warnings.push_back("the mesh is " + whole_number(1 / fit.size_ratio) + " times the size of the skeleton" +
                           ask_units);
    }
    if (fit.share_inside < min_inside) {
        warnings.push_back(whole_number(100 * (1 - fit.share_inside)) +
                           "% of the skeleton lies outside the mesh, so it will bend badly; "
                           "do both have the same origin, up axis and pose?");
    }
    return warnings;
}

} // namespace

std::vector<Bone> ik::deforming_bones(const Model& model) {
    std::vector<bool> deforms;
    for (const Part& part : model.parts) {
        if (part.skin && !part.weights.influences.empty()) {
            deforms.resize(model.skeleton.size());
            for (const Influence& influence : part.weights.influences) {
                deforms[model.skins[*part.skin][influence.joint].joint] = true;
            }
        }
    }
    return bones_of(model.skeleton, world_pose(model.skeleton, rest_pose(model.skeleton)), deforms);
}

bool ik::is_bare_mesh(const Model& model) {
    const auto moves = [](const Joint& joint) { return joint.parent != no_joint && joint.kind != JointKind::fixed; };
    return !model.parts.empty() && model.skins.empty() &&
           std::none_of(model.skeleton.joints().begin(), model.skeleton.joints().end(), moves);
}

Model ik::with_shapes_of(Model rig, const Model& shapes) {
    Model resting = flattened(shapes, rest_pose(shapes.skeleton));
    if (!std::ranges::equal(rig.morphs, resting.morphs, {}, &Morph::name, &Morph::name)) {
        for (Clip& clip : rig.clips) {
            clip.morphs = tracks_by_name(clip.morphs, rig.morphs, resting.morphs);
        }
    }
    rig.morphs = std::move(resting.morphs);
    rig.vrm.expressions = std::move(resting.vrm.expressions);
    rig.vrm.meta = std::move(resting.vrm.meta); // Its terms of use are those of the meshes.
    rig.parts = std::move(resting.parts);
    rig.textures = std::move(resting.textures);
    rig.skins.clear();
    rig.links.clear();
    return rig;
}

Result<Model> bind_model(const Model& shapes, const Model& rig, Weighting method, const ProgressReport& progress) {
    Model bound = with_shapes_of(rig, shapes);
    const Mesh whole = joined(bound.parts);
    if (whole.indices.empty()) {
        return Error{"the mesh is empty: it has no triangles to bind"};
    }
    const std::vector<Bone> bones = deforming_bones(rig);
    if (bones.empty()) {
        return Error{"the skeleton has no joints to bind to"};
    }
    bound.skins = {skin_at(world_matrices(rig.skeleton, rest_pose(rig.skeleton)))};
    bound.warnings = fit_warnings(measure_fit(whole, bones));
    split_weights(automatic_weights(method, whole, rig.skeleton, bones, progress), bound.parts);
    return bound;
}

} // namespace marionette

#include "engine/formats/readers.hpp"

#include "engine/formats/io/load_budget.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/formats/urdf/urdf_steps.hpp"
#include "engine/platform/status.hpp"
#include "ik/model/primitives.hpp"
#include "ik/model/surface.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace marionette::formats {
namespace {

using Surfaces = std::vector<Part>;

/// In metres, and in a robot's axes. Its textures are added to `textures`, and its warnings to `warnings`.
Result<Surfaces> read_mesh(const std::string& address, const std::filesystem::path& robot_file,
                           std::vector<Texture>& textures, std::vector<std::string>& warnings) {
    const std::optional<std::filesystem::path> path = find_mesh_file(address, robot_file);
    if (!path) {
        return Error{fmt::format("{}: no such file{}", address,
                                 address.starts_with("package:") ? "; is its package on ROS_PACKAGE_PATH?" : "")};
    }
    const std::string extension = lower_case(path->extension().string());
    const bool is_gltf = extension == ".gltf" || extension == ".glb";
    if (!is_gltf && extension != ".stl" && extension != ".dae" && extension != ".obj") {
        return Error{fmt::format("{}: a mesh must be STL, COLLADA, OBJ or glTF", path->string())};
    }
    const Result<Model> file = load_model(*path);
    if (!file) {
        return file.error();
    }
    Model baked = bake(*file, rest_pose(file->skeleton));
    if (baked.parts.empty()) {
        return Error{fmt::format("{}: there are no triangles", path->string())};
    }
    warnings.insert(warnings.end(), file->warnings.begin(), file->warnings.end());
    // As in ROS, a COLLADA file's up axis is ignored.
    const glm::dmat3 turn = is_gltf ? glm::dmat3{1, 0, 0, 0, 0, 1, 0, -1, 0} : glm::dmat3(1);
    for (Part& part : baked.parts) {
        part.mesh = ik::transformed(std::move(part.mesh), glm::dmat4(turn * baked.metres_per_unit.value_or(1)));
        if (part.texture) {
            *part.texture += textures.size();
        }
        if (part.material) {
            for_each_map(*part.material, [&](std::optional<TextureMap>& map) {
                if (map) {
                    map->texture += textures.size();
                }
            });
        }
    }
    std::move(baked.textures.begin(), baked.textures.end(), std::back_inserter(textures));
    return std::move(baked.parts);
}

/// Readers make a surface grey if its file gives it no colour.
bool has_own_look(const Part& surface) {
    return surface.texture || surface.colour != ik::neutral_grey;
}

/// A capsule's round ends cannot be scaled along with its length, so it is made at its own size.
Mesh placed_capsule(const Transform& placement) {
    const double length = placement.scale.z - placement.scale.x;
    return ik::transformed(ik::capsule_mesh(static_cast<float>(placement.scale.x / 2), static_cast<float>(length)),
                           matrix_of(placement.rigid() * Rigid{.position = {0, 0, -length / 2}}));
}

class PartMaker {
public:
    PartMaker(Model& model, std::filesystem::path file) : model_(model), file_(std::move(file)) {
        const Skeleton& skeleton = model.skeleton;
        std::vector<double> reach(skeleton.joints().size());
        bones_.resize(reach.size());
        for (int index = 0; index < skeleton.size(); ++index) {
            const Joint& joint = skeleton[index];
            if (const double length = glm::length(joint.origin.position); joint.parent != no_joint) {
                reach[index] = reach[joint.parent] + length;
                size_ = std::max(size_, reach[index]);
                if (length > 0) {
                    bones_[joint.parent].push_back(joint.origin.position);
                }
            }
        }
    }

    void add_all() {
        int fallen_back = 0;
        int capsuled = 0;
        std::string first_cause;
        const bool has_visuals = std::any_of(model_.links.begin(), model_.links.end(),
                                             [](const Link& link) { return !link.visuals.empty(); });
        charge_for_copies(has_visuals ? &Link::visuals : &Link::collisions);
        std::map<int, std::optional<glm::vec3>> fallback_colours; // By joint, where a visual mesh is missing.
        for (const Link& link : model_.links) {
            const Joint& joint = model_.skeleton[link.joint];
            if (!has_visuals) {
                add_fallback(link, std::nullopt);
            } else if (const Status drawn = add_shapes(link.joint, link.visuals, std::nullopt); !drawn) {
                first_cause = first_cause.empty() ? drawn.error().message : first_cause;
                fallback_colours[link.joint] = link.visuals[0].colour;
                std::ranges::for_each(link.collisions, [&](const Shape& shape) { charge_for_copy(shape); });
                ++(add_fallback(link, link.visuals[0].colour) ? fallen_back : capsuled);
            } else if (link.visuals.empty() && !link.collisions.empty() && joint.kind == JointKind::fixed &&
                       fallback_colours.contains(joint.parent)) {
                // Some robots keep part of a link's collision shape on an invisible link that is fixed to it.
                add_fallback(link, fallback_colours[joint.parent]);
            }
        }
        if (!first_cause.empty()) {
            model_.warnings.push_back(
                fmt::format("{}: visual meshes cannot be read (links drawn as collision shapes: {}, as capsules: {}); "
                            "the first is {}",
                            file_.string(), fallen_back, capsuled, first_cause));
        }
        // The meshes of one robot tend to share their faults.
        constexpr std::size_t most_shown = 3;
        const std::size_t shown = std::min(mesh_warnings_.size(), most_shown);
        std::move(mesh_warnings_.begin(), mesh_warnings_.begin() + static_cast<std::ptrdiff_t>(shown),
                  std::back_inserter(model_.warnings));
        if (mesh_warnings_.size() > shown) {
            model_.warnings.push_back(
                fmt::format("{}: its meshes have {} more warnings; `marionette info MESH` shows them", file_.string(),
                            mesh_warnings_.size() - shown));
        }
    }

    /// These are not drawn, so their faults get no warning here. Shapes that name the same file share its triangles.
    void read_collision_meshes() {
        std::map<std::string, std::shared_ptr<const Mesh>> by_file;
        for (Link& link : model_.links) {
            for (Shape& shape : link.collisions) {
                if (shape.kind == ShapeKind::mesh) {
                    const auto [known, is_new] = by_file.try_emplace(shape.file);
                    shape.mesh = known->second = is_new ? triangles_of(shape) : known->second;
                }
            }
        }
    }

private:
    [[nodiscard]] std::shared_ptr<const Mesh> triangles_of(const Shape& shape) const {
        std::vector<Texture> textures;
        std::vector<std::string> warnings;
        const auto drawn = cache_.find({shape.kind, shape.file});
        const Result<Surfaces> surfaces =
            drawn != cache_.end() ? drawn->second : read_mesh(shape.file, file_, textures, warnings);
        if (!surfaces) {
            return nullptr;
        }
        Mesh all;
        for (const Part& surface : *surfaces) {
            ik::append_triangles(all, surface.mesh);
        }
        return std::make_shared<const Mesh>(std::move(all));
    }

    /// Each shape gets its own copy of its mesh.
    void charge_for_copies(std::vector<Shape> Link::*shapes) {
        for (const Link& link : model_.links) {
            for (const Shape& shape : link.*shapes) {
                charge_for_copy(shape);
            }
        }
    }

    void charge_for_copy(const Shape& shape) {
        const Result<Surfaces>& surfaces = surfaces_of(shape);
        for (const Part& surface : surfaces ? std::span<const Part>(*surfaces) : std::span<const Part>()) {
            const Mesh& mesh = surface.mesh;
            charge_budget(
                static_cast<double>(sizeof(Part) + 2 * std::span(mesh.positions).size_bytes() +
                                    std::span(mesh.uvs).size_bytes() + std::span(mesh.second_uvs).size_bytes() +
                                    std::span(mesh.colours).size_bytes() + std::span(mesh.tangents).size_bytes() +
                                    std::span(mesh.indices).size_bytes()),
                "its meshes");
        }
    }

    /// True if it is the link's collision shapes, and false if capsules.
    bool add_fallback(const Link& link, const std::optional<glm::vec3>& colour) {
        if (!link.collisions.empty() && add_shapes(link.joint, link.collisions, colour)) {
            return true;
        }
        add_capsules(link.joint, colour.value_or(ik::neutral_grey));
        return false;
    }

    const Result<Surfaces>& surfaces_of(const Shape& shape) {
        const std::pair key{shape.kind, shape.file};
        if (const auto known = cache_.find(key); known != cache_.end()) {
            return known->second;
        }
        if (shape.kind == ShapeKind::mesh) {
            return cache_.emplace(key, read_mesh(shape.file, file_, model_.textures, mesh_warnings_)).first->second;
        }
        Mesh mesh = shape.kind == ShapeKind::box        ? ik::box_mesh()
                    : shape.kind == ShapeKind::cylinder ? ik::cylinder_mesh()
                                                        : ik::sphere_mesh();
        return cache_.emplace(key, Surfaces{{no_joint, std::move(mesh), ik::neutral_grey}}).first->second;
    }

    /// Adds all of the shapes, or none if one cannot be read. `colour`, if given, covers any that they have.
    Status add_shapes(int joint, const std::vector<Shape>& shapes, const std::optional<glm::vec3>& colour) {
        for (const Shape& shape : shapes) {
            if (const Result<Surfaces>& surfaces = surfaces_of(shape); !surfaces) {
                return surfaces.error();
            }
        }
        for (const Shape& shape : shapes) {
            for (const Part& surface : *surfaces_of(shape)) {
                Mesh mesh = shape.kind == ShapeKind::capsule
                                ? placed_capsule(shape.placement)
                                : ik::transformed(surface.mesh, matrix_of(shape.placement));
                if (!mesh.indices.empty()) {
                    // As in RViz, a <material> colours only what its mesh leaves plain.
                    const std::optional<glm::vec3> given = colour || has_own_look(surface) ? colour : shape.colour;
                    if (given) {
                        mesh.colours.clear();
                    }
                    model_.parts.push_back({.joint = joint,
                                            .mesh = std::move(mesh),
                                            .colour = given.value_or(surface.colour),
                                            .name = surface.name,
                                            .texture = given ? std::nullopt : surface.texture,
                                            .material = given ? std::nullopt : surface.material});
                }
            }
        }
        return success;
    }

    /// One toward each child joint, or a ball if there is none.
    void add_capsules(int joint, const glm::vec3& colour) {
        constexpr double radius_per_size = 0.03;
        constexpr double radius_of_a_point_m = 0.01;
        const double widest = size_ > 0 ? radius_per_size * size_ : radius_of_a_point_m;
        for (const Vec3& bone : bones_[joint]) {
            const double length = glm::length(bone);
            const auto radius = static_cast<float>(std::clamp(length / 3, widest / 4, widest));
            const Transform along_bone{.orientation = shortest_arc({0, 0, 1}, bone)};
            model_.parts.push_back(
                {joint, ik::transformed(ik::capsule_mesh(radius, static_cast<float>(length)), matrix_of(along_bone)),
                 colour});
        }
        if (bones_[joint].empty()) {
            model_.parts.push_back({joint, ik::capsule_mesh(static_cast<float>(widest / 2), 0), colour});
        }
    }

    Model& model_;
    std::filesystem::path file_;
    std::vector<std::vector<Vec3>> bones_; ///< From each joint to those of its children that lie elsewhere.
    double size_ = 0;                      ///< The longest path from the base to a joint.
    std::map<std::pair<ShapeKind, std::string>, Result<Surfaces>> cache_;
    std::vector<std::string> mesh_warnings_;
};

} // namespace

void add_link_parts(Model& model, const std::filesystem::path& file) {
    PartMaker maker(model, file);
    maker.add_all();
    maker.read_collision_meshes();
}

} // namespace marionette::formats

// Skeletons, meshes and clips from and to files. It needs marionette::formats.
#pragma once

#include <marionette/animation.hpp>
#include <marionette/material.hpp>
#include <marionette/result.hpp>
#include <marionette/skin.hpp>
#include <marionette/vrm.hpp>

#include <filesystem>
#include <memory>

namespace marionette {

inline constexpr std::size_t max_joints = 100'000; ///< For a file of any format. Depth has no separate limit.

enum class ShapeKind { mesh, box, cylinder, sphere, capsule };

/// A URDF shape. Primitives are centred and of unit size; a cylinder lies along Z. So does a capsule, whose size
/// along Z includes its round ends.
struct Shape {
    ShapeKind kind = ShapeKind::mesh;
    Transform placement;             ///< In the link's frame. Its scale gives the size.
    std::string file;                ///< A mesh's path, as the URDF has it.
    std::optional<glm::vec3> colour; ///< Linear.
    /// A collision mesh's triangles, before `placement`. Null if its file was not read, or could not be.
    std::shared_ptr<const Mesh> mesh;
};

/// A rigid body of a robot. Its frame is its joint's.
struct Link {
    std::string name;
    int joint = no_joint;
    std::vector<Shape> visuals;
    std::vector<Shape> collisions;
};

/// A mesh to draw. It is attached to one joint, or skinned, or with neither is fixed in the file's space.
struct Part {
    int joint = no_joint;
    Mesh mesh;              ///< In the joint's frame, or in the bind pose if skinned.
    glm::vec3 colour{1.0F}; ///< Linear. It tints the texture.
    std::string name;
    std::optional<std::size_t> texture; ///< An index into Model::textures.
    std::optional<std::size_t> skin;    ///< An index into Model::skins.
    SkinWeights weights;                ///< For every vertex, if skinned. Their joints index the skin.
    /// Without one it is matte and double-sided, with holes where its texture's alpha is below a quarter.
    std::optional<Material> material;
    FirstPerson first_person = FirstPerson::automatic;
};

/// A weight that blends the morph targets of any number of parts. It is known as a blend shape or a shape key too.
struct Morph {
    std::string name;
    float weight = 0; ///< At rest.
};

/// The editor's state when it saved a document. Other programs need only preserve it.
struct Bookmark {
    std::size_t clip = 0;
    int frame = 0;
    std::vector<JointValues> values; ///< A pose that was not keyed yet, or empty.
    std::vector<int> pins;           ///< Joints that are held in place while others are posed.
};

/// What a file holds, in the file's own units and axes.
struct Model {
    Skeleton skeleton;
    Vec3 up{0, 1, 0};                      ///< One of the six axis directions.
    std::optional<double> metres_per_unit; ///< Where the format or the file states it.
    std::vector<Link> links;
    std::vector<Part> parts; ///< A joint may have any number.
    std::vector<Skin> skins;
    std::vector<Texture> textures;
    std::vector<Clip> clips;
    std::map<std::string, int, std::less<>> humanoid; ///< A VRM's joints, by the bone names of VRM 1.0.
    std::vector<std::string> warnings;                ///< For the caller to show.
    Bookmark bookmark;
    std::vector<std::filesystem::path> sources; ///< Every file that `load_model` read for it, such as its textures.
    std::vector<Morph> morphs;
    Vrm vrm;

    /// The joint of this name, or else the one that carries the link of this name.
    [[nodiscard]] std::optional<int> find(std::string_view name) const;
};

/// Each morph's weight at rest.
[[nodiscard]] std::vector<float> rest_weights(const Model& model);

struct LoadOptions {
    bool shapes = true;         ///< False leaves out the meshes and `parts`, which is quicker.
    std::filesystem::path skel; ///< For a `.skin` or `.anim` file, in place of the one found beside it.
    std::filesystem::path skin; ///< For a `.skel` or `.anim` file, likewise.
};

/// Picks the reader by the extension, in any case.
Result<Model> load_model(const std::filesystem::path& path, const LoadOptions& options = {});

/// Picks the writer by the extension, in any case: `.skel`, `.xml`, `.bvh`, `.gltf`, `.glb`, `.obj` or `.marionette`. A
/// file that was there is replaced whole or not at all, and never if it is read-only. Gives a warning for each thing
/// that the format cannot hold.
Result<std::vector<std::string>> save_model(const Model& model, const std::filesystem::path& path);

/// A static model: the parts deformed by `pose`, in the same order, with their textures and no skeleton.
[[nodiscard]] Model bake(const Model& model, std::span<const Transform> pose, Skinning method = Skinning::linear);

/// Binds the meshes of `shapes` to the skeleton of `rig`, both at rest, and keeps the clips of `rig`. They may be the
/// same model. The result has warnings if the skeleton fits badly. An error gives the cause, with no file name.
Result<Model> bind_model(const Model& shapes, const Model& rig, Weighting method, const ProgressReport& progress = {});

} // namespace marionette

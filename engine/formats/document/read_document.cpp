#include "engine/formats/readers.hpp"

#include "engine/formats/document/document_avatar.hpp"
#include "engine/formats/document/document_format.hpp"
#include "engine/formats/image/texture_file.hpp"
#include "engine/formats/io/field.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/formats/material_fields.hpp"
#include "ik/model/morph_tracks.hpp"
#include "ik/model/surface.hpp"

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include <cmath>
#include <map>
#include <set>
#include <tuple>

namespace marionette::formats {
namespace {

namespace spelling = document_format;

void check_version(const Field& top) {
    if (!top["format"] || top["format"].text() != spelling::name) {
        throw Failure(R"(this is not a Marionette document, which starts with "format": "marionette")");
    }
    const double version = top["version"].number();
    if (version > spelling::version) {
        throw Failure(fmt::format("this document is of version {}, from a newer Marionette; this one reads version {}, "
                                  "so update it to open the file",
                                  version, spelling::version));
    }
    if (version < spelling::oldest_version || version != std::floor(version)) {
        top["version"].fail(
            fmt::format("must be a whole number from {} to {}", spelling::oldest_version, spelling::version));
    }
}

Range range_in(const Field& field) {
    if (field.items().size() != 2) {
        field.fail("must be [min, max], with null for no limit");
    }
    const std::vector<Field> ends = field.items().to_vector();
    const Range range{ends[0].number_or(Range{}.min), ends[1].number_or(Range{}.max)};
    if (range.min > range.max) {
        field.fail("has its min above its max");
    }
    return range;
}

double positive(const Field& field) {
    if (field.number() <= 0) {
        field.fail("must be above 0");
    }
    return field.number();
}

JointValues values_in(const Field& field, const Joint& joint) {
    const std::vector<double> numbers = field.exactly(value_count(joint.kind));
    JointValues values{};
    std::copy(numbers.begin(), numbers.end(), values.begin());
    return values;
}

std::vector<float> floats(const std::vector<double>& numbers) {
    return {numbers.begin(), numbers.end()};
}

template <int size>
std::vector<glm::vec<size, float>> points_in(const Field& field) {
    const std::vector<double> numbers = field ? field.numbers(size) : std::vector<double>();
    std::vector<glm::vec<size, float>> points(numbers.size() / size);
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        points[index / size][static_cast<int>(index % size)] = static_cast<float>(numbers[index]);
    }
    return points;
}

template <int size>
std::vector<glm::vec<size, float>> all_or_none(const Field& field, std::size_t count) {
    std::vector<glm::vec<size, float>> points = points_in<size>(field);
    if (!points.empty() && points.size() != count) {
        field.fail(fmt::format("has {} numbers, but needs {} or none", size * points.size(), size * count));
    }
    return points;
}

MorphTarget target_in(const Field& field, std::size_t morph_count, std::size_t vertex_count) {
    field.expect_keys({"morph", "vertices", "positions", "normals", "tangents"});
    MorphTarget target{field["morph"].index(morph_count), field["vertices"].indices(vertex_count)};
    if (std::ranges::adjacent_find(target.vertices, std::greater_equal()) != target.vertices.end()) {
        field["vertices"].fail("must be in ascending order");
    }
    const std::size_t count = target.vertices.size();
    target.positions = points_in<3>(field["positions"]);
    if (target.positions.size() != count) {
        field["positions"].fail("must have three numbers for each of the vertices");
    }
    target.normals = all_or_none<3>(field["normals"], count);
    target.tangents = all_or_none<3>(field["tangents"], count);
    return target;
}

/// Fills a Track or a MorphTrack, which has `width` numbers for each value.
template <typename AnyTrack>
AnyTrack with_keys_in(const Field& field, AnyTrack track, std::size_t width) {
    track.interpolation = static_cast<Interpolation>(field["interpolation"].choice(spelling::interpolations));
    track.times = field["times"].numbers();
    if (track.times.empty() || !std::is_sorted(track.times.begin(), track.times.end())) {
        field["times"].fail("must hold at least one, in order");
    }
    const std::size_t each = width * (track.interpolation == Interpolation::cubic ? 3 : 1);
    track.values = floats(field["values"].exactly(each * track.times.size()));
    return track;
}

Texture texture_in(const Field& field) {
    std::vector<unsigned char> bytes;
    unsigned bits = 0;
    unsigned held = 0;
    for (const Field& line : field.items()) {
        for (const char letter : line.text()) {
            if (const std::size_t digit = spelling::base64_digits.find(letter); digit != std::string_view::npos) {
                bits = bits << 6U | static_cast<unsigned>(digit);
                if (held += 6; held >= 8) {
                    held -= 8;
                    bytes.push_back(static_cast<unsigned char>(bits >> held));
                }
            } else if (letter != '=') {
                line.fail("is not base64");
            }
        }
    }
    Result<Texture> texture = decode_texture(bytes, "in the document");
    if (!texture) {
        field.fail("is no image: " + texture.error().message);
    }
    return std::move(*texture);
}

Curve curve_in(const Field& field) {
    field.expect_keys({"before", "after", "keys"});
    Curve curve{.before = static_cast<Extrapolation>(field["before"].choice(spelling::extrapolations)),
                .after = static_cast<Extrapolation>(field["after"].choice(spelling::extrapolations))};
    const std::vector<double> keys = field["keys"].numbers(4);
    for (std::size_t at = 0; at < keys.size(); at += 4) {
        if (at > 0 && keys[at] < keys[at - 4]) {
            field["keys"].fail("must be in order of time");
        }
        curve.keys.push_back({keys[at], keys[at + 1], keys[at + 2], keys[at + 3]});
    }
    return curve;
}

Property property_in(const Field& field) {
    return static_cast<Property>(field["property"].choice(spelling::properties));
}

class DocumentReader {
public:
    explicit DocumentReader(Model& model) : model_(model), skeleton_(model.skeleton) {}

    void read(const Field& top, bool shapes) {
        check_version(top);
        top.expect_keys({"format", "version", "up", "metres_per_unit", "joints", "humanoid", "links", "clips",
                         "bookmark", "skins", "meshes", "textures", "morphs", "vrm"});
        if (top["up"]) {
            model_.up = glm::normalize(top["up"].direction());
        }
        if (top["metres_per_unit"]) {
            model_.metres_per_unit = positive(top["metres_per_unit"]);
        }
        read_joints(top["joints"]);
        for (const Field& joint : top["humanoid"].members()) {
            model_.humanoid[joint.name()] = joint_in(joint);
        }
        for (const Field& link : top["links"].items()) {
            model_.links.push_back({link["name"].text(), link["joint"] ? joint_in(link["joint"]) : no_joint});
        }
        for (const Field& morph : top["morphs"].items()) {
            morph.expect_keys({"name", "weight"});
            model_.morphs.push_back({morph["name"].text(), static_cast<float>(morph["weight"].number_or(0))});
        }
        if (top["vrm"]) {
            model_.vrm = vrm_in(top["vrm"], model_);
        }
        for (const Field& clip : top["clips"].items()) {
            model_.clips.push_back(clip_in(clip));
        }
        if (const Field mark = top["bookmark"]) {
            mark.expect_keys({"clip", "frame", "values", "pins"});
            model_.bookmark = {mark["clip"].index(std::max<std::size_t>(model_.clips.size(), 1)), frame_in(mark),
                               mark["values"] ? pose_in(mark["values"]) : std::vector<JointValues>()};
            for (const Field& pin : mark["pins"].items()) {
                model_.bookmark.pins.push_back(joint_in(pin));
            }
        }
        if (shapes) {
            read_shapes(top);
        }
        // A key of a few bytes expands to a whole pose, so that waits until nothing is left that could be refused.
        for (std::size_t clip = 0; clip < model_.clips.size(); ++clip) {
            expand_keys(checked_keys_[clip], model_.clips[clip]);
        }
    }

private:
    static int frame_in(const Field& owner) {
        return static_cast<int>(owner["frame"].index(Keyframes::last_frame + 1));
    }

    [[nodiscard]] int joint_named(const std::string& name, const Field& field) const {
        const std::optional<int> joint = skeleton_.find(name);
        if (!joint) {
            field.fail(fmt::format("names {}, which is not among the joints before it", quote(name)));
        }
        return *joint;
    }

    [[nodiscard]] int joint_in(const Field& field) const { return joint_named(field.text(), field); }

    [[nodiscard]] Joint own_fields(const Field& field) const {
        field.expect_keys({"name", "parent", "kind", "position", "orientation", "scale", "axis", "limits", "rest",
                           "cone", "box", "mimic", "max_speed"});
        const std::optional<JointKind> kind = joint_kind_named(field["kind"].text());
        if (!kind) {
            field["kind"].fail("must be hinge, slider, ball, free or fixed");
        }
        Joint joint{field["name"].text(), field["parent"] ? joint_in(field["parent"]) : no_joint, *kind};
        if (joint.name.empty() || skeleton_.find(joint.name)) {
            field["name"].fail("is empty, or another joint's too");
        }
        joint.origin = {field["position"] ? field["position"].vec3() : Vec3{0},
                        field["orientation"] ? field["orientation"].quaternion() : Rigid{}.orientation,
                        field["scale"] ? field["scale"].vec3() : Vec3{1}};
        joint.axis = field["axis"] ? field["axis"].direction() : joint.axis;
        if (field["limits"].items().size() > joint.limits.size()) {
            field["limits"].fail("has more than three ranges");
        }
        const std::vector<Field> ranges = field["limits"].items().to_vector();
        std::transform(ranges.begin(), ranges.end(), joint.limits.begin(), range_in);
        joint.rest = field["rest"] ? values_in(field["rest"], joint) : joint.rest;
        if (const Field cone = field["cone"]) {
            joint.cone = Cone{cone["swing"].within({.min = 0}, half_turn), range_in(cone["twist"])};
        }
        if (const Field box = field["box"]) {
            joint.box = Box{box["min"].vec3(), box["max"].vec3()};
        }
        if (const Field speed = field["max_speed"]) {
            joint.max_speed = speed.number();
            if (speed.number() <= 0) {
                speed.fail("must be above zero");
            }
        }
        return joint;
    }

    void read_joints(const Field& list) {
        if (list.items().size() > max_joints) {
            list.fail(fmt::format("has more than the limit of {}", max_joints));
        }
        std::vector<Joint> joints;
        std::vector<Field> mimics;
        for (const Field& field : list.items()) {
            skeleton_.add(joints.emplace_back(own_fields(field)));
            mimics.push_back(field["mimic"]);
        }
        for (std::size_t index = 0; index < mimics.size(); ++index) {
            if (const Field& mimic = mimics[index]) {
                const int source = joint_in(mimic["joint"]);
                if (mimics[source] || value_count(joints[source].kind) != 1) {
                    mimic["joint"].fail("must name a hinge or slider that is no mimic itself");
                }
                joints[index].mimic = Mimic{source, mimic["multiplier"].number_or(1), mimic["offset"].number_or(0)};
            }
        }
        skeleton_ = Skeleton(std::move(joints));
    }

    /// The joints that a pose names, with their values.
    [[nodiscard]] std::vector<std::pair<int, JointValues>> named_values_in(const Field& field) const {
        std::vector<std::pair<int, JointValues>> named;
        for (const Field& numbers : field.members()) {
            const int joint = joint_named(numbers.name(), field);
            named.emplace_back(joint, values_in(numbers, skeleton_[joint]));
        }
        return named;
    }

    [[nodiscard]] std::vector<JointValues> pose_in(const Field& field) const {
        std::vector<JointValues> pose = rest_values(skeleton_);
        for (const auto& [joint, values] : named_values_in(field)) {
            pose[joint] = clamp_to_limits(skeleton_[joint], values);
        }
        return pose;
    }

    [[nodiscard]] std::map<int, Handles> handles_in(const Field& field) const {
        std::map<int, Handles> by_joint;
        for (const Field& handles : field.members()) {
            handles.expect_keys({"slope", "before", "after"});
            const int joint = joint_named(handles.name(), field);
            by_joint[joint] = {values_in(handles["slope"], skeleton_[joint]),
                               handles["before"].within(Handles::reaches, Handles::even_reach),
                               handles["after"].within(Handles::reaches, Handles::even_reach)};
        }
        return by_joint;
    }

    void check_keys(const Field& list, const Clip& clip) {
        if (key_values_ += list.items().size() * skeleton_.joints().size(); key_values_ > spelling::max_key_values) {
            list.fail(fmt::format("takes keys times joints past the limit of {}", spelling::max_key_values));
        }
        std::map<int, Field>& by_frame = checked_keys_.emplace_back();
        for (const Field& key : list.items()) {
            key.expect_keys({"frame", "values", "handles"});
            if (!is_keyed(clip) || !by_frame.emplace(frame_in(key), key).second) {
                key.fail("shares its frame with another key, or its clip with tracks");
            }
            std::ignore = named_values_in(key["values"]);
            std::ignore = handles_in(key["handles"]);
        }
    }

    void expand_keys(const std::map<int, Field>& by_frame, Clip& clip) const {
        std::shared_ptr<const KeyPose> last;
        for (const auto& [frame, key] : by_frame) {
            KeyPose pose{pose_in(key["values"]), handles_in(key["handles"])};
            if (!last || last->values != pose.values || last->handles != pose.handles) {
                last = std::make_shared<const KeyPose>(std::move(pose));
            }
            clip.keyed.keys.push_back({frame, last});
        }
        if (is_keyed(clip)) {
            Keyframes keyed = std::move(clip.keyed);
            clip = ik::with_keys(clip, std::move(keyed));
        }
    }

    [[nodiscard]] Track track_in(const Field& field) const {
        field.expect_keys({"joint", "property", "interpolation", "times", "values"});
        const Track empty{joint_in(field["joint"]), property_in(field)};
        return with_keys_in(field, empty, empty.width());
    }

    Clip clip_in(const Field& field) {
        field.expect_keys({"name", "rate", "keys", "start", "end", "frames", "tracks", "curves", "morphs"});
        Clip clip{.name = field["name"].text(), .start = field["start"].number_or(0)};
        clip.end = field["end"].within({.min = clip.start}, clip.start);
        clip.keyed.rate = field["rate"].within(Keyframes::rates, clip.keyed.rate);
        if (const Field table = field["frames"]) {
            clip.frames.interval = positive(table["interval"]);
            for (const Field& channel : table["channels"].items()) {
                clip.frames.channels.push_back(
                    {joint_in(channel["joint"]), property_in(channel), static_cast<int>(channel["axis"].index(3))});
            }
            clip.frames.values = floats(table["values"].numbers(std::max<std::size_t>(clip.frames.channels.size(), 1)));
        }
        for (const Field& track : field["tracks"].items()) {
            clip.tracks.push_back(track_in(track));
        }
        for (const Field& track : field["curves"].items()) {
            if (track["axes"].items().size() != 3) {
                track["axes"].fail("must hold three curves");
            }
            const std::vector<Field> axes = track["axes"].items().to_vector();
            clip.curves.push_back({joint_in(track["joint"]),
                                   property_in(track),
                                   {curve_in(axes[0]), curve_in(axes[1]), curve_in(axes[2])}});
        }
        for (const Field& track : field["morphs"].items()) {
            track.expect_keys({"morph", "interpolation", "times", "values"});
            clip.morphs.push_back(with_keys_in(track, MorphTrack{track["morph"].index(model_.morphs.size())}, 1));
        }
        check_keys(field["keys"], clip);
        return clip;
    }

    void read_weights(const Field& field, Part& part) const {
        part.skin = field["skin"].index(model_.skins.size());
        const std::vector<std::uint32_t> bindings = field["bindings"].indices(model_.skins[*part.skin].size());
        const std::vector<float> weights = floats(field["weights"].exactly(bindings.size()));
        const std::vector<std::uint32_t> starts = field["starts"].indices(bindings.size() + 1);
        if (starts.size() != part.mesh.positions.size() + 1 || starts.front() != 0 ||
            starts.back() != bindings.size() || !std::is_sorted(starts.begin(), starts.end())) {
            field["starts"].fail("must rise from 0 to the number of weights, with one more than there are vertices");
        }
        part.weights.starts = starts;
        for (std::size_t index = 0; index < bindings.size(); ++index) {
            part.weights.influences.push_back({bindings[index], weights[index]});
        }
    }

    /// What version 2 added to a part.
    void read_details(const Field& field, Part& part) const {
        Mesh& mesh = part.mesh;
        const std::size_t count = mesh.positions.size();
        mesh.second_uvs = all_or_none<2>(field["second_uvs"], count);
        mesh.colours = all_or_none<4>(field["colours"], count);
        mesh.tangents = all_or_none<4>(field["tangents"], count);
        std::set<std::size_t> morphs;
        for (const Field& target : field["targets"].items()) {
            mesh.targets.push_back(target_in(target, model_.morphs.size(), count));
            if (!morphs.insert(mesh.targets.back().morph).second) {
                target["morph"].fail("is that of another target of this mesh too");
            }
        }
        if (field["material"]) {
            part.material = material_in(field["material"], model_.textures.size());
            if (!has_uvs_for_maps(part)) {
                field["material"].fail("has a map that follows uvs or second_uvs, which the mesh lacks");
            }
        }
        if (field["first_person"]) {
            part.first_person = static_cast<FirstPerson>(field["first_person"].choice(spelling::first_person_rules));
        }
    }

    void read_shapes(const Field& top) {
        for (const Field& texture : top["textures"].items()) {
            model_.textures.push_back(texture_in(texture));
        }
        for (const Field& bindings : top["skins"].items()) {
            Skin& skin = model_.skins.emplace_back();
            for (const Field& binding : bindings.items()) {
                skin.push_back(
                    {joint_in(binding["joint"]), glm::make_mat4(binding["inverse_bind"].exactly(16).data())});
            }
        }
        for (const Field& field : top["meshes"].items()) {
            field.expect_keys({"name", "joint", "colour", "texture", "positions", "normals", "uvs", "triangles", "skin",
                               "starts", "bindings", "weights", "material", "first_person", "second_uvs", "colours",
                               "tangents", "targets"});
            Part& part = model_.parts.emplace_back();
            part.name = field["name"].text();
            part.joint = field["joint"] ? joint_in(field["joint"]) : no_joint;
            part.colour = field["colour"] ? glm::vec3(field["colour"].vec3()) : ik::neutral_grey;
            part.mesh = {
                points_in<3>(field["positions"]), points_in<3>(field["normals"]), {}, points_in<2>(field["uvs"])};
            const std::size_t count = part.mesh.positions.size();
            part.mesh.indices = field["triangles"].indices(count, 3);
            if (part.mesh.normals.size() != count || (!part.mesh.uvs.empty() && part.mesh.uvs.size() != count)) {
                field.fail("needs a normal for each position, and a uv for each or for none");
            }
            if (field["texture"]) {
                part.texture = field["texture"].index(model_.textures.size());
            }
            read_details(field, part);
            if (field["skin"]) {
                read_weights(field, part);
            }
        }
    }

    Model& model_;
    Skeleton& skeleton_;
    std::size_t key_values_ = 0;
    std::vector<std::map<int, Field>> checked_keys_; ///< For each clip, by frame.
};

} // namespace

Model read_document(const std::filesystem::path& path, const LoadOptions& options) {
    Model model;
    read_fields(path, [&](const Field& top) { DocumentReader(model).read(top, options.shapes); });
    return model;
}

} // namespace marionette::formats

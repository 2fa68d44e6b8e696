#include "engine/formats/readers.hpp"

#include "engine/formats/document/document_format.hpp"
#include "engine/formats/document/field.hpp"
#include "engine/formats/image/texture_file.hpp"
#include "engine/formats/io/binary_file.hpp"
#include "engine/formats/io/words.hpp"
#include "ik/model/surface.hpp"

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include <cmath>

namespace marionette::formats {
namespace {

namespace spelling = document_format;

constexpr std::size_t most_key_values = 50'000'000; // Keys times joints. A key may be a few bytes of the file.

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
    if (version != spelling::version) {
        top["version"].fail(fmt::format("must be {}", spelling::version));
    }
}

Range range_in(const Field& field) {
    const std::vector<Field> ends = field.items();
    if (ends.size() != 2) {
        field.fail("must be [min, max], with null for no limit");
    }
    const Range range{ends[0].number_or(Range{}.min), ends[1].number_or(Range{}.max)};
    if (range.min > range.max) {
        field.fail("has its min above its max");
    }
    return range;
}

Vec3 direction_in(const Field& field) {
    const Vec3 direction = field.vec3();
    if (!std::isnormal(glm::dot(direction, direction))) {
        field.fail("has no length");
    }
    return direction;
}

double positive(const Field& field) {
    if (field.number() <= 0) {
        field.fail("must be above 0");
    }
    return field.number();
}

double within(const Field& field, const Range& range, double absent) {
    const double value = field.number_or(absent);
    if (!range.contains(value)) {
        field.fail(fmt::format("must be from {} to {}, not {}", range.min, range.max, value));
    }
    return value;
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
                         "bookmark", "skins", "meshes", "textures"});
        if (top["up"]) {
            model_.up = glm::normalize(direction_in(top["up"]));
        }
        if (top["metres_per_unit"]) {
            model_.metres_per_unit = positive(top["metres_per_unit"]);
        }
        read_joints(top["joints"]);
        for (const auto& [bone, joint] : top["humanoid"].members()) {
            model_.humanoid[bone] = joint_in(joint);
        }
        for (const Field& link : top["links"].items()) {
            model_.links.push_back({link["name"].text(), link["joint"] ? joint_in(link["joint"]) : no_joint});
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
                           "cone", "box", "mimic"});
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
        joint.axis = field["axis"] ? direction_in(field["axis"]) : joint.axis;
        const std::vector<Field> ranges = field["limits"].items();
        if (ranges.size() > joint.limits.size()) {
            field["limits"].fail("has more than three ranges");
        }
        std::transform(ranges.begin(), ranges.end(), joint.limits.begin(), range_in);
        joint.rest = field["rest"] ? values_in(field["rest"], joint) : joint.rest;
        if (const Field cone = field["cone"]) {
            joint.cone = Cone{within(cone["swing"], {.min = 0}, half_turn), range_in(cone["twist"])};
        }
        if (const Field box = field["box"]) {
            joint.box = Box{box["min"].vec3(), box["max"].vec3()};
        }
        return joint;
    }

    void read_joints(const Field& list) {
        const std::vector<Field> fields = list.items();
        if (fields.size() > max_joints) {
            list.fail(fmt::format("has more than the limit of {}", max_joints));
        }
        std::vector<Joint> joints;
        for (const Field& field : fields) {
            skeleton_.add(joints.emplace_back(own_fields(field)));
        }
        for (std::size_t index = 0; index < fields.size(); ++index) {
            if (const Field mimic = fields[index]["mimic"]) {
                const int source = joint_in(mimic["joint"]);
                if (fields[source]["mimic"] || value_count(joints[source].kind) != 1) {
                    mimic["joint"].fail("must name a hinge or slider that is no mimic itself");
                }
                joints[index].mimic = Mimic{source, mimic["multiplier"].number_or(1), mimic["offset"].number_or(0)};
            }
        }
        skeleton_ = Skeleton(std::move(joints));
    }

    [[nodiscard]] std::vector<JointValues> pose_in(const Field& field) const {
        std::vector<JointValues> values = rest_values(skeleton_);
        for (const auto& [name, numbers] : field.members()) {
            const int joint = joint_named(name, field);
            values[joint] = clamp_to_limits(skeleton_[joint], values_in(numbers, skeleton_[joint]));
        }
        return values;
    }

    Keyframe key_in(const Field& field) {
        field.expect_keys({"frame", "values", "handles"});
        if (key_values_ += skeleton_.joints().size(); key_values_ > most_key_values) {
            field.fail(fmt::format("takes keys times joints past the limit of {}", most_key_values));
        }
        KeyPose pose{pose_in(field["values"])};
        for (const auto& [name, handles] : field["handles"].members()) {
            handles.expect_keys({"slope", "before", "after"});
            const int joint = joint_named(name, field["handles"]);
            pose.handles[joint] = {values_in(handles["slope"], skeleton_[joint]),
                                   within(handles["before"], Handles::reaches, Handles::even_reach),
                                   within(handles["after"], Handles::reaches, Handles::even_reach)};
        }
        return {frame_in(field), std::make_shared<const KeyPose>(std::move(pose))};
    }

    [[nodiscard]] Track track_in(const Field& field) const {
        field.expect_keys({"joint", "property", "interpolation", "times", "values"});
        Track track{joint_in(field["joint"]), property_in(field),
                    static_cast<Interpolation>(field["interpolation"].choice(spelling::interpolations)),
                    field["times"].numbers()};
        if (track.times.empty() || !std::is_sorted(track.times.begin(), track.times.end())) {
            field["times"].fail("must hold at least one, in order");
        }
        const std::size_t each = track.width() * (track.interpolation == Interpolation::cubic ? 3 : 1);
        track.values = floats(field["values"].exactly(each * track.times.size()));
        return track;
    }

    Clip clip_in(const Field& field) {
        field.expect_keys({"name", "rate", "keys", "start", "end", "frames", "tracks", "curves"});
        Clip clip{.name = field["name"].text(), .start = field["start"].number_or(0)};
        clip.end = within(field["end"], {.min = clip.start}, clip.start);
        clip.keyed.rate = within(field["rate"], Keyframes::rates, clip.keyed.rate);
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
            const std::vector<Field> axes = track["axes"].items();
            if (axes.size() != 3) {
                track["axes"].fail("must hold three curves");
            }
            clip.curves.push_back({joint_in(track["joint"]),
                                   property_in(track),
                                   {curve_in(axes[0]), curve_in(axes[1]), curve_in(axes[2])}});
        }
        for (const Field& key : field["keys"].items()) {
            if (!is_keyed(clip) || clip.keyed.find(frame_in(key))) {
                key.fail("shares its frame with another key, or its clip with tracks");
            }
            clip.keyed.put(key_in(key));
        }
        return is_keyed(clip) ? keyed_clip(clip.name, std::move(clip.keyed)) : clip;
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
                               "starts", "bindings", "weights"});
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
            if (field["skin"]) {
                read_weights(field, part);
            }
        }
    }

    Model& model_;
    Skeleton& skeleton_;
    std::size_t key_values_ = 0;
};

} // namespace

Model read_document(const std::filesystem::path& path, const LoadOptions& options) {
    // Nobody edits a larger file by hand, so it is UTF-8 as we wrote it.
    const bool is_small = checked_file_size(path) < max_text_file_size / 2;
    const std::string text = (is_small ? read_text_file(path) : read_binary_file(path)).or_throw();
    Model model;
    read_fields(text, path.string(), [&](const Field& top) { DocumentReader(model).read(top, options.shapes); });
    return model;
}

} // namespace marionette::formats

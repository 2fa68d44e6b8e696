#include "engine/formats/export.hpp"

#include "engine/formats/document/check_storable.hpp"
#include "engine/formats/document/document_avatar.hpp"
#include "engine/formats/document/document_format.hpp"
#include "engine/formats/image/png.hpp"
#include "engine/formats/io/binary_file.hpp"
#include "engine/formats/io/json_text.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace marionette::formats {
namespace {

namespace spelling = document_format;
using Texts = std::vector<std::string>;

class Object {
public:
    Object& add(std::string_view name, std::string_view json) {
        fields_.push_back(fmt::format("{}: {}", json_string(name), json));
        return *this;
    }
    Object& number(std::string_view name, double value) { return add(name, fmt::format("{}", value)); }
    Object& text(std::string_view name, std::string_view value) { return add(name, json_string(value)); }
    Object& add_if(bool wanted, std::string_view name, std::string_view json) {
        return wanted ? add(name, json) : *this;
    }

    [[nodiscard]] std::string line() const { return fmt::format("{{{}}}", fmt::join(fields_, ", ")); }
    /// Without its closing brace, so that long fields can follow.
    [[nodiscard]] std::string opening() const { return fmt::format("{{{}", fmt::join(fields_, ", ")); }

private:
    Texts fields_;
};

/// Passes text on in pieces, so that a long clip or a large mesh is never in memory as text.
class TextStream {
public:
    explicit TextStream(const ByteSink& sink) : sink_(sink) {}

    TextStream& put(std::string_view text) {
        constexpr std::size_t piece_size = std::size_t{1} << 20;
        buffer_.append(text);
        if (buffer_.size() >= piece_size) {
            flush();
        }
        return *this;
    }

    void flush() {
        if (written_ += buffer_.size(); written_ > max_binary_file_size) {
            throw Failure("the document would be larger than the limit of 1 GiB");
        }
        sink_(buffer_);
        buffer_.clear();
    }

    /// Starts another field of an object that is on one line.
    TextStream& field(std::string_view name) { return put(", \"").put(name).put("\": "); }

    /// With the fewest digits that read back exactly.
    template <typename Number>
    TextStream& number(Number value) {
        std::array<char, 32> digits{};
        const char* const end = fmt::format_to(digits.data(), FMT_COMPILE("{}"), value);
        return put({digits.data(), end});
    }

    /// A JSON list, broken into lines short enough for a text editor.
    template <typename Items, typename Projection = std::identity>
    TextStream& numbers(const Items& all, Projection number_of = {}) {
        constexpr std::size_t in_a_line = 240;
        put("[");
        for (std::size_t index = 0; index < all.size(); ++index) {
            put(index == 0 ? "" : index % in_a_line == 0 ? ",\n" : ",");
            const auto value = std::invoke(number_of, all[index]);
            number(std::isfinite(static_cast<double>(value)) ? value : 0);
        }
        return put("]");
    }

    template <int size>
    TextStream& numbers(const std::vector<glm::vec<size, float>>& all) {
        return numbers(std::span(reinterpret_cast<const float*>(all.data()), size * all.size()));
    }

    /// A JSON list with one item on each line, which `write` puts.
    TextStream& list(const auto& items, int depth, const auto& write) {
        const std::string indent = fmt::format("\n{:{}}", "", 2 * depth);
        const char* before = "[";
        for (const auto& item : items) {
            put(std::exchange(before, ",")).put(indent).put("  ");
            write(item);
        }
        return items.empty() ? put("[]") : put(indent).put("]");
    }

private:
    const ByteSink& sink_;
    std::string buffer_;
    std::uintmax_t written_ = 0;
};

std::string base64_lines(std::string_view bytes) {
    constexpr std::size_t bytes_in_a_line = 3000;
    Texts lines;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        if (at % bytes_in_a_line == 0) {
            lines.emplace_back();
        }
        const std::string_view group = bytes.substr(at, 3);
        unsigned bits = 0;
        for (std::size_t index = 0; index < 3; ++index) {
            bits = bits << 8U | (index < group.size() ? static_cast<unsigned char>(group[index]) : 0U);
        }
        for (std::size_t digit = 0; digit < 4; ++digit) {
            lines.back() += digit <= group.size() ? spelling::base64_digits[bits >> (18 - 6 * digit) & 63U] : '=';
        }
    }
    return fmt::format("[\"{}\"]", fmt::join(lines, "\",\n\""));
}

/// Files from robot simulators spell "no limit" as the largest double.
std::string range_text(const Range& range) {
    const auto end = [](double value) {
        return std::abs(value) <= spelling::largest_number ? fmt::format("{}", value) : "null";
    };
    return fmt::format("[{}, {}]", end(range.min), end(range.max));
}

class DocumentWriter {
public:
    DocumentWriter(const Model& model, const Model& shapes, const ByteSink& sink)
        : model_(model), shapes_(shapes), skeleton_(model.skeleton), out_(sink) {
        for (const Joint& joint : skeleton_.joints()) {
            names_.push_back(json_string(joint.name));
        }
    }

    void write() {
        out_.put("{\n  \"format\": ").put(json_string(spelling::name));
        top_field("version").number(spelling::version);
        if (model_.up != Vec3{0, 1, 0}) {
            top_field("up").put(json_point(model_.up));
        }
        if (model_.metres_per_unit) {
            top_field("metres_per_unit").number(*model_.metres_per_unit);
        }
        top_field("joints").list(skeleton_.joints(), 1, [&](const Joint& joint) { out_.put(joint_text(joint)); });
        if (!model_.humanoid.empty()) {
            Object humanoid;
            for (const auto& [bone, joint] : model_.humanoid) {
                humanoid.add(bone, name(joint));
            }
            top_field("humanoid").put(humanoid.line());
        }
        if (!model_.links.empty()) {
            top_field("links").list(model_.links, 1, [&](const Link& link) {
                out_.put(Object().text("name", link.name).add("joint", name(link.joint)).line());
            });
        }
        if (!model_.morphs.empty()) {
            top_field("morphs").list(model_.morphs, 1, [&](const Morph& morph) {
                out_.put(Object().text("name", morph.name).opening()).field("weight").number(morph.weight).put("}");
            });
        }
        if (model_.vrm != Vrm{}) {
            write_vrm(model_.vrm);
        }
        top_field("clips").list(model_.clips, 1, [&](const Clip& clip) { write_clip(clip); });
        write_bookmark(model_.bookmark);
        if (!shapes_.parts.empty()) {
            top_field("skins").list(model_.skins, 1, [&](const Skin& skin) { write_skin(skin); });
            top_field("meshes").list(shapes_.parts, 1, [&](const Part& part) { write_part(part); });
            const auto png = [&](const Texture& texture) { out_.put(base64_lines(encode_png(texture))); };
            top_field("textures").list(shapes_.textures, 1, png);
        }
        out_.put("\n}\n").flush();
    }

private:
    TextStream& top_field(std::string_view field) { return out_.put(",\n  \"").put(field).put("\": "); }

    [[nodiscard]] std::string name(int joint) const { return joint == no_joint ? "null" : names_[joint]; }

    void write_vrm(const Vrm& vrm) {
        top_field("vrm").put(Object().text("meta", vrm.meta).opening());
        out_.field("expressions").list(vrm.expressions, 1, [&](const auto& each) { out_.put(expression_text(each)); });
        out_.field("colliders").list(vrm.colliders, 1, [&](const auto& each) {
            out_.put(collider_text(each, skeleton_));
        });
        out_.field("springs").list(vrm.springs, 1, [&](const auto& each) { out_.put(spring_text(each, skeleton_)); });
        out_.field("constraints").list(vrm.constraints, 1, [&](const auto& each) {
            out_.put(constraint_text(each, skeleton_));
        });
        out_.put("}");
    }

    /// A bookmark may outlive its clip or its skeleton, and is then left out in part.
    void write_bookmark(const Bookmark& mark) {
        top_field("bookmark").put("{\"clip\": ").number(mark.clip < model_.clips.size() ? mark.clip : 0);
        out_.field("frame").number(std::clamp(mark.frame, 0, Keyframes::last_frame));
        if (!mark.values.empty() && mark.values.size() == names_.size()) {
            out_.field("values");
            write_pose(mark.values);
        }
        Texts pins;
        for (const int joint : mark.pins) {
            if (joint >= 0 && joint < skeleton_.size()) {
                pins.push_back(name(joint));
            }
        }
        if (!pins.empty()) {
            out_.field("pins").put(fmt::format("[{}]", fmt::join(pins, ", ")));
        }
        out_.put("}");
    }

    static std::string values_text(const Joint& joint, const JointValues& values) {
        return json_list(std::span(values).first(value_count(joint.kind)));
    }

    [[nodiscard]] std::string joint_text(const Joint& joint) const {
        const Joint plain;
        Object out;
        out.text("name", joint.name).add("parent", name(joint.parent)).text("kind", name_of(joint.kind));
        out.add("position", json_point(joint.origin.position));
        out.add_if(joint.origin.orientation != plain.origin.orientation, "orientation",
                   json_quaternion(joint.origin.orientation));
        out.add_if(joint.origin.scale != plain.origin.scale, "scale", json_point(joint.origin.scale));
        out.add_if(joint.axis != plain.axis, "axis", json_point(joint.axis));
        Texts ranges;
        for (int slot = 0; joint.kind != JointKind::free && slot < value_count(joint.kind); ++slot) {
            ranges.push_back(range_text(joint.limits[slot]));
        }
        out.add_if(!ranges.empty() && is_limited(joint), "limits", fmt::format("[{}]", fmt::join(ranges, ", ")));
        out.add_if(joint.rest != plain.rest, "rest", values_text(joint, joint.rest));
        if (const std::optional<Cone>& cone = joint.cone) {
            out.add("cone", Object().number("swing", cone->swing).add("twist", range_text(cone->twist)).line());
        }
        if (const std::optional<Box>& box = joint.box) {
            out.add("box", Object().add("min", json_point(box->min)).add("max", json_point(box->max)).line());
        }
        if (const std::optional<Mimic>& mimic = joint.mimic) {
            Object tie;
            tie.add("joint", name(mimic->source)).number("multiplier", mimic->multiplier);
            out.add("mimic", tie.number("offset", mimic->offset).line());
        }
        if (joint.max_speed) {
            out.number("max_speed", *joint.max_speed);
        }
        return out.line();
    }

    /// Without the joints that are at rest.
    void write_pose(const std::vector<JointValues>& values) {
        const char* before = "";
        out_.put("{");
        for (int index = 0; index < skeleton_.size(); ++index) {
            if (const Joint& joint = skeleton_[index]; joint.kind != JointKind::fixed && values[index] != joint.rest) {
                out_.put(std::exchange(before, ", ")).put(names_[index]);
                for (int slot = 0; slot < value_count(joint.kind); ++slot) {
                    out_.put(slot == 0 ? ": [" : ", ").number(values[index][slot] + 0.0); // Turns -0 into 0.
                }
                out_.put("]");
            }
        }
        out_.put("}");
    }

    void write_key(const Keyframe& key) {
        out_.put("{\"frame\": ").number(key.frame).field("values");
        write_pose(key.pose->values);
        Object handles;
        for (const auto& [joint, pair] : key.pose->handles) {
            Object one;
            one.add("slope", values_text(skeleton_[joint], pair.slope));
            handles.add(skeleton_[joint].name, one.number("before", pair.before).number("after", pair.after).line());
        }
        if (!key.pose->handles.empty()) {
            out_.field("handles").put(handles.line());
        }
        out_.put("}");
    }

    [[nodiscard]] Object target(int joint, Property property) const {
        return Object().add("joint", name(joint)).text("property", spelling::properties[static_cast<int>(property)]);
    }

    void write_curve(const Curve& curve) {
        std::vector<double> keys;
        for (const CurveKey& key : curve.keys) {
            keys.insert(keys.end(), {key.time, key.value, key.slope_in, key.slope_out});
        }
        Object head;
        head.text("before", spelling::extrapolations[static_cast<int>(curve.before)]);
        head.text("after", spelling::extrapolations[static_cast<int>(curve.after)]);
        out_.put(head.opening()).field("keys").numbers(keys).put("}");
    }

    template <typename AnyTrack>
    void write_track(Object head, const AnyTrack& track) {
        head.text("interpolation", spelling::interpolations[static_cast<int>(track.interpolation)]);
        out_.put(head.opening()).field("times").numbers(track.times).field("values").numbers(track.values).put("}");
    }

    void write_clip(const Clip& clip) {
        out_.put(Object().text("name", clip.name).number("rate", clip.keyed.rate).opening());
        if (!clip.morphs.empty()) {
            out_.field("morphs").list(clip.morphs, 2, [&](const MorphTrack& track) {
                write_track(Object().add("morph", std::to_string(track.morph)), track);
            });
        }
        if (is_keyed(clip)) {
            out_.field("keys").list(clip.keyed.keys, 2, [&](const Keyframe& key) { write_key(key); }).put("}");
            return;
        }
        out_.field("start").number(clip.start).field("end").number(clip.end);
        if (clip.frames.rows() > 0) {
            out_.field("frames").put(Object().number("interval", clip.frames.interval).opening());
            out_.field("channels").list(clip.frames.channels, 2, [&](const Channel& channel) {
                out_.put(target(channel.joint, channel.property).number("axis", channel.axis).line());
            });
            out_.field("values").numbers(clip.frames.values).put("}");
        }
        if (!clip.tracks.empty()) {
            out_.field("tracks").list(
                clip.tracks, 2, [&](const Track& track) { write_track(target(track.joint, track.property), track); });
        }
        if (!clip.curves.empty()) {
            out_.field("curves").list(clip.curves, 2, [&](const CurveTrack& track) {
                out_.put(target(track.joint, track.property).opening());
                out_.field("axes").list(track.axes, 3, [&](const Curve& curve) { write_curve(curve); }).put("}");
            });
        }
        out_.put("}");
    }

    void write_skin(const Skin& skin) {
        out_.list(skin, 2, [&](const Binding& binding) {
            out_.put(Object().add("joint", name(binding.joint)).opening());
            out_.field("inverse_bind").numbers(std::span(glm::value_ptr(binding.joint_from_bind), 16)).put("}");
        });
    }

    template <typename Points>
    void write_unless_empty(std::string_view field, const Points& points) {
        if (!points.empty()) {
            out_.field(field).numbers(points);
        }
    }

    void write_target(const MorphTarget& target) {
        out_.put("{\"morph\": ").number(target.morph).field("vertices").numbers(target.vertices);
        out_.field("positions").numbers(target.positions);
        write_unless_empty("normals", target.normals);
        write_unless_empty("tangents", target.tangents);
        out_.put("}");
    }

    void write_part(const Part& part) {
        out_.put(Object().text("name", part.name).add("joint", name(part.joint)).opening());
        out_.field("colour").numbers(std::span(glm::value_ptr(part.colour), 3));
        if (part.texture) {
            out_.field("texture").number(*part.texture);
        }
        if (part.material) {
            out_.field("material").put(material_text(*part.material));
        }
        if (part.first_person != FirstPerson::automatic) {
            out_.field("first_person")
                .put(json_string(spelling::first_person_rules[static_cast<int>(part.first_person)]));
        }
        out_.field("positions").numbers(part.mesh.positions).field("normals").numbers(part.mesh.normals);
        out_.field("uvs").numbers(part.mesh.uvs).field("triangles").numbers(part.mesh.indices);
        write_unless_empty("second_uvs", part.mesh.second_uvs);
        write_unless_empty("colours", part.mesh.colours);
        write_unless_empty("tangents", part.mesh.tangents);
        if (!part.mesh.targets.empty()) {
            out_.field("targets").list(part.mesh.targets, 2, [&](const MorphTarget& each) { write_target(each); });
        }
        if (part.skin) {
            out_.field("skin").number(*part.skin).field("starts").numbers(part.weights.starts);
            out_.field("bindings").numbers(part.weights.influences, &Influence::joint);
            out_.field("weights").numbers(part.weights.influences, &Influence::weight);
        }
        out_.put("}");
    }

    const Model& model_;
    const Model& shapes_;
    const Skeleton& skeleton_;
    TextStream out_;
    Texts names_; ///< Of the joints, as JSON.
};

} // namespace

void stream_document(const Model& model, const Model& shapes, const ByteSink& sink) {
    check_storable(model, shapes);
    DocumentWriter(model, shapes, sink).write();
}

Export write_document(const Model& model) {
    Export out;
    stream_document(model, model, [&](std::string_view piece) { out.bytes += piece; });
    return out;
}

} // namespace marionette::formats

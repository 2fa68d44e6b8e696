#include "engine/formats/export.hpp"

#include "engine/formats/document/document_format.hpp"
#include "engine/formats/image/png.hpp"
#include "engine/formats/io/binary_file.hpp"
#include "engine/formats/io/json_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/gtc/type_ptr.hpp>

#include <cmath>

namespace marionette::formats {
namespace {

namespace spelling = document_format;
using Texts = std::vector<std::string>;

/// A JSON list with one item on each line.
std::string list(const Texts& items, int depth) {
    const std::string indent = fmt::format("\n{:{}}", "", 2 * depth);
    return items.empty() ? "[]" : fmt::format("[{0}  {1}{0}]", indent, fmt::join(items, "," + indent + "  "));
}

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
    [[nodiscard]] std::string page() const { return fmt::format("{{\n  {}\n}}\n", fmt::join(fields_, ",\n  ")); }

private:
    Texts fields_;
};

/// A JSON list, broken into lines short enough for a text editor.
template <typename Number>
std::string numbers(const Number* first, std::size_t count) {
    constexpr std::size_t in_a_line = 240;
    std::string text = "[";
    for (std::size_t index = 0; index < count; ++index) {
        const Number value = std::isfinite(static_cast<double>(first[index])) ? first[index] : 0;
        text += fmt::format("{}{}", index == 0 ? "" : index % in_a_line == 0 ? ",\n" : ",", value);
    }
    return text + "]";
}

template <typename Number>
std::string numbers(const std::vector<Number>& all) {
    return numbers(all.data(), all.size());
}

template <int size>
std::string numbers(const std::vector<glm::vec<size, float>>& all) {
    return numbers(reinterpret_cast<const float*>(all.data()), size * all.size());
}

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

std::string range_text(const Range& range) {
    const auto end = [](double value) { return std::isfinite(value) ? fmt::format("{}", value) : "null"; };
    return fmt::format("[{}, {}]", end(range.min), end(range.max));
}

Texts each(const auto& items, const auto& write) {
    Texts texts(items.size());
    std::ranges::transform(items, texts.begin(), write);
    return texts;
}

class DocumentWriter {
public:
    explicit DocumentWriter(const Model& model) : model_(model), skeleton_(model.skeleton) {}

    [[nodiscard]] std::string write() const {
        Object top;
        top.text("format", spelling::name).number("version", spelling::version);
        top.add_if(model_.up != Vec3{0, 1, 0}, "up", json_point(model_.up));
        if (model_.metres_per_unit) {
            top.number("metres_per_unit", *model_.metres_per_unit);
        }
        top.add("joints", list(each(skeleton_.joints(), [&](const Joint& joint) { return joint_text(joint); }), 1));
        Object humanoid;
        for (const auto& [bone, joint] : model_.humanoid) {
            humanoid.add(bone, name(joint));
        }
        top.add_if(!model_.humanoid.empty(), "humanoid", humanoid.line());
        const Texts links = each(model_.links, [&](const Link& link) {
            return Object().text("name", link.name).add("joint", name(link.joint)).line();
        });
        top.add_if(!links.empty(), "links", list(links, 1));
        top.add("clips", list(each(model_.clips, [&](const Clip& clip) { return clip_text(clip); }), 1));
        const Bookmark& mark = model_.bookmark;
        Object bookmark;
        bookmark.number("clip", static_cast<double>(mark.clip)).number("frame", mark.frame);
        if (!mark.values.empty()) {
            bookmark.add("values", pose_text(mark.values));
        }
        const Texts pins = each(mark.pins, [&](int joint) { return name(joint); });
        bookmark.add_if(!pins.empty(), "pins", fmt::format("[{}]", fmt::join(pins, ", ")));
        top.add("bookmark", bookmark.line());
        if (!model_.parts.empty()) {
            top.add("skins", list(each(model_.skins, [&](const Skin& skin) { return skin_text(skin); }), 1));
            top.add("meshes", list(each(model_.parts, [&](const Part& part) { return part_text(part); }), 1));
            const auto png = [](const Texture& texture) { return base64_lines(encode_png(texture)); };
            top.add("textures", list(each(model_.textures, png), 1));
        }
        return top.page();
    }

private:
    [[nodiscard]] std::string name(int joint) const {
        return joint == no_joint ? "null" : json_string(skeleton_[joint].name);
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
        return out.line();
    }

    /// Without the joints that are at rest.
    [[nodiscard]] std::string pose_text(const std::vector<JointValues>& values) const {
        Object out;
        for (int index = 0; index < skeleton_.size(); ++index) {
            if (const Joint& joint = skeleton_[index]; joint.kind != JointKind::fixed && values[index] != joint.rest) {
                out.add(joint.name, values_text(joint, values[index]));
            }
        }
        return out.line();
    }

    [[nodiscard]] std::string key_text(const Keyframe& key) const {
        Object handles;
        for (const auto& [joint, pair] : key.pose->handles) {
            Object one;
            one.add("slope", values_text(skeleton_[joint], pair.slope));
            handles.add(skeleton_[joint].name, one.number("before", pair.before).number("after", pair.after).line());
        }
        Object out;
        out.number("frame", key.frame).add("values", pose_text(key.pose->values));
        return out.add_if(!key.pose->handles.empty(), "handles", handles.line()).line();
    }

    [[nodiscard]] Object target(int joint, Property property) const {
        return Object().add("joint", name(joint)).text("property", spelling::properties[static_cast<int>(property)]);
    }

    static std::string curve_text(const Curve& curve) {
        std::vector<double> keys;
        for (const CurveKey& key : curve.keys) {
            keys.insert(keys.end(), {key.time, key.value, key.slope_in, key.slope_out});
        }
        Object out;
        out.text("before", spelling::extrapolations[static_cast<int>(curve.before)]);
        out.text("after", spelling::extrapolations[static_cast<int>(curve.after)]);
        return out.add("keys", numbers(keys)).line();
    }

    [[nodiscard]] std::string clip_text(const Clip& clip) const {
        Object out;
        out.text("name", clip.name).number("rate", clip.keyed.rate);
        if (is_keyed(clip)) {
            const auto key = [&](const Keyframe& one) { return key_text(one); };
            return out.add("keys", list(each(clip.keyed.keys, key), 2)).line();
        }
        out.number("start", clip.start).number("end", clip.end);
        if (clip.frames.rows() > 0) {
            const Texts channels = each(clip.frames.channels, [&](const Channel& channel) {
                return target(channel.joint, channel.property).number("axis", channel.axis).line();
            });
            Object table;
            table.number("interval", clip.frames.interval).add("channels", list(channels, 2));
            out.add("frames", table.add("values", numbers(clip.frames.values)).line());
        }
        const Texts tracks = each(clip.tracks, [&](const Track& track) {
            Object one = target(track.joint, track.property);
            one.text("interpolation", spelling::interpolations[static_cast<int>(track.interpolation)]);
            return one.add("times", numbers(track.times)).add("values", numbers(track.values)).line();
        });
        const Texts curves = each(clip.curves, [&](const CurveTrack& track) {
            const Texts axes{curve_text(track.axes[0]), curve_text(track.axes[1]), curve_text(track.axes[2])};
            return target(track.joint, track.property).add("axes", list(axes, 3)).line();
        });
        out.add_if(!tracks.empty(), "tracks", list(tracks, 2));
        return out.add_if(!curves.empty(), "curves", list(curves, 2)).line();
    }

    [[nodiscard]] std::string skin_text(const Skin& skin) const {
        const auto binding_text = [&](const Binding& binding) {
            const std::string matrix = numbers(glm::value_ptr(binding.joint_from_bind), 16);
            return Object().add("joint", name(binding.joint)).add("inverse_bind", matrix).line();
        };
        return list(each(skin, binding_text), 2);
    }

    [[nodiscard]] std::string part_text(const Part& part) const {
        Object out;
        out.text("name", part.name).add("joint", name(part.joint));
        out.add("colour", numbers(glm::value_ptr(part.colour), 3));
        out.add_if(part.texture.has_value(), "texture", std::to_string(part.texture.value_or(0)));
        out.add("positions", numbers(part.mesh.positions)).add("normals", numbers(part.mesh.normals));
        out.add("uvs", numbers(part.mesh.uvs)).add("triangles", numbers(part.mesh.indices));
        if (part.skin) {
            std::vector<std::uint32_t> bindings;
            std::vector<float> weights;
            for (const Influence& influence : part.weights.influences) {
                bindings.push_back(influence.joint);
                weights.push_back(influence.weight);
            }
            out.add("skin", std::to_string(*part.skin)).add("starts", numbers(part.weights.starts));
            out.add("bindings", numbers(bindings)).add("weights", numbers(weights));
        }
        return out.line();
    }

    const Model& model_;
    const Skeleton& skeleton_;
};

} // namespace

Export write_document(const Model& model) {
    Export out{DocumentWriter(model).write()};
    if (out.bytes.size() > max_binary_file_size) {
        throw Failure("the document would be larger than the limit of 1 GiB");
    }
    return out;
}

} // namespace marionette::formats

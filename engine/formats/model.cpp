#include "engine/formats/model.hpp"

#include "engine/formats/bvh/read_bvh.hpp"
#include "engine/formats/json_lines.hpp"
#include "engine/formats/link_parts.hpp"
#include "engine/formats/skel.hpp"
#include "engine/formats/text_file.hpp"
#include "engine/formats/urdf.hpp"
#include "engine/formats/words.hpp"

#include <fmt/format.h>

namespace marionette {

std::optional<int> Model::find(std::string_view name) const {
    if (const std::optional<int> index = skeleton.find(name)) {
        return index;
    }
    const auto link = std::find_if(links.begin(), links.end(), [&](const Link& each) { return each.name == name; });
    return link == links.end() ? std::nullopt : std::optional(link->joint);
}

Result<Model> load_model(const std::filesystem::path& path, const LoadOptions& options) {
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".bvh") {
        return read_bvh(path);
    }
    if (extension != ".skel" && extension != ".urdf") {
        if (const auto file = LineReader::open(path); !file) {
            return file.error();
        }
        return Error{fmt::format("{}: {}", path.string(),
                                 extension == ".xacro"
                                     ? xacro_advice
                                     : "cannot read this kind of file; a skeleton's name must end in .skel or .urdf")};
    }
    const Result<std::string> text = read_text_file(path);
    if (!text) {
        return text.error();
    }
    if (extension == ".urdf") {
        Result<Model> robot = parse_urdf(*text, path.string());
        if (robot && options.shapes) {
            add_link_parts(*robot, path);
        }
        return robot;
    }
    Result<Skeleton> skeleton = parse_skel(*text, path.string());
    if (!skeleton) {
        return skeleton.error();
    }
    return Model{std::move(*skeleton)};
}

Result<const Clip*> pick_clip(const Model& model, std::string_view choice) {
    if (model.clips.empty()) {
        return Error{"the file has no clips"};
    }
    std::vector<std::string_view> names;
    for (const Clip& clip : model.clips) {
        if (choice.empty() || clip.name == choice) {
            return &clip;
        }
        names.emplace_back(clip.name);
    }
    for (std::size_t index = 0; index < model.clips.size(); ++index) {
        if (choice == std::to_string(index)) {
            return &model.clips[index];
        }
    }
    const auto nearest = nearest_name(choice, names);
    return Error{fmt::format("there is no clip {} among the file's {}, counted from 0; {}", quote(choice), names.size(),
                             nearest ? fmt::format("did you mean \"{}\"?", *nearest) : "`marionette info` lists them")};
}

Result<int> find_joint(const Model& model, std::string_view name) {
    if (const std::optional<int> index = model.find(name)) {
        return *index;
    }
    std::vector<std::string_view> names;
    for (const Joint& joint : model.skeleton.joints()) {
        names.emplace_back(joint.name);
    }
    for (const Link& link : model.links) {
        names.emplace_back(link.name);
    }
    const auto nearest = nearest_name(name, names);
    return Error{fmt::format("no joint {}is named {}; {}", model.links.empty() ? "" : "or link ", quote(name),
                             nearest ? fmt::format("did you mean \"{}\"?", *nearest) : "`marionette info` lists them")};
}

} // namespace marionette

#include "engine/formats/model.hpp"

#include "engine/formats/json_lines.hpp"
#include "engine/formats/skel.hpp"
#include "engine/formats/text_file.hpp"
#include "engine/formats/words.hpp"

#include <fmt/format.h>

namespace marionette {

Result<Model> load_model(const std::filesystem::path& path) {
    if (lower_case(path.extension().string()) != ".skel") {
        if (const auto file = LineReader::open(path); !file) {
            return file.error();
        }
        return Error{
            fmt::format("{}: cannot read this kind of file; a skeleton's name must end in .skel", path.string())};
    }
    const Result<std::string> text = read_text_file(path);
    if (!text) {
        return text.error();
    }
    Result<Skeleton> skeleton = parse_skel(*text, path.string());
    if (!skeleton) {
        return skeleton.error();
    }
    return Model{std::move(*skeleton)};
}

Result<int> find_joint(const Model& model, std::string_view name) {
    if (const std::optional<int> index = model.skeleton.find(name)) {
        return *index;
    }
    std::vector<std::string_view> names;
    for (const Joint& joint : model.skeleton.joints()) {
        names.emplace_back(joint.name);
    }
    const auto nearest = nearest_name(name, names);
    return Error{fmt::format("no joint is named {}; {}", quote(name),
                             nearest ? fmt::format("did you mean \"{}\"?", *nearest) : "`marionette info` lists them")};
}

} // namespace marionette

#include "engine/formats/export.hpp"

#include "engine/formats/io/words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace marionette::formats {

void Export::note_loss(std::string_view what, const std::vector<std::string>& joints) {
    const std::size_t shown = std::min<std::size_t>(joints.size(), 3);
    if (shown > 0) {
        losses.push_back(fmt::format("{} ({}{})", what, fmt::join(std::span(joints).first(shown), ", "),
                                     joints.size() > shown ? fmt::format(" and {} more", joints.size() - shown) : ""));
    }
}

void Export::note_lost_kinds(std::initializer_list<std::pair<std::string_view, bool>> kinds_and_whether) {
    std::vector<std::string_view> lost;
    for (const auto& [kind, is_there] : kinds_and_whether) {
        if (is_there) {
            lost.push_back(kind);
        }
    }
    if (!lost.empty()) {
        losses.push_back(fmt::format("these are left out, which .glb keeps: {}", fmt::join(lost, ", ")));
    }
}

void Export::note_lost_meshes(const Model& model) {
    if (!model.parts.empty()) {
        losses.push_back(
            fmt::format("the format holds no meshes{}; .glb does", model.skins.empty() ? "" : " or skin weights"));
    }
}

void Export::note_lost_clips(const Model& model) {
    if (!model.clips.empty()) {
        losses.emplace_back("the format holds no motion, so clips are left out; .glb and .bvh keep them");
    }
}

void Export::note_lost_conventions(const Model& model) {
    if (model.up != Vec3{0, 1, 0}) {
        losses.emplace_back("the axes are kept, but the file does not say that Y is not up");
    }
    if (model.metres_per_unit.value_or(1) != 1) {
        losses.push_back(
            fmt::format("the unit is kept, but the file does not say that it is {:g} m", *model.metres_per_unit));
    }
}

void Export::note_lost_avatar(const Model& model) {
    const auto is_named_otherwise = [&](const auto& bone) { return model.skeleton[bone.second].name != bone.first; };
    if (std::ranges::any_of(model.humanoid, is_named_otherwise)) {
        losses.emplace_back("the table of humanoid bones is left out");
    }
    const auto has_rule = [](const Part& part) { return part.first_person != FirstPerson::automatic; };
    note_lost_kinds(
        {{"morph targets", !model.morphs.empty()},
         {"morph tracks", std::ranges::any_of(model.clips, [](const Clip& clip) { return !clip.morphs.empty(); })},
         {"expressions", !model.vrm.expressions.empty()},
         {"spring bones", !model.vrm.springs.empty() || !model.vrm.colliders.empty()},
         {"node constraints", !model.vrm.constraints.empty()},
         {"first-person rules", std::ranges::any_of(model.parts, has_rule)},
         {"authors and terms of use", !model.vrm.meta.empty()}});
}

bool is_limited(const Joint& joint) {
    const auto has_end = [](const Range& range) { return std::isfinite(range.min) || std::isfinite(range.max); };
    return joint.cone || std::any_of(joint.limits.begin(), joint.limits.end(), has_end);
}

std::vector<std::string> sanitised_names(const Skeleton& skeleton, std::span<const std::string_view> keywords,
                                         Export& out) {
    std::vector<std::string> names;
    std::vector<std::string> changed;
    for (const Joint& joint : skeleton.joints()) {
        std::string name;
        Words words(unquoted(joint.name), {});
        for (std::string_view word = words.next(); !word.empty() && word != "{" && word != "}"; word = words.next()) {
            if (!name.empty() && std::find(keywords.begin(), keywords.end(), lower_case(word)) != keywords.end()) {
                break;
            }
            name.append(name.empty() ? "" : " ").append(word);
        }
        if (name != joint.name) {
            name = joint.name;
            const auto is_special = [](unsigned char letter) {
                return letter <= ' ' || std::string_view("{}#/\"").find(static_cast<char>(letter)) != std::string::npos;
            };
            std::replace_if(name.begin(), name.end(), is_special, '_');
            changed.push_back(name);
        }
        names.push_back(std::move(name));
    }
    out.note_loss("names that the format cannot spell get underscores", changed);
    return names;
}

std::string space_separated(const Vec3& numbers) {
    return fmt::format("{} {} {}", numbers.x + 0.0, numbers.y + 0.0, numbers.z + 0.0); // Adding zero turns -0 into 0.
}

} // namespace marionette::formats

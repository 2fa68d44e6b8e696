#include "engine/formats/unkept.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

namespace marionette::formats {
namespace {

thread_local UnkeptThings* collector = nullptr;

} // namespace

UnkeptThings::UnkeptThings() : outer_(std::exchange(collector, this)) {}

UnkeptThings::~UnkeptThings() {
    collector = outer_;
}

void UnkeptThings::note(std::string what) {
    constexpr std::size_t most_named = 16; // A file may give its attributes any number of names.
    if (collector != nullptr) {
        std::set<std::string>& things = collector->things_;
        things.insert(things.size() < most_named || things.contains(what) ? std::move(what) : "yet more");
    }
}

std::optional<std::string> UnkeptThings::warning(const std::filesystem::path& file) const {
    return left_out_warning(file, things_);
}

Result<Model> load_model_to_keep(const std::filesystem::path& file) {
    UnkeptThings unkept; // NOLINT(misc-const-correctness): the readers add to it.
    Result<Model> model = load_model(file);
    if (const std::optional<std::string> warning = unkept.warning(file); model && warning) {
        model->warnings.push_back(*warning);
    }
    return model;
}

std::optional<std::string> left_out_warning(const std::filesystem::path& file, const std::set<std::string>& kinds) {
    if (kinds.empty()) {
        return std::nullopt;
    }
    return fmt::format("{}: these are left out: {}", file.string(), fmt::join(kinds, ", "));
}

std::optional<std::string> rebinding_warning(const std::filesystem::path& file, const Model& shapes, const Model& rig) {
    std::set<std::string> kinds;
    const auto check = [&](const char* kind, const auto& of_shapes, const auto& of_rig) {
        if (!of_shapes.empty() && of_shapes != of_rig) {
            kinds.insert(kind);
        }
    };
    check("spring bones", shapes.vrm.springs, rig.vrm.springs);
    check("colliders", shapes.vrm.colliders, rig.vrm.colliders);
    check("node constraints", shapes.vrm.constraints, rig.vrm.constraints);
    const std::optional<std::string> warning = left_out_warning(file, kinds);
    return warning ? std::optional(*warning + " (they belong to its own skeleton)") : std::nullopt;
}

} // namespace marionette::formats

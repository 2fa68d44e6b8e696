#include "app/sandbox/shell/scene_list.hpp"

#include "app/sandbox/scenes/chain/chain.hpp"
#include "app/sandbox/scenes/check/check.hpp"
#include "app/sandbox/scenes/compare/compare.hpp"
#include "app/sandbox/scenes/file/file.hpp"
#include "app/sandbox/scenes/puppet/puppet.hpp"
#include "app/sandbox/scenes/robot/robot.hpp"
#include "app/sandbox/scenes/skinning/skinning.hpp"
#include "app/sandbox/shell/scene_list_options.hpp"

#include <algorithm>

namespace marionette::sandbox {
namespace {

constexpr auto types = std::to_array<SceneType>({
    {"arms", "Arms", [](auto& setup, auto&) { return chain::open_aside(setup); }},
    {"chain", "Chain", [](auto& setup, auto&) { return chain::open_ahead(setup); }},
    {"compare", "Compare", [](auto& setup, auto&) { return compare::open(setup); }},
    {"robot", "Robot", [](auto& setup, auto& options) { return robot::open_ours(setup, options.robot); }},
    {"skinning", "Skinning", [](auto& setup, auto&) { return skinning::open(setup); }, skinning::merge_dropped},
    {"duel", "Duel", [](auto& setup, auto& options) { return duel::open(setup, options.duel); }},
    {"crowd", "Crowd", [](auto& setup, auto& options) { return crowd::open(setup, options.crowd); }},
    {"puppet", "Puppet", [](auto& setup, auto&) { return puppet::open(setup); },
     [](Model dropped, const OpenFile*) { return dropped; }},
    {"check", "", [](auto& setup, auto& options) { return check::open(setup, options.findings); }},
    {"file", "",
     [](auto& setup, auto& options) {
         return setup.file->model.links.empty() ? file::open(setup) : robot::open_file(setup, options.robot);
     }},
});

static_assert(types.back().name == "file", "add a new scene above the file's");

constexpr auto names = [] {
    std::array<std::string_view, types.size()> all;
    std::ranges::transform(types, all.begin(), &SceneType::name);
    return all;
}();

} // namespace

std::span<const SceneType> scene_types() {
    return types;
}

std::span<const std::string_view> scene_names(bool file_is_open) {
    return std::span(names).first(names.size() - (file_is_open ? 0 : 1));
}

} // namespace marionette::sandbox

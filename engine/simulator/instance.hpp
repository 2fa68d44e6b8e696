#pragma once

#include "engine/simulator/actions.hpp"
#include "engine/simulator/extensions.hpp"
#include "engine/simulator/paths.hpp"
#include "engine/simulator/world.hpp"

#include <deque>
#include <set>
#include <variant>

namespace marionette::simulator {

struct Session;

using Event = std::variant<XrEventDataSessionStateChanged, XrEventDataInteractionProfileChanged,
                           XrEventDataReferenceSpaceChangePending, XrEventDataInstanceLossPending,
                           XrEventDataUserPresenceChangedEXT, XrEventDataDisplayRefreshRateChangedFB,
                           XrEventDataViveTrackerConnectedHTCX>;

/// A loss is announced before one frame, and happens at its end.
enum class Loss : std::uint8_t { none, pending, done };

enum class GraphicsApi : std::uint8_t { vulkan, opengl, direct3d11, direct3d12 };

struct Instance : Object {
    Instance(std::vector<std::string> enabled_extensions, std::unique_ptr<World> its_world);
    ~Instance() override;

    void check_usable() const override;
    [[nodiscard]] bool has_extension(std::string_view name) const;
    [[nodiscard]] bool meets(const Needs& needs) const;

    std::vector<std::string> extensions; ///< With `version_1_1`, if the program asked for that.
    std::unique_ptr<World> world;
    Paths paths;
    std::vector<std::unique_ptr<ActionSet>> action_sets;
    SuggestedBindings suggested_bindings;
    std::set<GraphicsApi> requirements_read;
    /// By slot, for each tracker that has been announced. Its event points here.
    std::map<std::size_t, XrViveTrackerPathsHTCX> connected_trackers;
    std::deque<Event> events;
    Loss loss = Loss::none;
    std::unique_ptr<Session> session; ///< One at a time.
};

/// Null while there is none. The loader allows only one at a time.
[[nodiscard]] Instance* current_instance();

/// Queues an event for each tracker that has a role in `rig`, and has had no event yet.
void announce_trackers(Instance& instance, const RigState& rig);

} // namespace marionette::simulator

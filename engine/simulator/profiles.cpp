// Every interaction profile: its paths, as the specification lists them, and which simulated control drives each.

#include "engine/simulator/profiles.hpp"

#include <algorithm>
#include <numeric>

namespace marionette::simulator {
namespace {

using enum Control;
using Sources = std::vector<Source>;
using Components = std::vector<std::string_view>;

Sources operator+(Sources first, const Sources& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Sources added_by(const Needs& needs, Sources sources) {
    for (Source& source : sources) {
        source.needs = needs;
    }
    return sources;
}

/// For what OpenXR 1.1 took over from an extension.
Needs promoted(std::string_view extension) {
    return {extension, version_1_1};
}

Profile with_dpads(Profile profile) {
    Sources dpads;
    for (Source source : profile.sources) {
        const bool is_trackpad = source.path.starts_with("input/trackpad");
        if (is_trackpad || source.path.starts_with("input/thumbstick")) {
            source.components = {dpad_directions.begin(), dpad_directions.end() - (is_trackpad ? 0 : 1)};
            dpads.push_back(source);
        }
    }
    profile.sources = profile.sources + added_by({XR_EXT_DPAD_BINDING_EXTENSION_NAME}, dpads);
    return profile;
}

Sources palm_poses(Control control) {
    return added_by({XR_EXT_PALM_POSE_EXTENSION_NAME}, {{"input/palm_ext", {"pose"}, control}}) +
           added_by(promoted(XR_KHR_MAINTENANCE1_EXTENSION_NAME), {{"input/grip_surface", {"pose"}, control}});
}

Profile hand_held(std::string_view path, std::string_view title, const Sources& sources, const Needs& needs = {}) {
    const Sources poses = Sources{{"input/grip", {"pose"}, grip}, {"input/aim", {"pose"}, aim}} + palm_poses(palm) +
                          added_by({XR_EXT_HAND_INTERACTION_EXTENSION_NAME},
                                   {{"input/pinch_ext", {"pose"}, pinch_pose}, {"input/poke_ext", {"pose"}, poke}});
    return with_dpads({path, title, sources + poses, needs});
}

/// One that vibrates.
Profile controller(std::string_view path, std::string_view title, const Sources& sources, const Needs& needs = {}) {
    return hand_held(path, title, sources + Sources{{"output/haptic", {}, haptic}}, needs);
}

Profile bare_hand(std::string_view path, const Sources& sources, std::string_view extension) {
    Profile profile = hand_held(path, "Hand", sources, {extension});
    profile.is_bare_hand = true;
    return profile;
}

/// X and Y on the left hand, and A and B on the right.
Sources face_buttons(const Components& components) {
    return {{"input/x", components, primary, primary, {left}},
            {"input/y", components, secondary, secondary, {left}},
            {"input/a", components, primary, primary, {right}},
            {"input/b", components, secondary, secondary, {right}}};
}

const Source left_menu{"input/menu", {"click"}, menu, menu, {left}};
const Source right_system{"input/system", {"click"}, menu, menu, {right}};
const Source either_menu{"input/menu", {"click"}, menu};
const Source thumbstick{"input/thumbstick", {"x", "y", "click", "touch"}, stick, unused};
const Source only_trackpad{"input/trackpad", {"x", "y", "click", "touch"}, stick, primary};
const Source thumbrest{"input/thumbrest", {"touch"}};

/// Each generation of Meta's, in the order that the simulator prefers them.
std::vector<Profile> touch_controllers() {
    const Sources first = face_buttons({"click", "touch"}) + Sources{{"input/trigger", {"value", "touch"}, trigger},
                                                                     {"input/squeeze", {"value"}, squeeze},
                                                                     thumbstick,
                                                                     left_menu,
                                                                     right_system};
    const Sources touch = first + Sources{thumbrest};
    const Sources near{{"input/trigger", {"proximity"}, trigger},
                       {"input/thumb_resting_surfaces", {"proximity"}, thumb}};
    const Sources near_fb{{"input/trigger", {"proximity_fb"}, trigger}, {"input/thumb_fb", {"proximity_fb"}, thumb}};
    const Sources finger{{"input/trigger_curl", {"value"}, trigger}, {"input/trigger_slide", {"value"}}};
    const Needs new_in_1_1{version_1_1};
    return {controller("/interaction_profiles/oculus/touch_controller", "Oculus Touch Controller",
                       touch + added_by(new_in_1_1, near) + added_by({"XR_FB_touch_controller_proximity"}, near_fb)),
            controller("/interaction_profiles/meta/touch_plus_controller", "Meta Touch Plus Controller",
                       touch + near + finger + Sources{{"input/trigger", {"force"}}}, new_in_1_1),
            controller("/interaction_profiles/meta/touch_controller_plus", "Meta Touch Plus Controller",
                       touch + Sources{{"input/trigger", {"proximity_meta", "curl_meta"}, trigger},
                                       {"input/trigger", {"slide_meta", "force"}},
                                       {"input/thumb_meta", {"proximity_meta"}, thumb}},
                       {"XR_META_touch_controller_plus"}),
            controller("/interaction_profiles/meta/touch_pro_controller", "Meta Touch Pro Controller",
                       touch + near + finger +
                           Sources{{"input/thumbrest", {"force"}},
                                   {"input/stylus", {"force"}},
                                   {"output/haptic_trigger", {}, haptic},
                                   {"output/haptic_thumb", {}, haptic}},
                       new_in_1_1),
            controller("/interaction_profiles/facebook/touch_controller_pro", "Meta Touch Pro Controller",
                       touch + near_fb +
                           Sources{{"input/trigger", {"curl_fb"}, trigger},
                                   {"input/trigger", {"slide_fb"}},
                                   {"input/thumbrest", {"force"}},
                                   {"input/stylus_fb", {"force"}},
                                   {"output/haptic_trigger_fb", {}, haptic},
                                   {"output/haptic_thumb_fb", {}, haptic}},
                       {"XR_FB_touch_controller_pro"}),
            controller("/interaction_profiles/meta/touch_controller_quest_2", "Quest 2 Touch Controller", touch + near,
                       new_in_1_1),
            controller("/interaction_profiles/meta/touch_controller_quest_1_rift_s", "Quest 1 Touch Controller",
                       first + near, new_in_1_1),
            controller("/interaction_profiles/meta/touch_controller_rift_cv1", "Rift Touch Controller", touch + near,
                       new_in_1_1)};
}

/// Other makers' that have a trigger and a squeeze.
std::vector<Profile> full_controllers() {
    const Sources mixed_reality{{"input/trigger", {"value"}, trigger},
                                {"input/squeeze", {"click"}, squeeze},
                                {"input/thumbstick", {"x", "y", "click"}, stick, secondary},
                                {"input/trackpad", {"x", "y", "click", "touch"}, unused, primary},
                                either_menu};
    const Sources pico =
        face_buttons({"click", "touch"}) + Sources{{"input/trigger", {"value", "click", "touch"}, trigger},
                                                   {"input/squeeze", {"value", "click"}, squeeze},
                                                   thumbstick,
                                                   {"input/system", {"click"}}};
    const Sources plain{{"input/trigger", {"value"}, trigger},
                        {"input/squeeze", {"value"}, squeeze},
                        {"input/thumbstick", {"x", "y", "click"}, stick, unused}};
    return {controller("/interaction_profiles/valve/index_controller", "Valve Index Controller",
                       {{"input/trigger", {"value", "click", "touch"}, trigger},
                        {"input/squeeze", {"value", "force"}, squeeze},
                        {"input/thumbstick", {"x", "y", "click", "touch"}, stick, menu},
                        {"input/trackpad", {"x", "y", "force", "touch"}},
                        {"input/a", {"click", "touch"}, primary},
                        {"input/b", {"click", "touch"}, secondary},
                        {"input/system", {"click", "touch"}}}),
            controller("/interaction_profiles/htc/vive_controller", "HTC Vive Controller",
                       {{"input/trigger", {"value", "click"}, trigger},
                        {"input/squeeze", {"click"}, squeeze},
                        only_trackpad,
                        either_menu,
                        {"input/system", {"click"}}}),
            controller("/interaction_profiles/microsoft/motion_controller", "Windows Mixed Reality Controller",
                       mixed_reality),
            controller("/interaction_profiles/samsung/odyssey_controller", "Samsung Odyssey Controller", mixed_reality,
                       promoted(XR_EXT_SAMSUNG_ODYSSEY_CONTROLLER_EXTENSION_NAME)),
            controller("/interaction_profiles/hp/mixed_reality_controller", "HP Mixed Reality Controller",
                       plain + face_buttons({"click"}) + Sources{either_menu},
                       promoted(XR_EXT_HP_MIXED_REALITY_CONTROLLER_EXTENSION_NAME)),
            controller("/interaction_profiles/bytedance/pico4_controller", "PICO 4 Controller",
                       pico + Sources{left_menu}, promoted("XR_BD_controller_interaction")),
            controller("/interaction_profiles/bytedance/pico_neo3_controller", "PICO Neo3 Controller",
                       pico + Sources{either_menu}, promoted("XR_BD_controller_interaction")),
            controller("/interaction_profiles/htc/vive_focus3_controller", "HTC Vive Focus 3 Controller",
                       face_buttons({"click"}) + Sources{{"input/trigger", {"value", "click", "touch"}, trigger},
                                                         {"input/squeeze", {"value", "click", "touch"}, squeeze},
                                                         thumbstick,
                                                         thumbrest,
                                                         left_menu,
                                                         right_system},
                       promoted("XR_HTC_vive_focus3_controller_interaction")),
            controller("/interaction_profiles/htc/vive_cosmos_controller", "HTC Vive Cosmos Controller",
                       face_buttons({"click"}) + Sources{{"input/trigger", {"value", "click"}, trigger},
                                                         {"input/squeeze", {"click"}, squeeze},
                                                         {"input/shoulder", {"click"}},
                                                         thumbstick,
                                                         left_menu,
                                                         right_system},
                       promoted(XR_HTC_VIVE_COSMOS_CONTROLLER_INTERACTION_EXTENSION_NAME)),
            controller("/interaction_profiles/ml/ml2_controller", "Magic Leap 2 Controller",
                       {{"input/trigger", {"value", "click"}, trigger},
                        {"input/shoulder", {"click"}, squeeze},
                        only_trackpad,
                        {"input/trackpad", {"force"}, primary},
                        either_menu,
                        {"input/home", {"click"}}},
                       promoted("XR_ML_ml2_controller_interaction")),
            controller("/interaction_profiles/khr/generic_controller", "Generic Controller",
                       plain + Sources{{"input/primary", {"click"}, primary},
                                       {"input/secondary", {"click"}, secondary},
                                       {"input/grip_surface", {"pose"}, palm}},
                       {"XR_KHR_generic_controller"})};
}

std::vector<Profile> pointers() {
    return {controller(simple_controller, "Simple Controller", {{"input/select", {"click"}, trigger}, either_menu}),
            hand_held("/interaction_profiles/oculus/go_controller", "Oculus Go Controller",
                      {{"input/trigger", {"click"}, trigger},
                       {"input/back", {"click"}, menu},
                       only_trackpad,
                       {"input/system", {"click"}}}),
            hand_held("/interaction_profiles/google/daydream_controller", "Google Daydream Controller",
                      {{"input/select", {"click"}, trigger}, only_trackpad}),
            hand_held("/interaction_profiles/bytedance/pico_g3_controller", "PICO G3 Controller",
                      {{"input/trigger", {"value", "click"}, trigger},
                       {"input/thumbstick", {"x", "y", "click"}, stick, primary},
                       either_menu},
                      promoted("XR_BD_controller_interaction"))};
}

/// Each simulated hand drives its half of the gamepad.
Profile gamepad() {
    const auto on_pad = [](std::string_view path, std::vector<std::string_view> components, Control control = unused,
                           std::size_t hand = left) {
        return Source{path, std::move(components), control, control == stick ? unused : control, {gamepad_user}, hand};
    };
    return with_dpads({"/interaction_profiles/microsoft/xbox_controller",
                       "Xbox Controller",
                       {on_pad("input/menu", {"click"}, menu, right),
                        on_pad("input/view", {"click"}, menu),
                        on_pad("input/a", {"click"}, primary, right),
                        on_pad("input/b", {"click"}, secondary, right),
                        on_pad("input/x", {"click"}, primary),
                        on_pad("input/y", {"click"}, secondary),
                        on_pad("input/dpad_down", {"click"}),
                        on_pad("input/dpad_right", {"click"}),
                        on_pad("input/dpad_up", {"click"}),
                        on_pad("input/dpad_left", {"click"}),
                        on_pad("input/shoulder_left", {"click"}, squeeze),
                        on_pad("input/shoulder_right", {"click"}, squeeze, right),
                        on_pad("input/trigger_left", {"value"}, trigger),
                        on_pad("input/trigger_right", {"value"}, trigger, right),
                        on_pad("input/thumbstick_left", {"x", "y", "click"}, stick),
                        on_pad("input/thumbstick_right", {"x", "y", "click"}, stick, right),
                        on_pad("output/haptic_left", {}, haptic),
                        on_pad("output/haptic_right", {}, haptic),
                        on_pad("output/haptic_left_trigger", {}, haptic),
                        on_pad("output/haptic_right_trigger", {}, haptic)}});
}

Profile headset_buttons() {
    Profile profile{"/interaction_profiles/htc/vive_pro", "HTC Vive Pro"};
    for (const std::string_view path : {"input/system", "input/volume_up", "input/volume_down", "input/mute_mic"}) {
        profile.sources.push_back({.path = path, .components = {"click"}, .users = {head_user}});
    }
    return profile;
}

/// Only its pose is simulated. The rest are the pins that accessories use.
Profile vive_tracker() {
    Sources sources =
        palm_poses(grip) + Sources{{"input/grip", {"pose"}, grip}, {"input/system", {"click"}},
                                   {"input/menu", {"click"}},      {"input/trigger", {"click", "value"}},
                                   {"input/squeeze", {"click"}},   {"input/trackpad", {"x", "y", "click", "touch"}},
                                   {"output/haptic", {}, haptic}};
    for (Source& source : sources) {
        source.users.resize(user_count - first_tracker_user);
        std::iota(source.users.begin(), source.users.end(), first_tracker_user);
    }
    return with_dpads({"/interaction_profiles/htc/vive_tracker_htcx",
                       "Vive Tracker",
                       sources,
                       {XR_HTCX_VIVE_TRACKER_INTERACTION_EXTENSION_NAME}});
}

std::vector<Profile> other_devices() {
    return {gamepad(),
            headset_buttons(),
            vive_tracker(),
            bare_hand("/interaction_profiles/ext/hand_interaction_ext",
                      {{"input/pinch_ext", {"pose", "value", "ready_ext"}, pinch_pose},
                       {"input/aim_activate_ext", {"value", "ready_ext"}, pinch},
                       {"input/grasp_ext", {"value", "ready_ext"}, grasp}},
                      XR_EXT_HAND_INTERACTION_EXTENSION_NAME),
            bare_hand("/interaction_profiles/microsoft/hand_interaction",
                      {{"input/select", {"value"}, pinch}, {"input/squeeze", {"value"}, grasp}},
                      XR_MSFT_HAND_INTERACTION_EXTENSION_NAME),
            {"/interaction_profiles/ext/eye_gaze_interaction",
             "Eye Tracker",
             {{.path = "input/gaze_ext", .components = {"pose"}, .users = {eyes_user}}},
             {XR_EXT_EYE_GAZE_INTERACTION_EXTENSION_NAME}}};
}

} // namespace

const std::vector<Profile>& profiles() {
    static const std::vector<Profile> all = [] {
        std::vector<Profile> list;
        for (const std::vector<Profile>& group :
             {touch_controllers(), full_controllers(), pointers(), other_devices()}) {
            list.insert(list.end(), group.begin(), group.end());
        }
        return list;
    }();
    return all;
}

const Profile* find_profile(std::string_view path) {
    const auto found = std::ranges::find(profiles(), path, &Profile::path);
    return found == profiles().end() ? nullptr : &*found;
}

bool Profile::serves(std::size_t user) const {
    return std::ranges::any_of(sources,
                               [&](const Source& source) { return std::ranges::count(source.users, user) > 0; });
}

} // namespace marionette::simulator

#include "app/sandbox/shell/version_1_panel.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace marionette::sandbox {
namespace {

// In points. The controls' window spans x = 320 to 630 from the top, and the charts' window starts at y = 392.
constexpr float left_edge = 334;
constexpr float right_edge = 616;
constexpr float row_height = 27;
constexpr float gap = 5;
constexpr float row_pitch = row_height + gap;
constexpr float text_height = 19;
constexpr float list_top = 436;
constexpr float list_height = 104;

/// The widths of Open Sans' letters, of which 2789 units were one line's height.
constexpr std::string_view letters = " (),/:^ABCDEFHIJKLNOPRSTUWYabcdefghijklmnoprstuvwy";
constexpr std::array<short, letters.size()> letter_widths{
    532,  606,  606,  502,  752,  545,  1110, 1296, 1327, 1292, 1493, 1139, 1057, 1511, 571,  547, 1257,
    1063, 1544, 1595, 1233, 1266, 1124, 1133, 1491, 1896, 1147, 1139, 1255, 975,  1255, 1149, 694, 1122,
    1257, 518,  518,  1075, 518,  1905, 1257, 1237, 1255, 836,  977,  723,  1257, 1026, 1593, 1032};
constexpr short digit_width = 1171;

/// Letters were a whole number of pixels wide.
float exact_width(std::string_view text, double pixels_per_point) {
    const auto scale = static_cast<float>(pixels_per_point);
    float pixels = 0;
    for (const char letter : text) {
        const std::size_t index = letters.find(letter);
        const float units = index < letters.size() ? letter_widths[index] : digit_width;
        pixels += std::round(units * text_height * scale / 2789);
    }
    return pixels / scale;
}

} // namespace

std::vector<Command> Version1Panel::update(const std::optional<glm::dvec2>& pointer, bool pressed, const Scene& scene,
                                           const OpenFile* file) {
    if (!pointer && scene_ == nullptr) {
        return {}; // No pointer has come yet, and in a later version's recording none will.
    }
    scene_ = &scene;
    pointer_ = glm::floor(glm::vec2(pointer.value_or(glm::dvec2(-1e9))));
    was_pressed_ = std::exchange(pressed_, pressed);
    reachable_ = !fault_menu_open_;
    control_ = 0;
    cursor_ = {left_edge, 12};

    // A robot's file had the robot's controls.
    const std::string name = std::get<std::string>(scene.commands.value_of("scene"));
    const std::string kind = name == "file" && !file->model.links.empty() ? "robot" : name;
    choice("scene", {{"Arms", "arms"}, {"Chain", "chain"}, {"Compare", "compare"}});
    choice("scene", {{"Robot", "robot"}, {"Skinning", "skinning"}, {"Duel", "duel"}, {"Crowd", "crowd"}});
    if (file != nullptr) {
        choice("scene", {{"", "file"}});
    }
    scene_rows(kind);
    view_rows(kind);
    cursor_ = {14, 404};
    if (const bool charts = !std::get<bool>(scene.commands.value_of("timings")); charts && kind == "file") {
        clip_window(file->model);
    } else if (charts && kind == "skinning") {
        joint_list();
    }
    held_ = pressed ? held_ : 0;
    return std::exchange(sent_, {});
}

void Version1Panel::scene_rows(const std::string& scene) {
    const CommandTable& commands = scene_->commands;
    if (scene == "skinning") {
        choice("subject", {{"Cylinder", "cylinder"}, {"Arm", "arm"}, {"Your file", "file"}});
        choice("method", {{"Rigid", "rigid"}, {"Linear", "linear"}, {"Dual", "dual-quaternion"}, {"All", "all"}});
        choice("weights", {{"Rigid", "rigid"}, {"1/d^4", "distance"}, {"Smooth", "smooth"}, {"Own", "own"}});
        cursor_.x = 396;
        button("", "rest", 50);
        choice("gesture",
               {{"Twist", "twist"},
                {"Bend", "bend"},
                {"Wave", "wave"},
                {"Fist", "fist"},
                {"Count", "count"},
                {"", "clip"}},
               cursor_.x);
    } else if (scene == "duel") {
        choice("difficulty", {{"Easy", "easy"}, {"Normal", "normal"}, {"Hard", "hard"}});
        choice("practice", {{"New bout", false}, {"Practice", true}});
        choice("sword_hand", {{"Left hand", "left"}, {"Right hand", "right"}});
        checkbox("Show its mind", "overlay", 0);
        next_row(left_edge);
    } else if (scene == "compare") {
        choice("paused", {{"Freely", false}, {"Step by step", true}});
        cursor_.x = 396;
        button("Straighten", "straighten");
        button("", "iterate", right_edge - cursor_.x);
        next_row(left_edge);
    } else {
        choice("solver", {{"Auto", "auto"}, {"Analytic", "analytic"}, {"CCD", "ccd"}});
        choice("solver", {{"FABRIK", "fabrik"}, {"Jacobian", "jacobian"}});
    }
    if (scene == "crowd") {
        choice("people", {{"10", 10.0}, {"100", 100.0}, {"1000", 1000.0}});
    } else if (const std::string_view refusal = scene_->status().refusal; scene == "robot" && !refusal.empty()) {
        cursor_.y += wrapped_height("Using auto: " + std::string(refusal)) + gap;
    } else if (commands.find("joints") != nullptr) {
        double joints = std::get<double>(commands.value_of("joints"));
        cursor_.x = 396;
        joints -= clicked(row_height) && joints > 2 ? 1 : 0;
        if (const std::optional<float> share = dragged(156)) {
            joints = 2 + std::floor(48 * *share + 0.5);
        }
        joints += clicked(row_height) && joints < 50 ? 1 : 0;
        send_if_changed("joints", joints);
        next_row(left_edge);
    }
}

void Version1Panel::view_rows(const std::string& scene) {
    const bool eases = scene == "arms" || scene == "chain" || scene == "robot" || scene == "file";
    if (setup_.window) {
        choice("view", {{"Left", "left"}, {"Right", "right"}, {"Both", "both"}, {"Orbit", "orbit"}});
    }
    checkbox("Help", "help", 20);
    if (eases) {
        checkbox("Easing", "easing", 20);
    }
    const bool opens_menu = clicked(right_edge - cursor_.x) && setup_.mouse_is_user;
    next_row(left_edge);
    button("Calibrate", "calibrate");
    button("Scene here", "place_scene");
    if (clicked(right_edge - cursor_.x)) {
        sent_.push_back(scene_->commands.toggle("timings"));
    }

    // The fault menu covered the controls until Back or a press outside it. Faults are recorded by their effects.
    const float bottom = cursor_.y + row_height + 12 + (eases || scene == "compare" ? 21.0F : 0);
    const bool outside = pointer_.x < 320 || pointer_.x >= 630 || pointer_.y < 0 || pointer_.y >= bottom;
    reachable_ = fault_menu_open_;
    cursor_ = {477.5, 196};
    const bool closes_menu = clicked(138.5) || (pressed_ && !was_pressed_ && outside);
    reachable_ = !fault_menu_open_;
    fault_menu_open_ = opens_menu || (fault_menu_open_ && !closes_menu);
}

void Version1Panel::clip_window(const Model& model) {
    const CommandTable& commands = scene_->commands;
    if (const auto count = static_cast<double>(model.clips.size()); count > 0) {
        const double index = std::get<double>(commands.value_of("clip"));
        const Clip& clip = model.clips[static_cast<std::size_t>(index)];
        if (clicked(70)) {
            sent_.push_back(commands.toggle("playing"));
        }
        if (const std::optional<float> share = dragged(337)) {
            send_if_changed("clip_time", (clip.end - clip.start) * (1 - 1e-9) * *share);
        }
        next_row(14);
        if (count > 1) {
            for (const double step : {count - 1, 1.0}) {
                send_if_changed("clip", clicked(32.5) ? std::fmod(index + step, count) : index);
            }
            next_row(14);
        }
        checkbox("In place", "in_place", 20);
    }
    if (!model.parts.empty()) {
        checkbox("Skeleton", "skeleton", 20);
    }
    button("Let go of the targets", "release_targets");
    next_row(14);
    button("Key this pose (K)", "key_pose");
    if (clicked(130)) {
        sent_.push_back(commands.toggle("record_clip"));
    }
}

void Version1Panel::joint_list() {
    checkbox("Bind pose", "bind_pose", 14);
    checkbox("Bones", "bones", 14);
    checkbox("Heat map", "heat_map", 14);

    const CommandTable::Entry& joints = *scene_->commands.find("joint");
    const Skeleton& skeleton = *scene_->status().skeleton;
    const float content_height = row_pitch * static_cast<float>(joints.options.size()) - gap;
    const auto selected = joints.options.empty() ? 0 : skeleton.find(joints.options[joints.chosen()]);
    if (std::exchange(scrolled_to_, selected) != selected) {
        scroll_ = row_pitch * static_cast<float>(joints.chosen() - 1);
    }
    scroll_joint_list(content_height);
    reachable_ = reachable_ && pointer_.y >= list_top && pointer_.y < list_top + list_height;
    cursor_ = {14, list_top - scroll_};
    for (const std::string_view name : joints.options) {
        const int joint = skeleton.find(name).value_or(0);
        const std::size_t sent_before = sent_.size();
        if (clicked(150)) {
            sent_.insert(sent_.end(), {{"joint", std::string(name)}, {"heat_map", true}});
        }
        joint_sliders(skeleton[joint], right_edge - cursor_.x - (content_height > list_height ? 22.0F : 0));
        scrolled_to_ = sent_.size() > sent_before ? joint : scrolled_to_;
        next_row(14);
    }
}

void Version1Panel::scroll_joint_list(float content_height) {
    constexpr float track_top = list_top + 3;
    constexpr float track = list_height - 6;
    const float most = std::max(content_height - list_height, 0.0F);
    scroll_ = std::clamp(scroll_, 0.0F, most);

    // These three are shares of the track.
    const float grip = std::clamp(track * list_height / content_height, 14.0F, track) / track;
    const float along = std::clamp((pointer_.y - track_top) / track, 0.0F, 1.0F);
    const auto from_middle = [&] { return along - scroll_ / most * (1 - grip) - grip / 2; };
    const bool on_track = pointer_.x >= 597 && pointer_.x < 613 && pointer_.y >= track_top && along < 1;
    const bool begins = reachable_ && on_track && pressed_ && !was_pressed_;
    if (most == 0 || !pressed_ || (!begins && !scroll_grip_)) {
        scroll_grip_.reset();
        return;
    }
    const bool jumps = begins && std::abs(from_middle()) > grip / 2;
    const float offset = jumps ? 0 : scroll_grip_.value_or(from_middle());
    scroll_ = std::floor(most * std::clamp((along - offset - grip / 2) / (1 - grip), 0.0F, 1.0F));
    scroll_grip_ = jumps ? from_middle() : offset;
}

void Version1Panel::joint_sliders(const Joint& joint, float width) {
    const int count = joint.mimic ? 0 : std::min(value_count(joint.kind), 3);
    const bool slides = joint.kind == JointKind::slider;
    const double shown_per_unit = slides ? 1 : glm::degrees(1.0);
    const double unlimited = slides ? 1 : half_turn;
    for (int axis = 0; axis < count; ++axis) {
        const Range range = count == 1 || (joint.kind == JointKind::ball && !joint.cone) ? joint.limits[axis] : Range{};
        const std::optional<float> share = dragged(std::floor((width + gap) / static_cast<float>(count) - gap));
        if (share && range.width() != 0) {
            const double low =
                shown_per_unit * (std::isfinite(range.min) ? range.min : std::min(range.max, 0.0) - unlimited);
            const double high =
                shown_per_unit * (std::isfinite(range.max) ? range.max : std::max(range.min, 0.0) + unlimited);
            const double index = joint.kind == JointKind::free ? 3 + axis : axis;
            send_if_changed("joint", joint.name);
            sent_.push_back({"joint_value", std::vector{index, (low + (high - low) * *share) / shown_per_unit}});
        }
    }
}

bool Version1Panel::clicked(float width) {
    const bool inside = reachable_ && pointer_.x >= cursor_.x && pointer_.x < cursor_.x + width &&
                        pointer_.y >= cursor_.y && pointer_.y < cursor_.y + row_height;
    cursor_.x = cursor_.x + width + gap;
    ++control_;
    held_ = inside && pressed_ && !was_pressed_ ? control_ : held_;
    return inside && !pressed_ && held_ == control_;
}

/// Gives how far along the slider the pointer is, from 0 to 1, while it is held. The grip was 14 points wide.
std::optional<float> Version1Panel::dragged(float width) {
    const float share = std::clamp((pointer_.x - (cursor_.x + 9)) / (width - 18), 0.0F, 1.0F);
    clicked(width);
    return pressed_ && held_ == control_ ? std::optional(share) : std::nullopt;
}

void Version1Panel::button(std::string_view text, const char* name, float width) {
    if (clicked(width > 0 ? width : text_width(text) + 16)) {
        sent_.push_back({name});
    }
}

void Version1Panel::checkbox(std::string_view text, const char* name, float gap_after) {
    if (clicked(row_height + 4 + text_width(text))) {
        sent_.push_back(scene_->commands.toggle(name));
    }
    cursor_.x += gap_after - gap;
}

/// The buttons shared the room that their titles left. Options that the scene does not offer now had no button.
void Version1Panel::choice(const char* name, Options options, float x) {
    const CommandTable::Options offered = scene_->commands.find(name)->options;
    const auto has_button = [&](const auto& option) {
        const std::string* value = std::get_if<std::string>(&option.second);
        return value == nullptr || std::ranges::count(offered, *value) > 0;
    };
    float spare = right_edge - x + gap;
    for (const auto& option : options) {
        spare -= has_button(option) ? text_width(option.first) + gap : 0;
    }
    const auto count = static_cast<float>(std::ranges::count_if(options, has_button));
    cursor_.x = x;
    for (const auto& option : options) {
        // Pressing the lit button did nothing, but for this one.
        if (has_button(option) && clicked(text_width(option.first) + spare / count) &&
            (option.first == "New bout" || option.second != scene_->commands.value_of(name))) {
            sent_.push_back({name, option.second});
        }
    }
    next_row(left_edge);
}

void Version1Panel::next_row(float x) {
    cursor_ = {x, cursor_.y + row_pitch};
}

void Version1Panel::send_if_changed(const char* name, CommandValue value) {
    if (value != scene_->commands.value_of(name)) {
        sent_.push_back({name, std::move(value)});
    }
}

float Version1Panel::text_width(std::string_view text) const {
    return std::floor(exact_width(text, setup_.panel_scale) + 0.99999F);
}

float Version1Panel::wrapped_height(std::string_view text) const {
    float height = text_height;
    for (std::size_t start = 0, end = 0; end < text.size();) {
        const std::size_t word = end;
        end = std::min(text.find(' ', end + 1), text.size());
        if (exact_width(text.substr(start, end - start), setup_.panel_scale) > right_edge - left_edge) {
            start = word + 1;
            height += text_height;
        }
    }
    return height;
}

} // namespace marionette::sandbox

// The skinning scene's commands, keys, help and part of the panel.
#include "app/sandbox/scenes/skinning/skinning.hpp"

#include "app/sandbox/controls.hpp"
#include "engine/ui/joint_sliders.hpp"

#include <algorithm>
#include <utility>

namespace marionette::sandbox::skinning {
namespace {

// Each list is in the order of its enumeration. The last method and the last weighting stand for none.
constexpr std::array<std::string_view, 3> subject_names{"cylinder", "arm", "file"};
constexpr std::array<std::string_view, 4> method_names{"rigid", "linear", "dual-quaternion", "all"};
constexpr std::array<std::string_view, 4> weighting_names{"rigid", "distance", "smooth", "own"};
constexpr std::array<std::string_view, 7> gesture_names{"", "twist", "bend", "wave", "fist", "count", "clip"};
constexpr std::array method_titles{"Rigid", "Linear blend", "Dual quaternion"};
constexpr int none = 3;

template <typename Enum>
std::optional<Enum> option_at(int index) {
    return index == none ? std::nullopt : std::optional(static_cast<Enum>(index));
}

template <typename Enum>
int index_of(const std::optional<Enum>& option) {
    return option ? static_cast<int>(*option) : none;
}

void draw_legend() {
    constexpr int steps = 20;
    ImGui::TextDisabled("0");
    ImGui::SameLine();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x - 16;
    const auto ink = [](int step) {
        const glm::vec3 colour = scenery::heat_colour(static_cast<float>(step) / steps);
        return ImGui::GetColorU32({colour.r, colour.g, colour.b, 1});
    };
    for (int step = 0; step < steps; ++step) {
        const float left = corner.x + width * static_cast<float>(step) / steps;
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor({left, corner.y + 6}, {left + width / steps, corner.y + 21},
                                                            ink(step), ink(step + 1), ink(step + 1), ink(step));
    }
    ImGui::Dummy({width, 0});
    ImGui::SameLine();
    ImGui::TextDisabled("1");
}

} // namespace

void SkinningScene::add_commands() {
    traits.help = {"GRAB A BONE TO TURN IT",
                   {{"1 2 3 4", "Method"},
                    {"R", "Rest"},
                    {"O", "Bones"},
                    {"T", "Bind pose"},
                    {"W", "Heat map"},
                    {"< >", "Joint"},
                    {"8", "Sine wave"},
                    {"K", "Bake it"}}};
    // Short enough to fit under the panel with a file open. On the right it would cover the third figure.
    traits.mouse_help = {"YOUR HANDS",
                         {{"X", "Scene here"}, {"B", "VR panel"}},
                         {{"Drag", "Swing a bone"},
                          {"Shift + drag", "Turn the hand"},
                          {"Wheel", "Push it (Shift: roll)"},
                          {"Right button", "Look; W A S D walk"}}};
    commands.add_enum("subject", std::span(subject_names).first(file_ ? 3 : 2), subject_, [this] {
        destroyer_.discard(std::exchange(bound_, bind_subject(/*may_wait=*/!live_)));
        set_up();
    });
    commands.add_choice(
        "method", method_names, [this](int index) { settings_.method = option_at<Skinning>(index); },
        [this] { return index_of(settings_.method); });
    commands.bind_digits("method");
    commands.add_flag("bind_pose", settings_.bind_pose, Key::t);
    commands.add_flag("heat_map", settings_.heat_map, Key::w);
    commands.add_flag("bones", settings_.bones, Key::o);
    commands.add_action("rest", [this] { return_to_rest(); });
    commands.bind(Key::r, "rest");
    commands.add("joint_value", [this](const CommandValue& value) {
        constexpr double largest = 1e100; // Keeps a joint with no limits finite.
        if (listed_joints_.empty()) {
            throw Failure("the subject has no bones");
        }
        JointValues values = values_[settings_.joint];
        const int index = as_integer(as_numbers(value, 2)[0], 0, value_count(skeleton()[settings_.joint].kind) - 1);
        values[index] = std::clamp(as_numbers(value, 2)[1], -largest, largest);
        set_values(settings_.joint, values);
    });
}

void SkinningScene::add_wave_commands() {
    commands.add_flag("wave", wave_.is_on, Key::digit_8, [this] {
        if (wave_.is_on) {
            settings_.gesture = Gesture::none;
            settings_.bind_pose = false;
            wave_.follow_selection();
        }
    });
    wave_.add_commands(commands);
    commands.add_action("bake_wave", [this] { bake_wave(); });
    commands.bind(Key::k, "bake_wave");
}

void SkinningScene::bake_wave() {
    wave_.follow_selection();
    if (!wave_.is_on) {
        wave_saver_.say("There is no wave to bake. Choose Sine first.");
    } else if (wave_.wave().joints.empty()) {
        wave_saver_.say("No joint is waving. Tick some first.");
    } else if (bound_.progress()) {
        wave_saver_.say("The mesh is still being bound. Bake when that is done.");
    } else {
        wave_saver_.save(bound_.weighted(),
                         subject_ == Subject::file ? std::filesystem::path(file_->name).stem().string()
                                                   : std::string(subject_names[static_cast<std::size_t>(subject_)]),
                         wave_.wave(), values_);
    }
}

void SkinningScene::add_subject_commands() {
    commands.add_choice(
        "weights", std::span(weighting_names).first(bound_.has_own_weights() ? 4 : 3),
        [this](int index) { bound_.bind(option_at<Weighting>(index), /*may_wait=*/!live_); },
        [this] { return index_of(bound_.weighting()); });

    const auto subject = static_cast<std::size_t>(subject_);
    const auto first = static_cast<int>(std::array{Gesture::twist, Gesture::wave, Gesture::clip}[subject]);
    const int count = std::array{2, 3, bound_.model().clips.empty() ? 0 : 1}[subject];
    commands.add_choice(
        "gesture", std::span(gesture_names).subspan(first, count),
        [this, first](int index) {
            settings_.gesture = static_cast<Gesture>(first + index);
            wave_.is_on = false;
        },
        [this, first] { return static_cast<int>(settings_.gesture) - first; });

    listed_names_.clear();
    for (const int joint : listed_joints_) {
        listed_names_.emplace_back(skeleton()[joint].name);
    }
    commands.add_choice(
        "joint", listed_names_, [this](int row) { settings_.joint = listed_joints_[row]; },
        [this] { return selected_row(); });
    for (const int step : {-1, 1}) {
        const auto neighbour = [this, step] {
            return std::string(
                listed_names_[std::clamp<std::ptrdiff_t>(selected_row() + step, 0, std::ssize(listed_names_) - 1)]);
        };
        commands.bind(step < 0 ? Key::comma : Key::period, "joint",
                      listed_names_.empty() ? CommandTable::Getter() : neighbour);
    }
}

int SkinningScene::selected_row() const {
    return static_cast<int>(std::ranges::lower_bound(listed_joints_, settings_.joint) - listed_joints_.begin());
}

void SkinningScene::lay_out(Controls& controls) const {
    controls.choice("Subject", "subject", {"Cylinder", "Arm", "Your file"});
    controls.choice("Method", "method", {"Rigid", "Linear", "Dual", "All"});
    if (const std::optional<double> progress = bound_.progress()) {
        ui::label("Binding");
        ImGui::ProgressBar(static_cast<float>(*progress));
    } else {
        controls.choice("Weights", "weights", {"Rigid", "1/d^4", "Smooth", "Own"});
    }
    ui::label("Motion");
    if (ui::choice_button("Rest", false, 40)) {
        controls.send("rest");
    }
    ImGui::SameLine();
    if (ui::choice_button("Sine", wave_.is_on, 40)) {
        controls.send("wave", !wave_.is_on);
    }
    if (subject_ == Subject::cylinder) {
        ImGui::SameLine();
        controls.options("gesture", {"Twist", "Bend"});
    } else if (subject_ == Subject::arm) {
        ImGui::SameLine();
        controls.options("gesture", {"Wave", "Fist", "Count"});
    } else if (!bound_.model().clips.empty()) {
        ImGui::SameLine();
        controls.options("gesture", {"Play its clip"});
    }
    for (std::size_t method = 0; method < method_titles.size(); ++method) {
        draw_sign(label_area(method, method_titles.size()), method_titles[method]);
    }
    controls.charts([&] {
        wave_.is_on ? wave_.lay_out(controls) : lay_out_layers(controls);
        lay_out_joints(controls);
    });
}

std::optional<ui::Fingerprint> SkinningScene::layout_fingerprint() const {
    return ui::Fingerprint(settings_.gesture, settings_.joint, settings_.bind_pose, bound_.progress().value_or(-1));
}

void SkinningScene::lay_out_layers(Controls& controls) const {
    controls.checkbox("Bind pose", "bind_pose");
    ImGui::SameLine(0, 14);
    controls.checkbox("Bones", "bones");
    ImGui::SameLine(0, 14);
    controls.checkbox("Heat map", "heat_map");
    if (settings_.heat_map && skeleton().size() > 0) {
        ImGui::SameLine();
        ImGui::TextDisabled("of");
        ImGui::SameLine();
        ImGui::Text("%.16s", skeleton()[settings_.joint].name.c_str());
        ImGui::SameLine(0, 14);
        draw_legend();
    }
}

void SkinningScene::lay_out_joints(Controls& controls) const {
    ImGui::BeginChild("joints");
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(listed_joints_.size()), ImGui::GetFrameHeightWithSpacing());
    // A joint that a hand or a key has selected scrolls into view.
    int& shown = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("shown"), no_joint);
    if (std::exchange(shown, settings_.joint) != settings_.joint) {
        ImGui::SetScrollY(ImGui::GetFrameHeightWithSpacing() * static_cast<float>(selected_row() - 1));
    }
    const auto select = [&](int joint) {
        if (std::exchange(shown, joint) != joint) {
            controls.send("joint", skeleton()[joint].name);
        }
    };
    while (rows.Step()) {
        for (const int joint :
             std::span(listed_joints_).subspan(rows.DisplayStart, rows.DisplayEnd - rows.DisplayStart)) {
            ImGui::PushID(joint);
            if (ui::choice_button(skeleton()[joint].name, joint == settings_.joint, 150)) {
                select(joint);
                if (!wave_.is_on) {
                    controls.send("heat_map", true);
                }
            }
            ImGui::SameLine();
            if (bool waves = wave_.moves(joint); wave_.is_on && can_wave(skeleton()[joint])) {
                if (ImGui::Checkbox("##waves", &waves)) {
                    select(joint);
                    controls.send("wave_joint", waves);
                }
                ImGui::SameLine();
            }
            if (const auto values = ui::joint_sliders(skeleton()[joint], values_[joint], controls.sliders);
                values && *values != values_[joint]) {
                const auto moved = std::ranges::mismatch(*values, values_[joint]).in1 - values->begin();
                select(joint);
                controls.send("joint_value", std::vector{static_cast<double>(moved), (*values)[moved]});
            }
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
}

} // namespace marionette::sandbox::skinning

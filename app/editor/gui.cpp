#include "app/editor/gui.hpp"

#include "app/editor/view/pen.hpp"
#include "engine/ui/theme.hpp"

#include <imgui_internal.h>

namespace marionette::editor {
namespace {

constexpr double first_repeat_s = 0.4;
constexpr double next_repeat_s = 0.05;
constexpr double longest_step_s = 0.05; // A slow frame must not count as a key held down.

/// The keys that ImGui's text fields use.
constexpr std::array<std::pair<Key, ImGuiKey>, 17> editing_keys{{{Key::tab, ImGuiKey_Tab},
                                                                 {Key::arrow_left, ImGuiKey_LeftArrow},
                                                                 {Key::arrow_right, ImGuiKey_RightArrow},
                                                                 {Key::arrow_up, ImGuiKey_UpArrow},
                                                                 {Key::arrow_down, ImGuiKey_DownArrow},
                                                                 {Key::home, ImGuiKey_Home},
                                                                 {Key::end, ImGuiKey_End},
                                                                 {Key::erase, ImGuiKey_Delete},
                                                                 {Key::backspace, ImGuiKey_Backspace},
                                                                 {Key::enter, ImGuiKey_Enter},
                                                                 {Key::escape, ImGuiKey_Escape},
                                                                 {Key::a, ImGuiKey_A},
                                                                 {Key::c, ImGuiKey_C},
                                                                 {Key::v, ImGuiKey_V},
                                                                 {Key::x, ImGuiKey_X},
                                                                 {Key::y, ImGuiKey_Y},
                                                                 {Key::z, ImGuiKey_Z}}};

const std::pair<Key, ImGuiKey>* find_editing_key(Key key) {
    return std::find_if(editing_keys.begin(), editing_keys.end(), [&](const auto& pair) { return pair.first == key; });
}

void tell_imgui(Key key, bool down) {
    ImGuiIO& io = ImGui::GetIO();
    const auto* const known = find_editing_key(key);
#if IMGUI_VERSION_NUM >= 18900
    io.ConfigInputTrickleEventQueue = false;
    if (known != editing_keys.end()) {
        io.AddKeyEvent(known->second, down);
    } else if (key == Key::control || key == Key::shift) {
        io.AddKeyEvent(key == Key::control ? ImGuiMod_Ctrl : ImGuiMod_Shift, down);
    }
#else
    if (known != editing_keys.end()) {
        io.KeyMap[known->second] = static_cast<int>(key);
        io.KeysDown[static_cast<int>(key)] = down;
    } else if (key == Key::control || key == Key::shift) {
        (key == Key::control ? io.KeyCtrl : io.KeyShift) = down;
    }
#endif
}

/// The shared theme is sized for a headset, so shrink it.
void use_desktop_style() {
    ImGui::GetIO().FontDefault = &ui::font_of(ui::TextSize::small);
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {12, 10};
    style.PopupRounding = 6;
    style.ScrollbarSize = 12;
    style.GrabMinSize = 12;
    style.ItemSpacing = {6, 6};
    style.AntiAliasedLinesUseTex = false; // The atlas is scaled on a high-DPI screen.
    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImU32 colour) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
        }
    };
    paint({ImGuiCol_MenuBarBg}, ink::outline);
    paint({ImGuiCol_PopupBg}, IM_COL32(27, 32, 42, 255));
    paint({ImGuiCol_Border}, IM_COL32(66, 76, 94, 255));
    paint({ImGuiCol_Header}, IM_COL32(48, 78, 122, 255));
    paint({ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive}, IM_COL32(62, 74, 96, 255));
    paint({ImGuiCol_ModalWindowDimBg}, IM_COL32(0, 0, 0, 0)); // Fading it in would redraw the window again and again.
}

/// Closes the innermost menu, combo or other popup, which ImGui does only if its keyboard navigation is on. A dialog,
/// and a field that is being typed in, see to Esc themselves.
bool close_top_popup() {
    const ImVector<ImGuiPopupData>& open = ImGui::GetCurrentContext()->OpenPopupStack;
    const bool is_dialog =
        !open.empty() && open.back().Window != nullptr && (open.back().Window->Flags & ImGuiWindowFlags_Modal) != 0;
    if (open.empty() || is_dialog || ImGui::GetIO().WantTextInput) {
        return false;
    }
    ImGui::ClosePopupToLevel(open.Size - 1, true);
    return true;
}

/// ImGui aligns glyphs to whole points, which at a scale such as 1.5 fall between pixels and blur.
void snap_glyphs_to_pixels(const ImDrawData& drawing, float pixels_per_point) {
    constexpr float rounds_up_from = 0.57F; // Not 0.5, where a glyph's two edges could round different ways.
    const Point no_texture = point_of(ImGui::GetFontTexUvWhitePixel());
    const auto snapped = [&](float points) {
        return std::floor(points * pixels_per_point + 1 - rounds_up_from) / pixels_per_point;
    };
    for (int list = 0; list < drawing.CmdListsCount; ++list) {
        for (ImDrawVert& corner : drawing.CmdLists[list]->VtxBuffer) {
            if (point_of(corner.uv) != no_texture) {
                corner.pos = {snapped(corner.pos.x), snapped(corner.pos.y)};
            }
        }
    }
}

} // namespace

Gui::Gui(double pixels_per_point) : context_(ImGui::CreateContext(), ImGui::DestroyContext) {
    ImGuiContext* const before = ImGui::GetCurrentContext();
    ImGui::SetCurrentContext(context_.get());
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigInputTextCursorBlink = false;
    io.ConfigDragClickToInputText = true;
    fonts_ = io.Fonts;
    make_fonts(pixels_per_point);
    ImGui::SetCurrentContext(before);
}

void Gui::make_fonts(double pixels_per_point) {
    ImGui::SetCurrentContext(context_.get());
    pixels_per_point_ = pixels_per_point;
    fonts_->Clear();
    ui::apply_theme(static_cast<float>(pixels_per_point));
    use_desktop_style();
}

bool Gui::end_typing_for(const WindowEvent& event) {
    ImGui::SetCurrentContext(context_.get());
    const bool is_shortcut = event.type == WindowEvent::Type::press && held_[static_cast<std::size_t>(Key::control)] &&
                             event.key <= Key::z && find_editing_key(event.key) == editing_keys.end();
    ending_typing_ = is_shortcut && ImGui::GetIO().WantTextInput;
    return ending_typing_;
}

void Gui::on_key(Key key, bool down) {
    held_[static_cast<std::size_t>(key)] = down;
    if (key >= Key::mouse_left) {
        ImGui::GetIO().MouseDown[static_cast<int>(key) - static_cast<int>(Key::mouse_left)] = down;
        return;
    }
    tell_imgui(key, down);
    repeating_ = {};
    if (down) {
        stroke_ = {key, held_[static_cast<std::size_t>(Key::control)], held_[static_cast<std::size_t>(Key::shift)]};
        const bool repeats = (key >= Key::arrow_left && key <= Key::arrow_down) ||
                             (stroke_.control ? key == Key::z || key == Key::y : key == Key::a || key == Key::d);
        repeating_ = repeats ? stroke_ : KeyStroke{};
        until_repeat_s_ = first_repeat_s;
    }
}

void Gui::feed(const WindowEvent& event, double pixels_per_point) {
    ImGui::SetCurrentContext(context_.get());
    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = im(event.cursor / pixels_per_point);
    if (event.type == WindowEvent::Type::press || event.type == WindowEvent::Type::release) {
        on_key(event.key, event.type == WindowEvent::Type::press);
    } else if (event.type == WindowEvent::Type::scroll) {
        io.MouseWheel += static_cast<float>(event.change.y);
        io.MouseWheelH += static_cast<float>(event.change.x);
    } else if (event.type == WindowEvent::Type::text) {
        io.AddInputCharacter(event.letter);
    }
}

void Gui::begin(const Point& size, double dt) {
    ImGui::SetCurrentContext(context_.get());
    dt = std::clamp(dt, 1e-4, longest_step_s);
    ImGui::GetIO().DisplaySize = im(size);
    ImGui::GetIO().DeltaTime = static_cast<float>(dt);
    if (until_repeat_s_ -= dt; until_repeat_s_ <= 0 && stroke_ == KeyStroke{}) {
        stroke_ = repeating_;
        until_repeat_s_ = next_repeat_s;
    }
    ImGui::NewFrame();
    if (stroke_.key == Key::escape && close_top_popup()) {
        stroke_ = {};
    }
    if (std::exchange(ending_typing_, false)) {
        ImGui::ClearActiveID();
    }
}

const ImDrawData& Gui::end() {
    stroke_ = {};
    ImGui::Render();
    snap_glyphs_to_pixels(*ImGui::GetDrawData(), static_cast<float>(pixels_per_point_));
    return *ImGui::GetDrawData();
}

} // namespace marionette::editor

#include "app/editor/editor.hpp"

#include <fmt/format.h>

namespace marionette::editor {
namespace {

struct MenuItem {
    std::string text;
    const char* keys = nullptr; ///< The shortcut as the menu shows it.
    KeyStroke shortcut;
    bool enabled = true;
    bool ticked = false;
};

/// One menu's items. Their shortcuts work whether or not it is open.
class Menu {
public:
    Menu(const char* name, bool bar_is_shown, const KeyStroke& stroke)
        : stroke_(stroke), open_(bar_is_shown && ImGui::BeginMenu(name)) {}
    ~Menu() {
        if (open_) {
            ImGui::EndMenu();
        }
    }
    Menu(const Menu&) = delete;
    Menu& operator=(const Menu&) = delete;

    void item(const MenuItem& entry, const std::function<void()>& action) const {
        const bool picked = open_ && ImGui::MenuItem(entry.text.c_str(), entry.keys, entry.ticked, entry.enabled);
        if (picked || (entry.enabled && entry.shortcut != KeyStroke{} && entry.shortcut == stroke_)) {
            action();
        }
    }

    void toggle(const char* text, const char* keys, Key key, bool& on) const {
        item({text, keys, {key}, true, on}, [&] { on = !on; });
    }

    void gap() const {
        if (open_) {
            ImGui::Separator();
        }
    }

private:
    KeyStroke stroke_;
    bool open_;
};

void file_menu(const Menu& menu, Files& files, Exporter& exporter) {
    menu.item({"New, or an example...", "Ctrl+N", {Key::n, true}}, [&] { files.show_welcome(); });
    menu.item({"Open...", "Ctrl+O", {Key::o, true}}, [&] { files.ask_to_open(); });
    menu.item({"Import a mesh...", "Ctrl+I", {Key::i, true}}, [&] { files.ask_for_mesh(); });
    menu.gap();
    menu.item({"Save", "Ctrl+S", {Key::s, true}}, [&] { files.save(); });
    menu.item({"Save as...", "Ctrl+Shift+S", {Key::s, true, true}}, [&] { files.ask_to_save_as(); });
    menu.gap();
    menu.item({"Export glTF, BVH, XML...", "Ctrl+E", {Key::e, true}}, [&] { exporter.ask_for_model(); });
    menu.item({"Export a film or a sheet...", "Ctrl+R", {Key::r, true}}, [&] { exporter.ask_for_film(); });
    menu.gap();
    menu.item({"Quit", "Ctrl+Q", {Key::q, true}}, [&] { files.close(); });
}

void edit_menu(const Menu& menu, Workspace& work) {
    const auto named = [](const char* verb, std::string_view edit) {
        return fmt::format("{}{}{}", verb, edit.empty() ? "" : ": ", edit);
    };
    const bool posing = work.mode == Mode::pose;
    menu.item({named("Undo", work.history.undo_name()), "Ctrl+Z", {Key::z, true}, !work.history.undo_name().empty()},
              [&] { work.undo(); });
    menu.item({named("Redo", work.history.redo_name()), "Ctrl+Y", {Key::y, true}, !work.history.redo_name().empty()},
              [&] { work.redo(); });
    menu.gap();
    menu.item({work.wave.is_open ? "Bake the wave to keys" : "Set a key", "K", {Key::k}, posing},
              [&] { work.set_key(); });
    menu.item({"Copy keys", "Ctrl+C", {Key::c, true}, posing}, [&] { work.copy_keys(); });
    menu.item({"Paste keys", "Ctrl+V", {Key::v, true}, posing && work.can_paste()}, [&] { work.paste_keys(); });
    menu.item({posing ? "Delete keys" : "Delete the joint", "Delete", {Key::erase}},
              [&] { posing ? work.delete_keys() : work.delete_selected_joint(); });
    menu.gap();
    menu.item({"Pin or unpin the joint", "P", {Key::p}, posing}, [&] { work.toggle_pin(work.document().selected); });
    menu.item({"Rest pose", "R", {Key::r}, posing}, [&] { work.return_to_rest(); });
    menu.item({posing ? "Mirror the limb's pose" : "Mirror the limb", "Ctrl+M", {Key::m, true}},
              [&] { work.mirror_selected_limb(); });
    menu.item({"Flip the whole pose", "Ctrl+Shift+M", {Key::m, true, true}, posing}, [&] { work.flip_pose(); });
    menu.item({"Wave", "8", {Key::digit_8}, true, work.wave.is_open}, [&] { work.toggle_wave(); });
    menu.gap();
    menu.item({"Build the skeleton", "B", {Key::b}, true, !posing},
              [&] { work.set_mode(posing ? Mode::build : Mode::pose); });
    const auto toggle_adding = [&] {
        const bool adding = !work.adding_joints;
        work.set_mode(Mode::build);
        work.adding_joints = adding;
    };
    menu.item({"Add joints", "J", {Key::j}, true, work.adding_joints}, toggle_adding);
    menu.item({"Bind the mesh", "Ctrl+B", {Key::b, true}, !work.document().shapes->parts.empty()},
              [&] { work.wants_binding = true; });
}

void view_menu(const Menu& menu, Workspace& work) {
    Viewpoint& view = work.viewpoint;
    const auto flat = [&](const char* text, const char* keys, Key key, FlatView from) {
        menu.item({text, keys, {key}, true, view.is_from(from)}, [&] { view.look_from(from); });
    };
    flat("Front, in 2D", "5, 2", Key::digit_5, FlatView::front);
    flat("Side", "6", Key::digit_6, FlatView::side);
    flat("Top", "7", Key::digit_7, FlatView::top);
    menu.item({"Orbit, in 3D", "3", {Key::digit_3}, true, !view.flat}, [&] { view.flat = false; });
    menu.item({"Fit everything in", "F", {Key::f}}, [&] { work.wants_framing = true; });
    menu.gap();
    menu.toggle("Skeleton", "O", Key::o, work.layers.skeleton);
    menu.toggle("Limits", "L", Key::l, work.layers.limits);
    menu.toggle("Hinge axes", nullptr, Key::count, work.layers.axes);
    menu.toggle("Names", "N", Key::n, work.layers.names);
    menu.toggle("Skin weights", nullptr, Key::count, work.layers.weights);
    menu.gap();
    menu.toggle("Ghosts of the keys", "G", Key::g, work.layers.ghosts);
    menu.toggle("The effector's path", "T", Key::t, work.layers.path);
    menu.toggle("Curves", "U", Key::u, work.showing_curves);
}

/// The shortcuts that no menu lists.
void act_on(const KeyStroke& stroke, Workspace& work) {
    const Key key = stroke.key;
    if (stroke.control) {
        if (stroke == KeyStroke{Key::z, true, true}) {
            work.redo();
        }
    } else if (key == Key::a || key == Key::d) {
        work.turn_selected(glm::radians((stroke.shift ? 1.0 : 5.0) * (key == Key::a ? 1 : -1)));
    } else if (key == Key::w || key == Key::s) {
        work.select_next(key == Key::s ? 1 : -1);
    } else if (key >= Key::x && key <= Key::z) {
        work.choose_axis(static_cast<int>(key) - static_cast<int>(Key::x));
    } else if (key == Key::v) {
        work.viewpoint.flat = !work.viewpoint.flat;
    } else if (key == Key::digit_2) {
        work.viewpoint.look_from(FlatView::front);
    } else if (key == Key::escape && work.wave.is_open) {
        work.toggle_wave();
    } else if (key == Key::escape && !std::exchange(work.adding_joints, false)) {
        work.history.select(no_joint);
    } else if (work.mode == Mode::build) {
        return;
    } else if (key == Key::arrow_left || key == Key::arrow_right) {
        work.playing = false;
        work.seek(work.document().frame + (stroke.shift ? 10 : 1) * (key == Key::arrow_right ? 1 : -1));
    } else if (key == Key::arrow_up || key == Key::arrow_down) {
        work.seek_key(key == Key::arrow_up);
    } else if (key == Key::home || key == Key::end) {
        work.seek(key == Key::home ? 0 : last_frame_of(work.document().clip()));
    } else if (key == Key::comma || key == Key::period) {
        work.step_clip(key == Key::period);
    } else if (key == Key::space || key == Key::c) {
        work.toggle_playing();
    }
}

} // namespace

void lay_out_menus(Files& files, Exporter& exporter, const KeyStroke& stroke) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(14, 7));
    const bool shown = ImGui::BeginMainMenuBar();
    file_menu(Menu("File", shown, stroke), files, exporter);
    edit_menu(Menu("Edit", shown, stroke), files.work());
    view_menu(Menu("View", shown, stroke), files.work());
    Menu("Help", shown, asks_for_help(stroke) ? KeyStroke{Key::h} : stroke)
        .item({"Mouse and keys", "H, F1", {Key::h}}, [&] { files.dialogs().add(show_help); });
    if (shown) {
        ImGui::EndMainMenuBar();
    }
    ImGui::PopStyleVar();
    act_on(stroke, files.work());
}

} // namespace marionette::editor

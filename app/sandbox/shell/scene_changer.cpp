#include "app/sandbox/shell/scene_changer.hpp"

#include "engine/platform/log.hpp"
#include "engine/platform/signals.hpp"
#include "engine/timing/frame_meter.hpp"

#include <algorithm>
#include <utility>

namespace marionette::sandbox {
namespace {

constexpr double interrupt_check_s = 0.05;
constexpr double patience_at_exit_s = 2;
constexpr double error_shown_s = 8;

const std::string& value_of(const Command& command) {
    return std::get<std::string>(command.value);
}

} // namespace

// A reader that is still at work when the program ends could meet static objects that have been destroyed.
SceneChanger::~SceneChanger() {
    if (!reading_.empty()) {
        static_cast<void>(jobs::is_ready(reading_.front().model, patience_at_exit_s));
    }
}

void SceneChanger::request_scene(std::string_view name) {
    // Of several that are asked for in a hurry, only the last is wanted.
    if (!waiting_.empty() && waiting_.back().command.name == "scene") {
        waiting_.pop_back();
    }
    waiting_.push_back({{"scene", std::string(name)}});
    show_progress();
}

void SceneChanger::request_file(const std::string& path) {
    reading_.push_back({{"open", path}, jobs::start_detached([path] { return load_model(path); })});
    show_progress();
}

void SceneChanger::request_avatar(const AvatarFile& file) {
    if (file.path.empty()) {
        waiting_.push_back({.command = {"take_off"}, .avatar = file});
    } else {
        reading_.push_back(
            {{"wear", file.path}, jobs::start_detached([path = file.path] { return load_model(path); }), file});
    }
    show_progress();
}

std::optional<Command> SceneChanger::poll(bool after_upload) try {
    start_next();
    if (jobs::is_ready(building_)) {
        built_.emplace(building_.get());
    }
    if (!built_ || (after_upload && !scenes_.setup().meshes.is_uploaded(built_->revision))) {
        return std::nullopt;
    }
    return put_in();
} catch (const Failure& failure) {
    platform::log_line(failure.what());
    sandbox_.announce(failure.what(), error_shown_s);
    current_.reset();
    show_progress();
    return std::nullopt;
}

std::optional<Command> SceneChanger::finish() {
    while (!reading_.empty() && !timing::call_in(timing::CpuStage::waiting, jobs::is_ready<Result<Model>>,
                                                 reading_.front().model, interrupt_check_s)) {
        if (platform::interrupted()) {
            return std::nullopt;
        }
    }
    {
        // Starting is part of the wait, as the thread that is woken may take this one's core.
        const timing::InStage stage(timing::CpuStage::waiting);
        start_next();
        built_.emplace(building_.get());
    }
    std::optional<Command> done = put_in();
    const timing::InStage stage(timing::CpuStage::waiting);
    destroyer_.wait();
    return done;
}

SceneChanger::Built SceneChanger::build(SceneLoader loader, std::string_view name, const Circumstances& circumstances) {
    std::unique_ptr<Scene> scene = loader.open(name, circumstances.eyes);
    bring_to_rest(*scene, circumstances.solver);
    const std::size_t revision = loader.setup().meshes.revision();
    return {std::move(loader), std::move(scene), {}, circumstances, revision};
}

SceneChanger::Built SceneChanger::dress(SceneLoader loader, Request request) {
    Built built{.loader = std::move(loader), .avatar = request.avatar};
    if (request.model.valid() && request.avatar) {
        MeshLibrary& meshes = built.loader.setup().meshes;
        Result<Model> model = request.model.get();
        if (Result<Outfit> outfit = model ? outfit_of(std::move(*model), *request.avatar, meshes) : model.error()) {
            built.outfit = std::move(*outfit);
            built.revision = meshes.revision();
        } else {
            built.error = outfit.error().message;
        }
    }
    return built;
}

void SceneChanger::start_next() {
    while (!reading_.empty() && jobs::is_ready(reading_.front().model)) {
        waiting_.push_back(std::move(reading_.front()));
        reading_.pop_front();
    }
    if (current_ || waiting_.empty()) {
        return;
    }
    Request request = std::move(waiting_.front());
    waiting_.pop_front();
    // Live, a scene is never built beside another of its kind, with which it shares settings.
    if (scenes_.setup().live && request.command.name == "scene" &&
        value_of(request.command) == scene_types()[scenes_.index()].name) {
        show_progress();
        return;
    }
    current_ = request.command;
    building_ = builder_.submit([request = std::move(request), loader = scenes_, now = circumstances()]() mutable {
        if (request.avatar) {
            return dress(loader, std::move(request));
        }
        if (!request.model.valid()) {
            return build(loader, value_of(request.command), now);
        }
        Result<Model> model = request.model.get();
        if (!model) {
            return Built{loader, nullptr, model.error().message, now};
        }
        std::ranges::for_each(model->warnings, platform::log_warning);
        const std::string_view name = loader.take_file(std::move(*model), value_of(request.command));
        return build(loader, name, now);
    });
}

std::optional<Command> SceneChanger::put_in() {
    Built built = std::move(*built_);
    built_.reset();
    const Circumstances now = circumstances();
    const Circumstances& then = built.circumstances;
    if (!built.error.empty()) {
        platform::log_line(built.error);
        sandbox_.announce(built.error, error_shown_s);
    } else if (built.avatar) {
        scenes_.set_avatar(built.outfit.humanoid);
        sandbox_.wear(built.outfit);
        sandbox_.remember_avatar(*built.avatar);
        destroyer_.discard(std::move(built));
    } else if (now.solver != then.solver || now.eyes.position != then.eyes.position ||
               now.eyes.orientation != then.eyes.orientation) {
        // Moving it would not give the very numbers that a replay gets, so it is built again.
        destroyer_.discard(std::move(built.scene));
        building_ = builder_.submit(
            [loader = std::move(built.loader), now] { return build(loader, scene_types()[loader.index()].name, now); });
        return std::nullopt;
    } else {
        scenes_.swap_open(built.loader);
        built.scene = sandbox_.swap_scene(std::move(built.scene));
        destroyer_.discard(std::move(built));
        if (current_ && current_->name == "open") {
            offer_file();
        }
    }
    std::optional<Command> done = std::exchange(current_, std::nullopt);
    show_progress();
    return done;
}

void SceneChanger::offer_file() {
    constexpr double offer_shown_s = 6;
    const OpenFile& file = *scenes_.file();
    sandbox_.remember_folder_of(file.path);
    if (file.is_humanoid && !file.model.parts.empty()) {
        sandbox_.announce("To be this figure, press Wear it on the panel", offer_shown_s);
    }
}

void SceneChanger::show_progress() {
    const Command* last = !reading_.empty()   ? &reading_.back().command
                          : !waiting_.empty() ? &waiting_.back().command
                          : current_          ? &*current_
                                              : nullptr;
    sandbox_.show_activity(last == nullptr || last->name == "take_off"
                               ? ""
                               : "Loading " + std::filesystem::path(value_of(*last)).filename().string() + "...");
}

} // namespace marionette::sandbox

#include "app/sandbox/scenes/skinning/wave_saver.hpp"

#include "engine/platform/log.hpp"
#include "engine/platform/platform.hpp"
#include "engine/timing/frame_meter.hpp"

#include <fmt/format.h>

namespace marionette::sandbox::skinning {
namespace {

constexpr double report_s = 6;

/// Gives the report, or throws.
std::string write(Model model, const std::string& stem, const Wave& wave, std::span<const JointValues> centre) {
    std::string name = "wave";
    for (int number = 2; std::ranges::find(model.clips, name, &Clip::name) != model.clips.end(); ++number) {
        name = fmt::format("wave {}", number);
    }
    model.bookmark = {.clip = model.clips.size()};
    model.clips.push_back(keyed_clip(name, bake_wave(wave, model.skeleton, centre)));
    const std::filesystem::path path = platform::unused_path(stem + "-wave", ".marionette");
    save_model(model, path).or_throw();
    platform::log_line("The wave is saved in " + path.string());
    return "The wave is in " + path.filename().string();
}

} // namespace

void WaveSaver::save(std::shared_ptr<const Model> model, std::string stem, Wave wave, std::vector<JointValues> centre) {
    say("Saving...");
    // The saver reports a failure itself, as this scene may be gone by then.
    saving_ = saver_->submit([model = std::move(model), stem = std::move(stem), wave = std::move(wave),
                              centre = std::move(centre)]() -> std::string {
        try {
            return write(*model, stem, wave, centre);
        } catch (const std::exception& error) {
            platform::log_warning(error.what());
            return error.what();
        }
    });
    if (!live_) {
        const timing::InStage stage(timing::CpuStage::waiting);
        saving_.wait();
    }
}

void WaveSaver::say(std::string text) {
    report_ = std::move(text);
    seconds_left_ = report_s;
}

void WaveSaver::step(double dt) {
    if (jobs::is_ready(saving_)) {
        say(saving_.get());
    } else if (!saving_.valid() && (seconds_left_ -= dt) <= 0) {
        report_.clear();
    }
}

} // namespace marionette::sandbox::skinning

#include "app/cli/commands.hpp"

#include "app/cli/bone_flags.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/formats/take/take_from_clip.hpp"
#include "engine/formats/take/take_writer.hpp"
#include "engine/platform/log.hpp"
#include "engine/platform/output_file.hpp"

namespace marionette::cli {
namespace {

void write_take(const ConvertOptions& options) {
    check_bones(options.bones);
    formats::Take take = options.file.take(options.file.load(/*shapes=*/false, {options.output}), options.clip,
                                           options.bones, formats::ClipUse::as_take);
    take.keep_trackers(options.trackers.value_or(protocol::TrackerRoles()));
    platform::OutputFile file(options.output);
    file.write(formats::performance_text(take));
    file.publish();
}

} // namespace

void convert_command(const ConvertOptions& options) {
    if (formats::lower_case(std::filesystem::path(options.output).extension().string()) == ".jsonl") {
        write_take(options);
        return;
    }
    if (options.trackers || !options.bones.empty()) {
        throw WrongCall(std::string(options.trackers ? "--trackers" : "--bone") +
                        " is for a take, whose name ends in .jsonl");
    }
    Model model = options.file.load(/*shapes=*/true, {options.output});
    if (!options.clip.empty()) {
        model.clips = {options.file.clip(model, options.clip)};
        model.bookmark = {};
    }
    save_and_warn(model, options.output);
    // Nothing here uses these, so reading a VRM is silent about them. Whoever converts one would miss them.
    if (!model.vrm.meta.empty() && formats::lower_case(options.file.path).ends_with(".vrm")) {
        platform::log_warning(options.output +
                              ": a VRM's thumbnail, eye gaze (lookAt) and overrides between expressions are left out");
    }
}

} // namespace marionette::cli

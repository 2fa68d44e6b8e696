#include "app/cli/commands.hpp"

#include "app/cli/bone_flags.hpp"
#include "app/cli/load_to_save.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/formats/take/take_from_clip.hpp"
#include "engine/formats/take/take_writer.hpp"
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
    Model model = load_to_save(options.file, options.output);
    if (!options.clip.empty()) {
        model.clips = {options.file.clip(model, options.clip)};
        model.bookmark = {};
    }
    save_and_warn(model, options.output);
}

} // namespace marionette::cli

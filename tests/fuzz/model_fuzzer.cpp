#include "tests/fuzz/fuzzed_file.hpp"

#include <marionette/model.hpp>

/// Whatever loads must also play and bend without a fault.
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace marionette;
    const Result<Model> model = load_model(fuzzed_file(FUZZED_EXTENSION, data, size));
    if (model) {
        Pose pose = rest_pose(model->skeleton);
        for (const Clip& clip : model->clips) {
            for (const double time : {clip.start - 1, (clip.start + clip.end) / 2, clip.end + 1}) {
                sample(clip, model->skeleton, time, pose);
            }
        }
        static_cast<void>(bake(*model, pose));
    }
    return 0;
}

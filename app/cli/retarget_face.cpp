#include "app/cli/retarget_face.hpp"

#include "engine/platform/log.hpp"
#include "ik/model/morph_tracks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace marionette::cli {

std::vector<MorphTrack> face_tracks(const RetargetCommandOptions& options, const Model& source, const Model& avatar,
                                    double rate) {
    ik::RetargetedFace face =
        ik::retarget_face(ModelFile{options.source}.clip(source, options.clip), source.morphs, avatar, rate);
    if (!face.missing.empty()) {
        platform::log_warning(fmt::format("{}: it has no expression or morph for these of the clip: {}", options.avatar,
                                          fmt::join(face.missing, ", ")));
    }
    return std::move(face.tracks);
}

} // namespace marionette::cli

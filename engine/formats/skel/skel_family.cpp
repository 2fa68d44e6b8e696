#include "engine/formats/readers.hpp"

#include "engine/formats/io/text_file.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/formats/skel/skel_parts.hpp"
#include "engine/platform/paths.hpp"

#include <fmt/format.h>

namespace marionette::formats {
namespace {

namespace fs = std::filesystem;

/// In order of name.
std::vector<fs::path> files_beside(const fs::path& file, std::string_view extension) {
    std::vector<fs::path> found;
    std::error_code failed;
    for (const fs::directory_entry& entry :
         fs::directory_iterator(platform::absolute_path(file).parent_path(), failed)) {
        if (lower_case(entry.path().extension().string()) == extension && entry.is_regular_file(failed)) {
            found.push_back(file.parent_path() / entry.path().filename());
        }
    }
    std::sort(found.begin(), found.end());
    return found;
}

/// Of `candidates`, the one with the longest name that starts `file`'s, as `wasp` starts `wasp_walk`. Or else empty.
fs::path best_name_match(const fs::path& file, const std::vector<fs::path>& candidates) {
    const std::string name = lower_case(file.stem().string());
    fs::path best;
    for (const fs::path& candidate : candidates) {
        const std::string stem = lower_case(candidate.stem().string());
        const bool fits =
            name.starts_with(stem) && (name == stem || name[stem.size()] < 'a' || name[stem.size()] > 'z');
        if (fits && stem.size() > best.stem().string().size()) {
            best = candidate;
        }
    }
    return best;
}

fs::path skeleton_for(const fs::path& file) {
    LineReader::open(file).or_throw();
    const std::vector<fs::path> candidates = files_beside(file, ".skel");
    fs::path skel = candidates.size() == 1 ? candidates[0] : best_name_match(file, candidates);
    if (skel.empty()) {
        throw Failure(fmt::format("{}: {}; name its skeleton with --skel FILE", file.string(),
                                  candidates.empty() ? "there is no .skel file beside it"
                                                     : "it is not clear which .skel file beside it is its own"));
    }
    return skel;
}

/// Those beside `skel` that are named after it, and after no other skeleton more closely.
std::vector<fs::path> files_of_skeleton(const fs::path& skel, std::string_view extension) {
    const std::vector<fs::path> skeletons = files_beside(skel, ".skel");
    std::vector<fs::path> files = files_beside(skel, extension);
    std::erase_if(files,
                  [&](const fs::path& file) { return best_name_match(file, skeletons).filename() != skel.filename(); });
    return files;
}

/// Calls `read`, whose Failure is only a warning for a file that was found automatically and not named by the user.
void read_or_warn(bool is_named, Model& model, const std::function<void()>& read) try {
    read();
} catch (const Failure& fault) {
    if (is_named) {
        throw;
    }
    model.warnings.push_back(fmt::format("{} (so that file is left out)", fault.what()));
}

} // namespace

Model read_skel_family(const fs::path& path, const LoadOptions& options) {
    const std::string extension = lower_case(path.extension().string());
    const fs::path skel = extension == ".skel" ? path : options.skel.empty() ? skeleton_for(path) : options.skel;
    Model model{parse_skel(read_text_file(skel, max_skel_size).or_throw(), skel.string()).or_throw()};

    const fs::path named_skin = extension == ".skin" ? path : options.skin;
    const std::vector<fs::path> skins = !named_skin.empty() ? std::vector{named_skin}
                                        : options.shapes    ? files_of_skeleton(skel, ".skin")
                                                            : std::vector<fs::path>();
    if (!skins.empty()) {
        const fs::path closest = best_name_match(path, skins);
        read_or_warn(!named_skin.empty(), model, [&] { read_skin(closest.empty() ? skins[0] : closest, model); });
    }
    for (const fs::path& anim : extension == ".anim" ? std::vector{path} : files_of_skeleton(skel, ".anim")) {
        read_or_warn(extension == ".anim", model, [&] { model.clips.push_back(read_anim(anim, model.skeleton)); });
    }
    return model;
}

} // namespace marionette::formats

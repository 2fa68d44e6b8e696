#include "ik/model/morph_tracks.hpp"

#include <algorithm>

namespace marionette::ik {
namespace {

/// What a track of this name does to the avatar. Morphs that are played directly lose their rest weights.
Expression effect_of(const std::string& name, const Model& avatar, std::span<float> base) {
    const auto expression = std::ranges::find(avatar.vrm.expressions, name, &Expression::name);
    if (expression != avatar.vrm.expressions.end()) {
        return *expression;
    }
    Expression direct;
    const bool is_only_a_number = name.starts_with("morph_"); // As readers call a morph that has no name.
    for (std::size_t morph = 0; !is_only_a_number && morph < avatar.morphs.size(); ++morph) {
        if (avatar.morphs[morph].name == name) {
            direct.binds.push_back({morph});
            base[morph] = 0;
        }
    }
    return direct;
}

} // namespace

Clip with_keys(const Clip& clip, Keyframes keyed) {
    Clip made = keyed_clip(clip.name, std::move(keyed));
    made.morphs = clip.morphs;
    const double start = is_keyed(clip) ? 0 : clip.start;
    for (MorphTrack& track : made.morphs) {
        for (double& time : track.times) {
            time -= start;
        }
        made.end = std::max(made.end, track.times.back());
    }
    return made;
}

std::vector<MorphTrack> tracks_by_name(std::span<const MorphTrack> tracks, std::span<const Morph> from,
                                       std::span<const Morph> to) {
    std::map<std::string_view, const MorphTrack*> by_name;
    for (const MorphTrack& track : tracks) {
        by_name.emplace(from[track.morph].name, &track);
    }
    std::vector<MorphTrack> kept;
    for (std::size_t morph = 0; morph < to.size(); ++morph) {
        if (const auto found = by_name.find(to[morph].name); found != by_name.end()) {
            kept.emplace_back(*found->second).morph = morph;
        }
    }
    return kept;
}

RetargetedFace retarget_face(const Clip& clip, std::span<const Morph> morphs, const Model& avatar, double rate) {
    std::map<std::string, std::size_t> animated; // The meshes of one face each have a morph of the same name.
    for (const MorphTrack& track : clip.morphs) {
        if (std::ranges::any_of(track.values, [](float value) { return value != 0; })) {
            animated.emplace(morphs[track.morph].name, track.morph);
        }
    }
    RetargetedFace face;
    std::vector<float> base = rest_weights(avatar);
    std::map<std::size_t, Expression> effects;
    std::map<std::size_t, MorphTrack> tracks;
    for (const auto& [name, morph] : animated) {
        const Expression& effect = effects[morph] = effect_of(name, avatar, base);
        if (effect.binds.empty()) {
            face.missing.push_back(name);
        }
        for (const MorphBind& bind : effect.binds) {
            tracks[bind.morph].morph = bind.morph;
        }
    }
    std::vector<float> given(morphs.size());
    for (const double time : tracks.empty() ? std::vector<double>() : even_times(clip.start, clip.end, rate)) {
        sample_morphs(clip, time, given);
        for (auto& [morph, track] : tracks) {
            track.times.push_back(time - clip.start);
            track.values.push_back(base[morph]);
        }
        for (const auto& [morph, effect] : effects) {
            const float strength = effect.binary ? static_cast<float>(given[morph] > 0.5F) : given[morph];
            for (const MorphBind& bind : effect.binds) {
                tracks[bind.morph].values.back() += bind.weight * strength;
            }
        }
    }
    for (auto& [morph, track] : tracks) {
        face.tracks.push_back(std::move(track));
    }
    return face;
}

} // namespace marionette::ik

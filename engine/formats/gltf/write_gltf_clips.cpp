#include "engine/formats/gltf/gltf_builder.hpp"

#include "engine/formats/io/json_text.hpp"

#include <fmt/format.h>

#include <set>

namespace marionette::formats {
namespace {

constexpr double curve_samples_per_second = 120;

class ClipWriter {
public:
    ClipWriter(const Model& model, GltfBuilder& builder, Export& out) : model_(model), builder_(builder), out_(out) {}

    void add(const Clip& clip) {
        animation_ = {};
        animation_.name = valid_utf8(clip.name);
        delay_ = std::max(-clip.start, 0.0);
        add_morph_tracks(clip);
        const bool is_plain = clip.frames.rows() == 0 && clip.curves.empty() && !clip.tracks.empty();
        const bool has_only_morphs = is_keyed(clip) && clip.keyed.keys.empty() && !animation_.channels.empty();
        const Clip recorded = is_plain || has_only_morphs || model_.skeleton.size() == 0 ? Clip{} : as_tracks(clip);
        for (const Track& track : (is_plain ? clip : recorded).tracks) {
            add_channel(track.joint, gltf_paths[static_cast<std::size_t>(track.property)], track,
                        track.width() == 4 ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC3);
        }
        if (animation_.channels.empty()) {
            return;
        }
        if (delay_ > 0) {
            out_.losses.push_back(fmt::format("{} is delayed by {:g} s, to start at 0", clip.name, delay_));
        }
        builder_.gltf.animations.push_back(std::move(animation_));
    }

private:
    /// Tracks often have the same times, which are then written once.
    int add_times(const std::vector<double>& times, double delay) {
        std::vector<float> seconds;
        for (const double time : times) {
            const auto rounded = static_cast<float>(time + delay);
            seconds.push_back(seconds.empty() || rounded > seconds.back()
                                  ? rounded
                                  : std::nextafter(seconds.back(), std::numeric_limits<float>::max()));
        }
        const auto [entry, is_new] = accessor_of_times_.try_emplace(seconds);
        if (is_new) {
            entry->second = builder_.add_accessor(seconds, TINYGLTF_TYPE_SCALAR);
            builder_.gltf.accessors.back().minValues = {seconds.front()};
            builder_.gltf.accessors.back().maxValues = {seconds.back()};
        }
        return entry->second;
    }

    [[nodiscard]] Clip as_tracks(const Clip& clip) const {
        const Skeleton& skeleton = model_.skeleton;
        const double length = clip.end - clip.start;
        const bool has_frames = clip.frames.rows() > 0;
        const double steps = has_frames       ? static_cast<double>(clip.frames.rows() - 1)
                             : is_keyed(clip) ? std::round(length * sampling_rate(clip, skeleton, out_))
                                              : std::ceil(length * curve_samples_per_second);
        if (!clip.curves.empty()) {
            out_.losses.push_back(fmt::format("the curves of {} become {} keys a second, with no extrapolation",
                                              clip.name, curve_samples_per_second));
        }
        Clip tracks = record_clip(skeleton, frame_times(clip.start, length / std::max(steps, 1.0), steps + 1, skeleton),
                                  [&](double time, Pose& pose) { sample(clip, skeleton, time, pose); });
        if (tracks.tracks.empty()) { // An animation needs a channel, even if nothing moves.
            const glm::vec3 at = rest_pose(skeleton)[0].position;
            tracks.tracks.push_back({.times = {clip.end}, .values = {at.x, at.y, at.z}});
        }
        return tracks;
    }

    template <typename AnyTrack>
    void add_channel(int node, std::string_view path, const AnyTrack& track, int type) {
        tinygltf::AnimationSampler sampler;
        sampler.interpolation = gltf_interpolations[static_cast<std::size_t>(track.interpolation)];
        sampler.input = add_times(track.times, delay_);
        sampler.output = builder_.add_accessor(track.values, type);
        tinygltf::AnimationChannel& channel = animation_.channels.emplace_back();
        channel.sampler = push(animation_.samplers, std::move(sampler));
        channel.target_node = node;
        channel.target_path = path;
    }

    /// A channel has one set of keys for all of a node's weights. Tracks that differ in theirs are sampled.
    std::vector<MorphTrack> with_common_keys(const Clip& clip, std::vector<MorphTrack> tracks) {
        const auto is_alike = [&](const MorphTrack& track) {
            return track.interpolation == tracks.front().interpolation && track.times == tracks.front().times;
        };
        if (std::ranges::all_of(tracks, is_alike)) {
            return tracks;
        }
        std::set<double> times;
        bool is_linear = true;
        for (const MorphTrack& track : tracks) {
            times.insert(track.times.begin(), track.times.end());
            is_linear = is_linear && track.interpolation == Interpolation::linear;
        }
        if (!is_linear) {
            const double count = std::ceil((*times.rbegin() - *times.begin()) * curve_samples_per_second);
            const std::vector<double> dense =
                frame_times(*times.begin(), 1 / curve_samples_per_second, count, model_.skeleton);
            times.insert(dense.begin(), dense.end());
            out_.losses.push_back(
                fmt::format("some morph tracks of {} become {} keys a second", clip.name, curve_samples_per_second));
        }
        const Clip own{.morphs = tracks};
        for (MorphTrack& track : tracks) {
            track = {track.morph, Interpolation::linear, {times.begin(), times.end()}};
        }
        std::vector<float> weights(model_.morphs.size());
        for (const double time : times) {
            sample_morphs(own, time, weights);
            for (MorphTrack& track : tracks) {
                track.values.push_back(weights[track.morph]);
            }
        }
        return tracks;
    }

    /// `tracks` have common keys, and are of some of the node's morphs. The others keep their rest weights.
    void add_weights(const MeshNode& shown, std::span<const MorphTrack> tracks) {
        MorphTrack all{.interpolation = tracks.front().interpolation, .times = tracks.front().times};
        for (std::size_t element = 0; element < tracks.front().values.size(); ++element) {
            const bool is_slope = all.interpolation == Interpolation::cubic && element % 3 != 1;
            auto track = tracks.begin();
            for (const std::size_t morph : shown.morphs) {
                const bool is_animated = track != tracks.end() && track->morph == morph;
                all.values.push_back(is_animated ? (track++)->values[element]
                                     : is_slope  ? 0
                                                 : model_.morphs[morph].weight);
            }
        }
        add_channel(shown.node, "weights", all, TINYGLTF_TYPE_SCALAR);
    }

    void add_expression(int node, const MorphTrack& track) {
        Track position{.interpolation = track.interpolation, .times = track.times};
        for (const float weight : track.values) {
            position.values.insert(position.values.end(), {weight, 0, 0});
        }
        add_channel(node, "translation", position, TINYGLTF_TYPE_VEC3);
    }

    void add_morph_tracks(const Clip& clip) {
        std::map<std::size_t, const MorphTrack*> by_morph;
        for (const MorphTrack& track : clip.morphs) {
            by_morph[track.morph] = &track;
        }
        std::set<std::size_t> written;
        for (const MeshNode& shown : builder_.mesh_nodes) {
            std::vector<MorphTrack> tracks;
            for (const std::size_t morph : shown.morphs) {
                if (const auto found = by_morph.find(morph); found != by_morph.end()) {
                    tracks.push_back(*found->second);
                    written.insert(morph);
                }
            }
            if (!tracks.empty()) {
                add_weights(shown, with_common_keys(clip, std::move(tracks)));
            }
        }
        std::vector<std::string> lost;
        for (const auto& [morph, track] : by_morph) {
            if (const auto node = builder_.expression_nodes.find(morph); node != builder_.expression_nodes.end()) {
                add_expression(node->second, *track);
            } else if (!written.contains(morph)) {
                lost.push_back(model_.morphs[morph].name);
            }
        }
        out_.note_loss(clip.name + " loses the tracks of morphs that have no mesh", lost);
    }

    const Model& model_;
    GltfBuilder& builder_;
    Export& out_;
    std::map<std::vector<float>, int> accessor_of_times_;
    // Of the clip that is being added.
    tinygltf::Animation animation_;
    double delay_ = 0;
};

} // namespace

void add_clips(const Model& model, GltfBuilder& builder, Export& out) {
    ClipWriter writer(model, builder, out);
    for (const Clip& clip : model.clips) {
        writer.add(clip);
    }
}

} // namespace marionette::formats

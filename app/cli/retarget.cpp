#include "app/cli/bone_flags.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/load_to_save.hpp"
#include "app/cli/retarget_face.hpp"
#include "app/cli/take_follower.hpp"
#include "app/sandbox/figure/figure.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/formats/profile_file.hpp"
#include "engine/formats/take/take_from_clip.hpp"
#include "engine/platform/log.hpp"
#include "ik/quantile.hpp"

#include <numeric>

namespace marionette::cli {
namespace {

std::string extension_of(const std::string& path) {
    return formats::lower_case(std::filesystem::path(path).extension().string());
}

/// Nothing if the source is a take.
std::optional<Model> read_source_model(const RetargetCommandOptions& options) {
    const std::string extension = extension_of(options.source);
    if (extension != ".jsonl" && extension != ".json" && !extension.empty()) {
        return ModelFile{options.source}.load(/*shapes=*/false, {options.output});
    }
    if (!options.clip.empty()) {
        throw WrongCall("--clip is for a file with clips, and a take has none");
    }
    return std::nullopt;
}

formats::Take read_source_take(const std::string& path) {
    formats::Take take = formats::read_take(path, std::nullopt).or_throw();
    std::ranges::for_each(take.warnings, platform::log_warning);
    return take;
}

/// That of its lines, unless they are too few or too many to be frames.
double rate_of(const formats::Take& take) {
    constexpr Range frame_rates{20, 240};
    constexpr double usual_rate = 60;
    std::vector<double> gaps(take.line_times.size());
    std::adjacent_difference(take.line_times.begin(), take.line_times.end(), gaps.begin());
    const double rate = take.rate.value_or(std::round(1 / ik::quantile(gaps, 0.5)));
    return frame_rates.contains(rate) ? rate : usual_rate;
}

double standing_eye_height(const formats::Take& take) {
    std::vector<double> heights{take.rig_at(0).head.position.y};
    for (const formats::TakeKey<Vec3>& key : take.head.position) {
        heights.push_back(key.value.y);
    }
    return proportions_for({}, ik::quantile(heights, 0.8)).eye_height;
}

/// Someone who is about as tall as the avatar is taken to have its bones, so that it plays the take at its true size.
Profile guessed_profile(const formats::Take& take, const figure::Humanoid& avatar) {
    constexpr double most_difference = 0.06;
    const double standing = standing_eye_height(take);
    const Profile in_units = profile_of(avatar.figure, 1);
    const Profile own = profile_of(avatar.figure, avatar.model.metres_per_unit.value_or(formats::guess_metres_per_unit(
                                                      proportions_for(in_units, 0).arm())));
    return std::abs(own.eye_height.value_or(0) / standing - 1) < most_difference ? own
                                                                                 : Profile{.eye_height = standing};
}

Profile profile_for(const RetargetCommandOptions& options, const formats::Take& take, const figure::Humanoid& avatar) {
    const std::optional<Profile>& own = profile_in(take);
    Profile profile = !options.profile.empty() ? formats::read_profile(options.profile).or_throw()
                      : own                    ? *own
                                               : guessed_profile(take, avatar);
    if (!profile.eye_height && !profile.seated) {
        profile.eye_height = standing_eye_height(take);
    }
    const auto& palms = take.hands[right].palm;
    const auto palm = std::ranges::find_if(palms, [](const auto& key) { return key.value.has_value(); });
    if (palm != palms.end() && !profile.wrist_in_grip && !profile.hand_in_grip) {
        const Rigid hand = hand_from_palm(*palm->value);
        profile.wrist_in_grip = hand.position;
        profile.hand_in_grip = hand.orientation;
    }
    return profile;
}

/// As where a converter put a T-pose before the motion, or two clips were joined.
bool is_cut(const RigState& from, const RigState& to, double seconds) {
    constexpr double fastest_hand = 25; // Metres a second.
    return std::ranges::any_of(both_sides, [&](std::size_t side) {
        return glm::distance(from.hands[side].grip.position, to.hands[side].grip.position) > fastest_hand * seconds;
    });
}

} // namespace

void retarget_command(const RetargetCommandOptions& options) {
    constexpr std::array<std::string_view, 4> with_clips{".glb", ".gltf", ".bvh", ".marionette"};
    if (std::ranges::count(with_clips, extension_of(options.output)) == 0) {
        throw WrongCall(options.output + " cannot hold a clip; write a .glb, .gltf, .bvh or .marionette file");
    }
    refuse_to_overwrite({options.source, options.profile}, {options.output});
    const std::optional<Model> source = read_source_model(options);
    Model model = load_to_save({options.avatar}, options.output);
    const SharedBones bones(options.bones, options.source_bones, model, source ? &*source : nullptr);
    const formats::Take take =
        source ? ModelFile{options.source}.take(*source, options.clip, bones.of_source, formats::ClipUse::as_captured)
               : read_source_take(options.source);
    figure::Humanoid avatar =
        figure::as_humanoid(std::move(model), options.avatar, bones.of_avatar, figure::Dressing::as_it_is).or_throw();
    const Profile profile = profile_for(options, take, avatar);

    const double rate = options.rate.value_or(rate_of(take));
    TakeFollower person(profile, options.trackers, take.floor);
    RigState rig = take.rig_at(0);
    const auto at = [&](double time) {
        // In a take, a hand that leaps is only a controller that has been found again.
        if (const RigState last = std::exchange(rig, take.rig_at(time));
            !take.performer.empty() && is_cut(last, rig, 1 / rate)) {
            person.reset();
        }
        figure::Moment moment{.body = person.follow(rig, 1 / rate)};
        moment.head = person.head();
        for (const std::size_t side : both_sides) {
            const ControllerState& hand = rig.hands[side];
            moment.fingers[side] = figure::fingers_of(
                side, {hand.grip, hand.buttons.trigger, hand.buttons.squeeze, hand.joints ? &*hand.joints : nullptr},
                profile.hand_in_grip.value_or(Rigid{}.orientation));
        }
        return moment;
    };
    Clip clip = figure::captured_clip(avatar, {proportions_for(profile, 0), take.duration, rate, at});
    clip.name = std::filesystem::path(options.source).stem().string();
    if (source) {
        clip.morphs = face_tracks(options, *source, avatar.model, rate);
    }
    avatar.model.clips = {std::move(clip)};
    avatar.model.bookmark = {};
    save_and_warn(avatar.model, options.output);
}

} // namespace marionette::cli

#include "app/editor/document/trail.hpp"

namespace marionette::editor {

constexpr int frames_each_way = 240;
constexpr std::size_t update_budget = 1500; // The budget, where sampling one hinge costs 1.
constexpr std::size_t ball_cost = 5;

Vec3 MotionPath::place_at(int frame) const {
    const Pose whole = is_keyed(*clip_) ? Pose() : pose_at(*clip_, rig_->skeleton, frame);
    Transform place;
    for (const int joint : chain_) {
        place = (whole.empty() ? local_at(clip_->keyed, rig_->skeleton, joint, frame) : whole[joint]) *
                Transform{place.position};
    }
    return place.position;
}

bool MotionPath::update(const Document& document, int joint) {
    if (clip_ != document.clips[document.clip_index] || rig_ != document.rig || joint_ != joint) {
        clip_ = document.clips[document.clip_index];
        rig_ = document.rig;
        joint_ = joint;
        places_.clear();
        chain_.clear();
        for (int above = joint; above != no_joint; above = rig_->skeleton[above].parent) {
            chain_.push_back(above);
        }
    }
    if (chain_.empty() || !has_motion(*clip_)) {
        return false;
    }
    const int last = last_frame_of(*clip_);
    const int middle = std::min(document.frame, last);
    places_.erase(places_.begin(), places_.lower_bound(middle - frames_each_way));
    places_.erase(places_.upper_bound(middle + frames_each_way), places_.end());
    std::size_t cost = is_keyed(*clip_) ? 0 : rig_->skeleton.joints().size();
    for (const int link : chain_) {
        cost += value_count(rig_->skeleton[link].kind) > 1 ? ball_cost : 1;
    }
    std::size_t spent = 0;
    for (int step = 0; step <= 2 * frames_each_way; ++step) {
        const int frame = middle + (step % 2 == 0 ? step / 2 : -(step + 1) / 2);
        if (frame >= 0 && frame <= last && !places_.contains(frame)) {
            if (spent > 0 && spent + cost > update_budget) {
                return true;
            }
            places_[frame] = place_at(frame);
            spent += cost;
        }
    }
    return false;
}

} // namespace marionette::editor

#include "engine/render/range_allocator.hpp"

#include <algorithm>
#include <utility>

namespace marionette::render {

std::uint32_t RangeAllocator::allocate(std::uint32_t count) {
    const auto gap = std::ranges::find_if(gaps_, [count](const auto& each) { return each.second >= count; });
    if (gap == gaps_.end()) {
        capacity_ = std::max(capacity_, end_ + count);
        return std::exchange(end_, end_ + count);
    }
    const auto [first, size] = *gap;
    gaps_.erase(gap);
    if (size > count) {
        gaps_[first + count] = size - count;
    }
    return first;
}

void RangeAllocator::release(std::uint32_t first, std::uint32_t count) {
    if (count == 0) {
        return;
    }
    if (const auto after = gaps_.extract(first + count)) {
        count += after.mapped();
    }
    if (auto before = gaps_.lower_bound(first); before != gaps_.begin()) {
        --before;
        if (before->first + before->second == first) {
            first = before->first;
            count += before->second;
            gaps_.erase(before);
        }
    }
    if (first + count == end_) {
        end_ = first;
    } else {
        gaps_[first] = count;
    }
}

} // namespace marionette::render

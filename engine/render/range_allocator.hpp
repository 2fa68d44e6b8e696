#pragma once

#include <cstdint>
#include <map>

namespace marionette::render {

/// Hands out runs of an endless array's elements, by first fit.
class RangeAllocator {
public:
    /// Gives the first of `count` elements.
    [[nodiscard]] std::uint32_t allocate(std::uint32_t count);
    void release(std::uint32_t first, std::uint32_t count);

    /// One past the last element that was ever handed out.
    [[nodiscard]] std::uint32_t capacity() const { return capacity_; }

private:
    std::map<std::uint32_t, std::uint32_t> gaps_; ///< Counts, by first element. No two touch.
    std::uint32_t end_ = 0;                       ///< One past the last element in use.
    std::uint32_t capacity_ = 0;
};

} // namespace marionette::render

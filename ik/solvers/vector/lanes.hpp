#pragma once

// SIMD vectors of four doubles, by the vector extensions of GCC and Clang. MARIONETTE_BUILD names the instruction set.

namespace marionette::ik::MARIONETTE_BUILD {

inline constexpr int lane_count = 4;
inline constexpr double pi = 3.141592653589793;

using Lanes = double __attribute__((vector_size(32)));
using Mask = decltype(Lanes{} < Lanes{}); ///< All ones where true.

inline Lanes broadcast(double value) {
    return Lanes{value, value, value, value};
}

inline Lanes load(const void* from) {
    Lanes lanes;
    __builtin_memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

inline void store(void* to, Lanes lanes) {
    __builtin_memcpy(to, &lanes, sizeof lanes);
}

inline bool any(Mask mask) {
#ifdef __AVX__
    return __builtin_ia32_movmskpd256(Lanes(mask)) != 0;
#else
    return (mask[0] | mask[1] | mask[2] | mask[3]) != 0;
#endif
}

inline Mask sign_of(Lanes x) {
    return Mask(x) & Mask(broadcast(-0.0));
}

inline Lanes flipped(Lanes x, Mask sign) {
    return Lanes(Mask(x) ^ sign);
}

inline Lanes abs(Lanes x) {
    return flipped(x, sign_of(x));
}

inline Lanes min(Lanes a, Lanes b) {
    return a < b ? a : b;
}

inline Lanes max(Lanes a, Lanes b) {
    return a > b ? a : b;
}

inline Lanes sqrt(Lanes x) {
#if defined(__AVX__) && __has_builtin(__builtin_ia32_sqrtpd256)
    return __builtin_ia32_sqrtpd256(x);
#else
    return Lanes{__builtin_sqrt(x[0]), __builtin_sqrt(x[1]), __builtin_sqrt(x[2]), __builtin_sqrt(x[3])};
#endif
}

/// Adding this rounds a double to an integer, which ends up in the low bits of the mantissa.
inline constexpr double rounder = 0x1.8p52;

inline Lanes round(Lanes x) {
    return (x + rounder) - rounder;
}

inline void transpose(Lanes (&rows)[4]) {
    const Lanes even_top = __builtin_shufflevector(rows[0], rows[1], 0, 4, 2, 6);
    const Lanes odd_top = __builtin_shufflevector(rows[0], rows[1], 1, 5, 3, 7);
    const Lanes even_bottom = __builtin_shufflevector(rows[2], rows[3], 0, 4, 2, 6);
    const Lanes odd_bottom = __builtin_shufflevector(rows[2], rows[3], 1, 5, 3, 7);
    rows[0] = __builtin_shufflevector(even_top, even_bottom, 0, 1, 4, 5);
    rows[1] = __builtin_shufflevector(odd_top, odd_bottom, 0, 1, 4, 5);
    rows[2] = __builtin_shufflevector(even_top, even_bottom, 2, 3, 6, 7);
    rows[3] = __builtin_shufflevector(odd_top, odd_bottom, 2, 3, 6, 7);
}

/// The horizontal sums of four vectors.
inline Lanes sums(Lanes a, Lanes b, Lanes c, Lanes d) {
    const Lanes ab = __builtin_shufflevector(a, b, 0, 4, 2, 6) + __builtin_shufflevector(a, b, 1, 5, 3, 7);
    const Lanes cd = __builtin_shufflevector(c, d, 0, 4, 2, 6) + __builtin_shufflevector(c, d, 1, 5, 3, 7);
    return __builtin_shufflevector(ab, cd, 0, 1, 6, 7) + __builtin_shufflevector(ab, cd, 2, 3, 4, 5);
}

/// Several 3D vectors, one in each lane.
template <typename Simd>
struct Vectors {
    Simd x;
    Simd y;
    Simd z;

    Vectors operator+(const Vectors& b) const { return {x + b.x, y + b.y, z + b.z}; }
    Vectors operator-(const Vectors& b) const { return {x - b.x, y - b.y, z - b.z}; }
    Vectors operator*(Simd scale) const { return {x * scale, y * scale, z * scale}; }
};

/// The sum of Term(First + k) x^k for k < Count, by Estrin's scheme, whose two halves can execute in parallel.
template <double (*Term)(int), int Count, int First = 0>
inline Lanes series(Lanes x) {
    if constexpr (Count == 1) {
        constexpr double term = Term(First);
        return broadcast(term);
    } else {
        constexpr int half = Count > 16 ? 16 : Count > 8 ? 8 : Count > 4 ? 4 : Count > 2 ? 2 : 1;
        Lanes power = x;
        for (int exponent = 1; exponent < half; exponent *= 2) {
            power *= power;
        }
        return series<Term, half, First>(x) + power * series<Term, Count - half, First + half>(x);
    }
}

constexpr double cosine_term(int k) {
    return k == 0 ? 1 : -cosine_term(k - 1) / (2 * k * (2 * k - 1));
}

constexpr double sine_term(int k) {
    return cosine_term(k) / (2 * k + 1);
}

constexpr double arctangent_term(int k) {
    return (k % 2 == 0 ? 1.0 : -1.0) / (2 * k + 1);
}

struct SinCos {
    Lanes cosine;
    Lanes sine;
};

/// Taylor series about the nearest multiple of pi. Accurate to about 1e-15 over the few turns of a joint.
inline SinCos sin_cos(Lanes angle) {
    const Lanes shifted = angle * (1 / pi) + rounder;
    const Lanes x = angle - (shifted - rounder) * pi;
    const Mask sign = Mask(shifted) << 63;
    return {flipped(series<cosine_term, 11>(x * x), sign), flipped(x, sign) * series<sine_term, 10>(x * x)};
}

/// std::atan2, by a Taylor series about the nearest multiple of pi / 4.
inline Lanes atan2(Lanes y, Lanes x) {
    constexpr double tan_sixteenth_turn = 0.41421356237309503;
    const Lanes small = min(abs(x), abs(y));
    const Lanes large = max(abs(x), abs(y));
    const Mask diagonal = small > large * tan_sixteenth_turn;
    const Lanes tangent = (diagonal ? small - large : small) / (diagonal ? small + large : large);
    const Lanes octant =
        tangent * series<arctangent_term, 19>(tangent * tangent) + (diagonal ? broadcast(pi / 4) : broadcast(0));
    const Lanes quadrant = abs(y) > abs(x) ? pi / 2 - octant : octant;
    return flipped(x < 0 ? pi - quadrant : quadrant, sign_of(y));
}

} // namespace marionette::ik::MARIONETTE_BUILD

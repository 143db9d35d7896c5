// AVX2's registers as vectors that C's operators work on. Its byte instructions keep within each half of a register.
#pragma once
#include <immintrin.h>

#include "tokens.h"

typedef VECTOR(uint8_t, 32) Bytes;
typedef VECTOR(uint16_t, 16) Words;
typedef VECTOR(uint32_t, 8) Longs;
#define YMM(vector) ((__m256i)(vector))

#define TWICE(...) {__VA_ARGS__, __VA_ARGS__}
static const Bytes halfLanes = TWICE(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
/// Each lane's bit in a mask of its group.
static const Bytes laneBits = TWICE(1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128);
static const Longs longLanes = {0, 1, 2, 3, 4, 5, 6, 7};

INLINE AVX2 Longs permuted(Longs table, Longs indices) {
    return (Longs)_mm256_permutevar8x32_epi32(YMM(table), YMM(indices));
}

/// Within each half. An index of 128 or more gives 0.
INLINE AVX2 Bytes shuffled(Bytes table, Bytes indices) { return (Bytes)_mm256_shuffle_epi8(YMM(table), YMM(indices)); }

/// The indices with which `permuted` brings a mask's lanes to the front.
INLINE AVX2 Longs lanes_of(uint8_t mask) { return (Longs)_mm256_cvtepu8_epi32(_mm_loadu_si64(setLanes[mask])); }

/// All ones in each lane whose bit is set.
INLINE AVX2 Bytes flags_of(uint32_t mask) {
    const Longs groupOfLane = longLanes / 2 * 0x01010101;
    Bytes groups = shuffled((Bytes)(Longs)mask, (Bytes)groupOfLane);
    return (Bytes)((groups & laneBits) == laneBits);
}

/// In an order that `packed_bytes` undoes.
INLINE AVX2 Words packed_words(Longs first, Longs second) {
    return (Words)_mm256_packs_epi32(YMM(first), YMM(second));
}

INLINE AVX2 Bytes in_order(__m256i packed) { return (Bytes)permuted((Longs)packed, (Longs){0, 4, 1, 5, 2, 6, 3, 7}); }

INLINE AVX2 Bytes packed_bytes(Words first, Words second) {
    return in_order(_mm256_packus_epi16(YMM(first), YMM(second)));
}

/// A bit for each lane of four comparisons.
INLINE AVX2 uint32_t mask_of(const Longs *flags) {
    Words first = packed_words(flags[0], flags[1]), second = packed_words(flags[2], flags[3]);
    return _mm256_movemask_epi8(YMM(in_order(_mm256_packs_epi16(YMM(first), YMM(second)))));
}

INLINE AVX2 Bytes saturated_sum(Bytes a, Bytes b) { return (Bytes)_mm256_adds_epu8(YMM(a), YMM(b)); }

// What the pixel deflate's versions for each set of instructions share. All must make the same tokens and bytes.
//
// A row is cut into spans. A pixel is *inner* if both its neighbours in the span have its colour, and else an *edge*.
// An inner pixel offers the rest of its run; an edge offers what followed when it was last seen with the next pixel. A
// greedy walk takes each offer of two pixels or more, else the last token that began with that colour, else a literal.
#pragma once
#include "kernel.h"
#include "pixel_deflate.h"

// A token's top byte is the pixels that it repeats. Below is the distance in bytes less one, or for 0 the literal.
enum { LongestRepeat = 258 / 3, RowStart = 255, OnePixelBack = 2 };

/// Repeats are measured at first only up to `Glance` pixels long. A table's slots are found a `Batch` at a time,
/// before any is written, or each load would wait to learn where the stores before it go.
enum { Span = 2048, Compared = 32, Glance = Compared / 3, Batch = 8 };

enum { Group = 8 };
/// For each mask of a group, the numbers of its set lanes and then zeroes.
extern uint8_t setLanes[1 << Group][Group];

// Macros, because they serve both numbers and vectors.

/// Of up to 258.
#define THIRD(bytes) ((bytes) * 171 >> 9)
#define PAIR_HASH(pixel, next) ((pixel) * 0x9E3779B1 + (next) * 0x85EBCA6B)
enum { PairShift = 19 };
/// A pixel's red, green and blue, the first lowest.
#define LITERAL(pixel) (((pixel) << 16 & 0xFF0000) | ((pixel) & 0xFF00) | ((pixel) >> 16 & 0xFF))
/// A hash that differs for every colour. Its top bits choose a slot, and the rest are stored there above the position.
/// So two entries differ by less than the window only if they are of one colour and within reach of each other.
#define COLOR_HASH(pixel) ((COLOR_MIX(pixel) ^ (COLOR_MIX(pixel) >> 12 & 0xFFFFFF00)) * 0x85EBCA6B)
#define COLOR_MIX(pixel) (((pixel) << 8) * 0x9E3779B1)
enum { ColorSlotBits = 12, PositionBits = 32 - ColorSlotBits };

typedef struct {
    const uint32_t *pixels;
    /// Where the tokeniser is to put them as RGB.
    uint8_t *bytes;
    ptrdiff_t count;
    /// Of its first byte, as `pairs` and as `colors` count.
    uint16_t pairPosition;
    uint32_t colorPosition;
} PixelSpan;

/// Vectors run on past the last.
enum { Spare = 64 };

typedef struct {
    ptrdiff_t count;
    /// In bytes from the start of the span.
    uint16_t offsets[Span + Spare];
    uint16_t slots[Span + Spare];
    /// The distance, less one, back to the last sighting of the pair.
    uint16_t backs[Span + Spare];
} Edges;

/// Sets `backs`, up to the end of a batch. A stale or colliding sighting is harmless: it just fails to match.
INLINE void look_back(Edges *restrict edges, PKSightings *restrict sightings, uint16_t position) {
    enum { Lanes = 32 };
    typedef VECTOR(uint16_t, Lanes) Words;
    const ptrdiff_t count = edges->count;
    *(Words *)(edges->offsets + count) = 0;
    *(Words *)(edges->slots + count) = PKPairSlots;
    uint16_t positions[Span + Spare];
    for (ptrdiff_t i = 0; i < count; i += Lanes) *(Words *)(positions + i) = *(Words *)(edges->offsets + i) + position;
    for (ptrdiff_t batch = 0; batch < count; batch += Batch) {
        uint16_t *sighting[Batch];
#pragma clang loop unroll(full)
        for (int n = 0; n < Batch; n++) sighting[n] = &sightings->pairs[edges->slots[batch + n]];
#pragma clang loop unroll(full)
        for (int n = 0; n < Batch; n++) {
            edges->backs[batch + n] = *sighting[n];
            *sighting[n] = positions[batch + n];
        }
    }
    for (ptrdiff_t i = 0; i < count; i += Lanes)
        *(Words *)(edges->backs + i) = (*(Words *)(positions + i) - 1 - *(Words *)(edges->backs + i)) & (PKWindow - 1);
}

/// Of each token's first pixel.
typedef struct {
    ptrdiff_t count;
    _Alignas(64) uint32_t pixels[Span + Spare], positions[Span + Spare];
} Starts;

/// Makes each token of a single pixel a repeat of its colour, or a literal.
INLINE void settle_singles(PKToken *tokens, const Starts *starts, PKSightings *sightings) {
    typedef VECTOR(uint32_t, 16) Longs;
    _Alignas(64) uint32_t slots[Span + Spare], entries[Span + Spare], earlier[Span + Spare];
    const ptrdiff_t count = starts->count;
    for (ptrdiff_t i = 0; i < count; i += 16) {
        Longs hash = COLOR_HASH(*(Longs *)(starts->pixels + i));
        *(Longs *)(slots + i) = hash >> PositionBits;
        *(Longs *)(entries + i) = hash << ColorSlotBits | *(Longs *)(starts->positions + i);
    }
    *(Longs *)(slots + count) = PKColorSlots;
    for (ptrdiff_t batch = 0; batch < count; batch += Batch) {
        uint32_t *sighting[Batch];
#pragma clang loop unroll(full)
        for (int n = 0; n < Batch; n++) sighting[n] = &sightings->colors[slots[batch + n]];
#pragma clang loop unroll(full)
        for (int n = 0; n < Batch; n++) {
            earlier[batch + n] = *sighting[n];
            *sighting[n] = entries[batch + n];
        }
    }
    for (ptrdiff_t i = 0; i < count; i += 16) {
        fetch_ahead(tokens + i);
        Longs back = *(Longs *)(entries + i) - *(Longs *)(earlier + i) - 1, token = *(Longs *)(tokens + i);
        Longs single = back < PKWindow ? 1 << 24 | back : LITERAL(*(Longs *)(starts->pixels + i));
        *(Longs *)(tokens + i) = token >= 2 << 24 ? token : single;
    }
}

/// A block's table of codes: the literals' and then these, each a code above its 8-bit size. `NoCode` has no bits.
enum { LengthCodes = 256, DistanceCodes = LengthCodes + 256, NoCode = DistanceCodes + 30, CodeCount = NoCode + 3 };

typedef struct {
    uint8_t *out;
    uint64_t pending;
    uint32_t count;
} BitWriter;

#ifdef __x86_64__
#define AVX2 __attribute__((target("avx2,bmi,bmi2")))
#define AVX512 \
    __attribute__((target("avx512vbmi,avx512vbmi2,avx512bw,avx512vl,avx512cd,avx512vpopcntdq,avx512bitalg,bmi,bmi2")))

/// These return the end of the span's tokens.
AVX2 PKToken *tokenise_avx2(PKToken *tokens, PKSightings *sightings, PixelSpan span);
AVX512 PKToken *tokenise_avx512(PKToken *tokens, PKSightings *sightings, PixelSpan span);
/// Writes all but the last few tokens, and returns how many.
AVX512 ptrdiff_t write_avx512(BitWriter *writer, const uint32_t *codes, const PKToken *tokens, ptrdiff_t count);
#endif

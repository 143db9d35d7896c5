// Finds a row's tokens on any processor.
#include "tokens.h"

uint8_t setLanes[1 << Group][Group];

__attribute__((constructor)) static void list_set_lanes(void) {
    for (int mask = 0; mask < 1 << Group; mask++)
        for (int lane = 0, rank = 0; lane < Group; lane++)
            if (mask >> lane & 1) setLanes[mask][rank++] = lane;
}

/// So many pixels of one colour are passed over at once.
enum { Plain = 32 };

INLINE uint32_t equal_bytes(const uint8_t *a, const uint8_t *b) {
    typedef VECTOR(uint8_t, Compared) Bytes;
    typedef bool Flags __attribute__((ext_vector_type(Compared)));
    uint32_t equal = __builtin_bit_cast(uint32_t, CONVERT(*(const Bytes *)a == *(const Bytes *)b, Flags));
    return __builtin_ctzll((uint64_t)equal + 1);
}

/// In pixels.
INLINE ptrdiff_t repeat_length(const uint8_t *here, uint32_t back, ptrdiff_t limit) {
    ptrdiff_t bytes = 0, more;
    while ((more = equal_bytes(here + bytes, here + bytes - back - 1)) == Compared && bytes < 3 * limit)
        bytes += Compared;
    return LEAST(THIRD(bytes + more), limit);
}

INLINE bool is_plain(const uint32_t *pixels) {
    typedef VECTOR(uint32_t, Plain) Pixels;
    return __builtin_reduce_or(*(const Pixels *)(pixels + 1) ^ pixels[0]) == 0;
}

INLINE void list_edges(Edges *restrict edges, PixelSpan span) {
    enum { Lanes = 8 };
    typedef VECTOR(uint32_t, Lanes) Pixels;
    typedef bool Flags __attribute__((ext_vector_type(Lanes)));
    const Pixels lane = {0, 1, 2, 3, 4, 5, 6, 7};
    // A slot above an offset.
    uint32_t listed[Span + Spare], *end = listed, isInRun = 0;
    ptrdiff_t x = 0;
    for (; x + Lanes < span.count; x += Lanes) {
        Pixels here = *(const Pixels *)(span.pixels + x), next = *(const Pixels *)(span.pixels + x + 1);
        uint32_t goesOn = __builtin_bit_cast(uint8_t, CONVERT(here == next, Flags));
        uint32_t isEdge = (uint8_t) ~(goesOn & (goesOn << 1 | isInRun));
        isInRun = goesOn >> (Lanes - 1);
        if (isEdge == 0) {
            while (x + Lanes + Plain < span.count && is_plain(span.pixels + x + Lanes)) x += Plain;
            continue;
        }
        // Through memory, which is quicker than taking the lanes out of a register.
        volatile Pixels stored = PAIR_HASH(here, next) >> PairShift << 16 | 3 * ((uint32_t)x + lane);
#pragma clang loop unroll(full)
        for (int n = 0; n < Lanes; n++) *end = ((volatile uint32_t *)&stored)[n], end += isEdge >> n & 1;
    }
    for (; x < span.count; x++) {
        uint32_t next = x + 1 < span.count ? span.pixels[x + 1] : 0;
        uint32_t goesOn = x + 1 < span.count && span.pixels[x] == next;
        *end = PAIR_HASH(span.pixels[x], next) >> PairShift << 16 | 3 * x;
        end += !(goesOn && isInRun);
        isInRun = goesOn;
    }
    edges->count = end - listed;
    for (ptrdiff_t i = 0; i < end - listed; i++) edges->offsets[i] = listed[i], edges->slots[i] = listed[i] >> 16;
}

static PKToken *tokenise_portably(PKToken *tokens, PKSightings *sightings, PixelSpan span) {
    pk_pack_rgb(span.bytes, span.pixels, span.count);
    Edges edges;
    list_edges(&edges, span);
    look_back(&edges, sightings, span.pairPosition);

    // First every pixel's offer, as these do not wait on each other. From right to left, each edge also says what the
    // pixels before it offer if they are the end of a run.
    static const uint8_t runEnd[] = {9, 8, 7, 6, 5, 4, 3, 2};
    uint8_t padded[sizeof runEnd + Span], *offered = padded + sizeof runEnd;
    uint16_t backs[Span];
    memset(offered, Glance, span.count);
    for (ptrdiff_t x = 0; x < span.count; x++) backs[x] = OnePixelBack;
#pragma clang loop unroll_count(4)
    for (ptrdiff_t i = edges.count - 1; i >= 0; i--) {
        size_t offset = edges.offsets[i], back = edges.backs[i], x = (uint32_t)offset / 3;
        memcpy(offered + x - sizeof runEnd, runEnd, sizeof runEnd);
        offered[x] = THIRD(equal_bytes(span.bytes + offset, span.bytes + offset - back - 1));
        backs[x] = back;
    }
    for (ptrdiff_t x = 0; x < span.count; x++) offered[x] = MOST(offered[x], (uint8_t)1);
    Starts starts;
    ptrdiff_t count = 0;
    for (ptrdiff_t x = 0, length; x < span.count; x += length) {
        length = offered[x];
        if (length == Glance || length > span.count - x)
            length = repeat_length(span.bytes + 3 * x, backs[x], LEAST(span.count - x, (ptrdiff_t)LongestRepeat));
        tokens[count] = (uint32_t)length << 24 | backs[x];
        starts.pixels[count] = span.pixels[x];
        starts.positions[count++] = span.colorPosition + 3 * x;
    }
    starts.count = count;
    settle_singles(tokens, &starts, sightings);
    return tokens + count;
}

static PKToken *tokenise(PKToken *tokens, PKSightings *sightings, PixelSpan span, PKInstructions instructions) {
#ifdef __x86_64__
    if (instructions == PKInstructionsAVX512) return tokenise_avx512(tokens, sightings, span);
    if (instructions == PKInstructionsAVX2) return tokenise_avx2(tokens, sightings, span);
#endif
    return tokenise_portably(tokens, sightings, span);
}

PKInstructions pk_best_instructions(void) {
#ifdef __x86_64__
    const bool countsBits = __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("avx512bitalg");
    if (countsBits && __builtin_cpu_supports("avx512vbmi2")) return PKInstructionsAVX512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) return PKInstructionsAVX2;
#endif
    return PKInstructionsPortable;
}

PKToken *pk_tokenise_row(PKToken *tokens, PKSightings *sightings, const uint32_t *pixels, uint8_t *row,
                         ptrdiff_t width, size_t position, PKInstructions instructions) {
    row[0] = 0;
    *tokens++ = (PKToken)RowStart << 24;
    // Colours' positions start a window above zero, so that an empty slot is out of reach.
    if (PKWindow + position - sightings->epoch + 1 + 3 * width >= 1 << PositionBits) {
        memset(sightings->colors, 0, sizeof sightings->colors);
        sightings->epoch = position;
    }
    for (ptrdiff_t x = 0; x < width; x += Span) {
        size_t first = position + 1 + 3 * x;
        PixelSpan span = {pixels + x, row + 1 + 3 * x, LEAST(width - x, (ptrdiff_t)Span), (uint16_t)first,
                          (uint32_t)(PKWindow + first - sightings->epoch)};
        tokens = tokenise(tokens, sightings, span, instructions);
    }
    return tokens;
}

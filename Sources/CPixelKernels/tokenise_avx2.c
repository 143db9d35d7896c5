// Finds a span's tokens with AVX2, a block of 32 pixels at a time. Every loop is short, and stores no less than 32 bits
// at once: long chains of dependence and narrow stores are what AMD's processors are slowest at.
#ifdef __x86_64__
#include "avx2.h"
#include "tokens.h"

enum { Half = 16, Block = 32 };
/// Stands for the length of a repeat that goes on beyond a `Glance`.
enum { Unmeasured = 128 };

/// The span's edges, in order.
typedef struct {
    ptrdiff_t count;
    /// A bit for each pixel of each block.
    uint32_t isEdge[Span / Block];
    /// A slot in the top bits, and a position in the lower half.
    _Alignas(Block) uint32_t entries[Span + Spare];
    /// The position of what each is compared with, a window higher.
    uint32_t sources[Span + Spare];
    uint32_t equalBytes[Span + Spare];
    /// What each offers. The distance is in two bytes, and such that zeroes mean `OnePixelBack`.
    uint8_t lengths[Span + Spare], lowBacks[Span + Spare], highBacks[Span + Spare];
} Offers;

/// For each pixel: its offer, and what a walk that enters its group there would visit and where it would leave.
typedef struct {
    _Alignas(Block) PKToken offers[Span + Spare];
    uint8_t visited[Span + Spare], exits[Span + Spare];
} Plan;

/// The span's last block and then zeroes, since whole blocks are read, and the pixel after them.
typedef struct {
    size_t start;
    uint32_t pixels[2 * Block];
} Tail;

INLINE const uint32_t *pixels_at(size_t x, PixelSpan span, const Tail *tail) {
    return __builtin_unpredictable(x < tail->start) ? span.pixels + x : tail->pixels + (x - tail->start);
}

/// They fill 24 of the 32 bytes stored, and the next ones overwrite the rest.
INLINE AVX2 void store_rgb(uint8_t *bytes, Longs pixels) {
    static const Bytes rgb = TWICE(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, 0, 0, 0, 0);
    *(Longs *)bytes = permuted((Longs)shuffled((Bytes)pixels, rgb), (Longs){0, 1, 2, 4, 5, 6, 7, 7});
}

/// It also writes the span's bytes, while it has the pixels at hand.
INLINE AVX2 void list_edges(Offers *restrict edges, PixelSpan span, const Tail *tail, uint32_t position) {
    uint32_t isInRun = 0, *end = edges->entries;
    Longs positions = 3 * longLanes + position;
    for (ptrdiff_t x = 0; x < span.count; x += Block) {
        const uint32_t *pixels = pixels_at(x, span, tail);
        Longs here[4], next[4], isSame[4];
        for (int quarter = 0; quarter < 4; quarter++, pixels += Group) {
            here[quarter] = *(const Longs *)pixels, next[quarter] = *(const Longs *)(pixels + 1);
            isSame[quarter] = (Longs)(here[quarter] == next[quarter]);
            store_rgb(span.bytes + 3 * (x + Group * quarter), here[quarter]);
        }
        fetch_ahead(span.pixels + x), fetch_ahead(span.pixels + x + Half);
        const uint32_t left = LEAST(span.count - x, (ptrdiff_t)UINT8_MAX);
        const uint32_t goesOn = _bzhi_u32(mask_of(isSame), left - 1);
        uint32_t isEdge = _bzhi_u32(~(goesOn & (goesOn << 1 | isInRun)), left);
        isInRun = goesOn >> (Block - 1);
        edges->isEdge[x / Block] = isEdge;
#pragma clang loop unroll(full)
        for (int quarter = 0; quarter < 4; quarter++, isEdge >>= Group, positions += 3 * Group) {
            Longs hashes = PAIR_HASH(here[quarter], next[quarter]);
            *(Longs *)end = permuted((Longs)_mm256_blend_epi16(YMM(hashes), YMM(positions), 0x55), lanes_of(isEdge));
            end += __builtin_popcount((uint8_t)isEdge);
        }
    }
    *(Longs *)end = position;
    edges->count = end - edges->entries;
}

INLINE AVX2 uint32_t equal_bytes(const uint8_t *a, const uint8_t *b) {
    return _mm256_movemask_epi8(YMM(*(const Bytes *)a == *(const Bytes *)b));
}

INLINE AVX2 void recall(Offers *restrict edges, PKSightings *restrict sightings, size_t edge) {
    uint32_t entry = edges->entries[edge], *sighting = &sightings->longPairs[entry >> PairShift];
    // Volatile, or these would be gathered into a vector, which is slower.
    ((volatile uint32_t *)edges->sources)[edge] = *sighting;
    *sighting = entry;
}

/// Compares each edge with its pair's last sighting. `origin` is where position 0 would lie.
///
/// Each of the three steps runs some edges behind the one before, so that none waits and more units are busy.
INLINE AVX2 void compare(Offers *restrict edges, PKSightings *restrict sightings, const uint8_t *origin) {
    enum { LocatingLag = 3 * Group, ComparingLag = 5 * Group };
    const size_t count = edges->count;
    for (size_t lead = 0; lead < count + ComparingLag; lead += Group) {
        if (lead + Group <= count) {
            for (int n = 0; n < Group; n++) recall(edges, sightings, lead + n);
        } else {
            for (size_t edge = lead; edge < count; edge++) recall(edges, sightings, edge);
        }
        // A step that has not begun is at a huge index.
        size_t first = lead - LocatingLag;
        if (first < count) {
            Longs positions = *(Longs *)(edges->entries + first) & UINT16_MAX;
            Longs *sources = (Longs *)(edges->sources + first);
            *sources = positions + (*sources - positions) % PKWindow;
        }
        first = lead - ComparingLag;
        if (first >= count) continue;
#pragma clang loop unroll(full)
        for (int n = 0; n < Group; n++)
            ((volatile uint32_t *)edges->equalBytes)[first + n] = equal_bytes(
                origin + (uint16_t)edges->entries[first + n], origin - PKWindow + edges->sources[first + n]);
    }
}

INLINE AVX2 void measure(Offers *edges) {
    static const Bytes lengthOffered = TWICE(1, 1, 2, 3, 4, 5, 6, 7, 8, 9, Unmeasured, 0, 0, 0, 0, 0);
    for (ptrdiff_t block = 0; block < edges->count; block += Block) {
        Longs exponents[4], longBacks[4];
        for (int quarter = 0; quarter < 4; quarter++) {
            const ptrdiff_t i = block + Group * quarter;
            Longs equal = *(Longs *)(edges->equalBytes + i);
            // A float's exponent is a logarithm, here of the first byte that differs.
            exponents[quarter] = (Longs)_mm256_cvtepi32_ps(YMM(~equal & (equal + 1))) >> 23;
            longBacks[quarter] = ~(*(Longs *)(edges->sources + i) - *(Longs *)(edges->entries + i)) % PKWindow;
        }
        Words pixels[2], backs[2];
        for (int half = 0; half < 2; half++) {
            Words bytes = packed_words(exponents[2 * half], exponents[2 * half + 1]) - 127;
            pixels[half] = THIRD(LEAST(bytes, (Words)(3 * Glance)));
            backs[half] = packed_words(longBacks[2 * half], longBacks[2 * half + 1]) ^ OnePixelBack;
        }
        *(Bytes *)(edges->lengths + block) = shuffled(lengthOffered, packed_bytes(pixels[0], pixels[1]));
        *(Bytes *)(edges->lowBacks + block) = packed_bytes(backs[0] & 255, backs[1] & 255);
        *(Bytes *)(edges->highBacks + block) = packed_bytes(backs[0] >> 8, backs[1] >> 8);
    }
}

/// Of each edge among those of its half, and 255 for an inner pixel.
INLINE AVX2 Bytes ranks(Bytes isEdge) {
    Bytes negated = isEdge;
#define ADD_EARLIER(lanes) negated += (Bytes)_mm256_bslli_epi128(YMM(negated), lanes)
    ADD_EARLIER(1), ADD_EARLIER(2), ADD_EARLIER(4), ADD_EARLIER(8);
    return ~(negated & isEdge);
}

/// From each inner pixel to the end of its run, which is the next edge. `beyond` is that length for the pixel after the
/// block, and becomes that of its first.
INLINE AVX2 Bytes run_lengths(Bytes isEdge, Bytes *beyond) {
    const __m256i far = YMM((Bytes)UINT8_MAX);
    Bytes ends = ~isEdge | (halfLanes + 1);
#define TAKE_LATER(lanes) ends = LEAST(ends, (Bytes)_mm256_alignr_epi8(far, YMM(ends), lanes))
    TAKE_LATER(1), TAKE_LATER(2), TAKE_LATER(4), TAKE_LATER(8);
    Bytes inSecondHalf = (Bytes)_mm256_permute2x128_si256(YMM(shuffled(ends, 0)), far, 0x21);
    Bytes toNextBlock = (Bytes)_mm256_setr_m128i(_mm_set1_epi8(Block), _mm_set1_epi8(Half));
    ends = LEAST(LEAST(ends, saturated_sum(inSecondHalf, Half)), saturated_sum(*beyond, toNextBlock));
    *beyond = ends[0];
    return ~isEdge & LEAST(ends - halfLanes, (Bytes)LongestRepeat);
}

/// Deals out the bytes of a block's edges to their pixels.
INLINE AVX2 Bytes spread(const uint8_t *bytes, uint32_t isEdge, Bytes ranks) {
    const uint8_t *secondHalf = bytes + __builtin_popcount((uint16_t)isEdge);
    return shuffled((Bytes)_mm256_loadu2_m128i((const __m128i_u *)secondHalf, (const __m128i_u *)bytes), ranks);
}

INLINE AVX2 void store_tokens(PKToken *tokens, Bytes lengths, Bytes lowBacks, Bytes highBacks) {
    const __m256i low = YMM(lowBacks), high = YMM(highBacks), none = YMM((Bytes)0);
    __m256i backs[] = {_mm256_unpacklo_epi8(low, high), _mm256_unpackhi_epi8(low, high)};
    __m256i tops[] = {_mm256_unpacklo_epi8(none, YMM(lengths)), _mm256_unpackhi_epi8(none, YMM(lengths))};
    for (int group = 0; group < 2; group++, tokens += Group) {
        __m256i early = _mm256_unpacklo_epi16(backs[group], tops[group]);
        __m256i late = _mm256_unpackhi_epi16(backs[group], tops[group]);
        *(Longs *)tokens = (Longs)_mm256_permute2x128_si256(early, late, 0x20);
        *(Longs *)(tokens + Half) = (Longs)_mm256_permute2x128_si256(early, late, 0x31);
    }
}

/// Of a block without edges, where every offer leaves the group.
INLINE AVX2 void plan_within_run(Plan *plan, ptrdiff_t x, Bytes *beyond) {
    const Bytes lanes = halfLanes + (Bytes)_mm256_setr_m128i(_mm_setzero_si128(), _mm_set1_epi8(Half));
    *beyond = saturated_sum(*beyond, Block);
    const Bytes lengths = LEAST(*beyond - lanes, (Bytes)LongestRepeat);
    store_tokens(plan->offers + x, lengths, OnePixelBack, 0);
    *(Bytes *)(plan->visited + x) = laneBits;
    *(Bytes *)(plan->exits + x) = lanes % Group + lengths;
}

/// From right to left, since a run's length depends on what follows.
INLINE AVX2 void make_plan(Plan *restrict plan, const Offers *edges, ptrdiff_t pixelCount) {
    ptrdiff_t first = edges->count;
    Bytes beyond = UINT8_MAX;
    for (ptrdiff_t x = (pixelCount - 1) / Block * Block; x >= 0; x -= Block) {
        const uint32_t isEdge = edges->isEdge[x / Block];
        if (isEdge == 0) {
            plan_within_run(plan, x, &beyond);
            continue;
        }
        first -= __builtin_popcount(isEdge);
        const Bytes flags = flags_of(isEdge), rank = ranks(flags);
        Bytes lengths = spread(edges->lengths + first, isEdge, rank) | run_lengths(flags, &beyond);
        store_tokens(plan->offers + x, lengths, spread(edges->lowBacks + first, isEdge, rank) ^ OnePixelBack,
                     spread(edges->highBacks + first, isEdge, rank));

        // A hop that would leave the group stays where it is. Applied to itself, one hop makes two, four and eight.
        Bytes next = halfLanes % Group + lengths, visited = laneBits;
        Bytes hop = halfLanes + (lengths & (Bytes)(next < Group));
        for (int hops = 1; hops < Group; hops *= 2) visited |= shuffled(visited, hop), hop = shuffled(hop, hop);
        *(Bytes *)(plan->visited + x) = visited;
        *(Bytes *)(plan->exits + x) = shuffled(next, hop);
    }
}

/// In pixels, of a repeat of at least two bytes. It has no branch, as none could be predicted.
INLINE AVX2 uint32_t whole_length(const uint8_t *here, const uint8_t *before) {
    uint64_t bytes = 0;
#pragma clang loop unroll(full)
    for (int at = 3 * LongestRepeat - 64; at > 0; at -= 64) {
        uint64_t later = equal_bytes(here + at + 32, before + at + 32);
        uint64_t equal = _tzcnt_u64(~(later << 32 | equal_bytes(here + at, before + at)));
        bytes = equal + (bytes & -(equal / 64));
    }
    return THIRD(2 + bytes);
}

/// Makes a token of each offer that the walk takes, even where that is a single pixel.
INLINE AVX2 void walk(PKToken *restrict tokens, Starts *restrict starts, const Plan *plan, PixelSpan span,
                      const Tail *tail) {
    size_t count = 0;
    for (size_t x = 0; x < (size_t)span.count;) {
        const size_t group = x / Group * Group, visited = plan->visited[x], exit = plan->exits[x];
        const Longs stops = lanes_of(visited);
        *(Longs *)(tokens + count) = permuted(*(const Longs *)(plan->offers + group), stops);
        *(Longs *)(starts->pixels + count) = permuted(*(const Longs *)pixels_at(group, span, tail), stops);
        *(Longs *)(starts->positions + count) = 3 * stops + (uint32_t)(span.colorPosition + 3 * group);
        count += __builtin_popcount(visited);
        x = group + exit;
        if (__builtin_expect(exit < Unmeasured, true)) continue;
        x -= Unmeasured;
        const uint32_t back = (uint16_t)plan->offers[x];
        const uint32_t length = whole_length(span.bytes + 3 * x, span.bytes + 3 * x - back - 1);
        tokens[count - 1] = length << 24 | back;
        x += length;
    }
    // The last token may reach beyond the span, and one more may have begun there.
    const uint32_t end = span.colorPosition + 3 * span.count;
    count -= starts->positions[count - 1] >= end;
    tokens[count - 1] = (end - starts->positions[count - 1]) / 3 << 24 | (uint16_t)tokens[count - 1];
    starts->count = count;
}

AVX2 PKToken *tokenise_avx2(PKToken *tokens, PKSightings *sightings, PixelSpan span) {
    Tail tail = {(span.count - 1) / Block * Block};
    memcpy(tail.pixels, span.pixels + tail.start, (span.count - tail.start) * sizeof *tail.pixels);
    Offers edges;
    Plan plan;
    Starts starts;
    // Distances are modulo the window, and so positions need not wrap within a span.
    const uint32_t position = span.pairPosition % PKWindow;
    list_edges(&edges, span, &tail, position);
    compare(&edges, sightings, span.bytes - position);
    measure(&edges);
    make_plan(&plan, &edges, span.count);
    walk(tokens, &starts, &plan, span, &tail);
    settle_singles(tokens, &starts, sightings);
    return tokens + starts.count;
}
#endif

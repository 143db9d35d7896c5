// Finds a span's tokens with AVX-512, a block of 64 pixels at a time. Only the tables are visited one entry at a time.
#ifdef __x86_64__
#include "tokens.h"
#include "avx512.h"

enum { Block = 64 };

/// A bit for each pixel of each block.
typedef struct {
    uint64_t isEdge[Span / Block];
    /// Whether the next has another colour. A run is followed two blocks ahead.
    uint64_t endsRun[Span / Block + 2];
} Marks;

INLINE AVX512 uint64_t first_lanes(ptrdiff_t count) { return _bzhi_u64(UINT64_MAX, LEAST(count, (ptrdiff_t)Block)); }

INLINE AVX512 void load_block(Longs *block, const uint32_t *pixels, ptrdiff_t count) {
    if (count >= Block) {
        for (int quarter = 0; quarter < 4; quarter++) block[quarter] = (Longs)load(pixels + 16 * quarter);
        return;
    }
    for (int quarter = 0; quarter < 4; quarter++)
        block[quarter] = (Longs)_mm512_maskz_loadu_epi32(first_lanes(count) >> 16 * quarter, pixels + 16 * quarter);
}

/// Each third of the bytes comes from two neighbouring quarters of the block. The last block runs on into `PKSlack`.
INLINE AVX512 void store_rgb(uint8_t *bytes, const Longs *block) {
#pragma clang loop unroll(full)
    for (int third = 0; third < 3; third++) {
        const Bytes byte = byteLanes + (uint8_t)(Block * third);
        const Bytes sources = 4 * (byte / 3) + 2 - byte % 3 - (uint8_t)(Block * third);
        store(bytes + Block * third, _mm512_permutex2var_epi8(ZMM(block[third]), ZMM(sources), ZMM(block[third + 1])));
    }
}

/// It also writes the span's bytes, while it has the pixels at hand.
INLINE AVX512 void list_edges(Edges *edges, Marks *marks, PixelSpan span) {
    ptrdiff_t count = 0, block = 0;
    uint64_t isInRun = 0;
    for (ptrdiff_t x = 0; x < span.count; x += Block, block++) {
        Longs here[4], next[4];
        load_block(here, span.pixels + x, span.count - x);
        load_block(next, span.pixels + x + 1, span.count - x - 1);
        store_rgb(span.bytes + 3 * x, here);
        for (int quarter = 0; quarter < 4; quarter++) fetch_ahead(span.pixels + x + 16 * quarter);
        uint64_t goesOn = 0;
        for (int quarter = 0; quarter < 4; quarter++)
            goesOn |= (uint64_t)_mm512_cmpeq_epi32_mask(ZMM(here[quarter]), ZMM(next[quarter])) << 16 * quarter;
        goesOn &= first_lanes(span.count - x - 1);
        uint64_t isEdge = first_lanes(span.count - x) & ~(goesOn & (goesOn << 1 | isInRun));
        isInRun = goesOn >> (Block - 1);
        marks->isEdge[block] = isEdge;
        marks->endsRun[block] = ~goesOn;
        for (int half = 0; half < 2; half++, isEdge >>= 32) {
            Longs left = PAIR_HASH(here[2 * half], next[2 * half]);
            Longs right = PAIR_HASH(here[2 * half + 1], next[2 * half + 1]);
            Words slots = (Words)_mm512_permutex2var_epi16(ZMM(left), ZMM(2 * wordLanes + 1), ZMM(right));
            Words offsets = 3 * wordLanes + (uint16_t)(3 * (x + 32 * half));
            store(edges->slots + count, _mm512_maskz_compress_epi16(isEdge, ZMM(slots >> (PairShift - 16))));
            store(edges->offsets + count, _mm512_maskz_compress_epi16(isEdge, ZMM(offsets)));
            count += __builtin_popcount((uint32_t)isEdge);
        }
    }
    marks->endsRun[block] = marks->endsRun[block + 1] = 1;
    edges->count = count;
}

/// In pixels, of a repeat of at least two bytes. It has no branch, as none could be predicted.
INLINE AVX512 uint8_t whole_length(const uint8_t *here, const uint8_t *before) {
    uint64_t bytes = 0;
    for (int at = 3 * LongestRepeat - Block; at > 0; at -= Block) {
        uint64_t equal = _tzcnt_u64(_mm512_cmpneq_epi8_mask(load(here + at), load(before + at)));
        bytes = equal + (bytes & -(equal / Block));
    }
    return THIRD(2 + bytes);
}

/// How many pixels each edge offers, which may be more than the span has left.
INLINE AVX512 void measure(uint8_t *lengths, const Edges *edges, const uint8_t *bytes) {
    const uint8_t *window = bytes - PKWindow;
    uint16_t sources[Span + Spare], longEdges[Span + Spare];
    _Alignas(Block) uint32_t differences[Span + Spare];
#pragma clang loop unroll(disable)
    for (ptrdiff_t i = 0; i < edges->count; i += 32)
        *(Words *)(sources + i) = *(Words *)(edges->offsets + i) + (PKWindow - 1) - *(Words *)(edges->backs + i);
    for (ptrdiff_t batch = 0; batch < edges->count; batch += Batch) {
#pragma clang loop unroll(full)
        for (int n = 0; n < Batch; n++)
            differences[batch + n] = _mm256_cmpneq_epi8_mask(_mm256_loadu_epi8(bytes + edges->offsets[batch + n]),
                                                             _mm256_loadu_epi8(window + sources[batch + n]));
    }
    size_t longCount = 0;
    for (ptrdiff_t i = 0; i < edges->count; i += 32) {
        typedef VECTOR(uint8_t, 32) Lengths;
        Longs equal[2];
        for (int half = 0; half < 2; half++) {
            Longs differs = *(Longs *)(differences + i + 16 * half);
            equal[half] = (Longs)_mm512_popcnt_epi32(ZMM(~differs & (differs - 1)));
        }
        Words pixels = THIRD((Words)_mm512_permutex2var_epi16(ZMM(equal[0]), ZMM(2 * wordLanes), ZMM(equal[1])));
        *(Lengths *)(lengths + i) = CONVERT(pixels, Lengths);
        uint32_t isLong = _mm512_cmpeq_epi16_mask(ZMM(pixels), ZMM((Words)Glance)) & first_lanes(edges->count - i);
        store(longEdges + longCount, _mm512_maskz_compress_epi16(isLong, ZMM(wordLanes + (uint16_t)i)));
        longCount += __builtin_popcount(isLong);
    }
    for (size_t n = 0; n < longCount; n++) {
        const size_t i = longEdges[n];
        lengths[i] = whole_length(bytes + edges->offsets[i], window + sources[i]);
    }
}

/// For each lane, how many bits of the mask are set before its own.
INLINE AVX512 Bytes ranks(uint64_t mask) {
    const Quads masks = mask, beforeGroup = ((Quads)1 << (Quads){0, 8, 16, 24, 32, 40, 48, 56}) - 1;
    const Bytes beforeLane = ((Bytes)1 << byteLanes % Group) - 1;
    Bytes ownGroup = (Bytes)_mm512_shuffle_epi8(ZMM(masks), ZMM(byteLanes / Group));
    __m512i groupRanks = _mm512_shuffle_epi8(_mm512_popcnt_epi64(ZMM(masks & beforeGroup)), ZMM(byteLanes & Group));
    return (Bytes)groupRanks + (Bytes)_mm512_popcnt_epi8(ZMM(ownGroup & beforeLane));
}

/// From each pixel to the end of its run. That which leaves the block ends at `beyond`.
INLINE AVX512 Bytes run_lengths(uint64_t endsRun, uint8_t beyond) {
    Bytes allEnds = (Bytes)_mm512_mask_compress_epi8(ZMM((Bytes)beyond), endsRun, ZMM(byteLanes + 1));
    Bytes ends = permuted(allEnds, ranks(endsRun));
    return LEAST(ends - byteLanes, (Bytes)LongestRepeat);
}

enum { Doublings = 6 };

/// For each pixel of each block. It is made in short loops, so that the processor works on several blocks at once.
typedef struct {
    _Alignas(Block) Bytes lengths[Span / Block];
    /// Where one offer leads, then two in a row, four and so on. A hop that would leave the block stays where it is.
    Bytes hops[Span / Block][Doublings];
    /// Where a walk that enters the block here leaves it, counted from the block's start.
    uint8_t exits[Span];
    uint16_t backs[Span];
} Plan;

INLINE AVX512 void spread_offers(Plan *plan, ptrdiff_t pixelCount, const Marks *marks, const uint8_t *offered,
                                 const uint16_t *backs) {
    for (ptrdiff_t block = 0, x = 0; x < pixelCount; block++, x += Block) {
        const uint64_t isEdge = marks->isEdge[block], *endsRun = marks->endsRun + block;
        const uint8_t left = LEAST(pixelCount - x, (ptrdiff_t)UINT8_MAX);
        const uint8_t beyond = Block + 1 + _tzcnt_u64(endsRun[1]) + (_tzcnt_u64(endsRun[2]) & -(endsRun[1] == 0));
        Bytes lengths = (Bytes)_mm512_mask_expand_epi8(ZMM(run_lengths(endsRun[0], beyond)), isEdge, load(offered));
        plan->lengths[block] = MOST(LEAST(lengths, left - byteLanes), (Bytes)1);
        offered += __builtin_popcountll(isEdge);
        for (int half = 0; half < Block; half += Block / 2) {
            const __m512i inRun = ZMM((Words)OnePixelBack);
            store(plan->backs + x + half, _mm512_mask_expand_epi16(inRun, isEdge >> half, load(backs)));
            backs += __builtin_popcount((uint32_t)(isEdge >> half));
        }
    }
}

INLINE AVX512 void find_exits(Plan *plan, ptrdiff_t pixelCount) {
    for (ptrdiff_t block = 0, x = 0; x < pixelCount; block++, x += Block) {
        const uint8_t width = LEAST(pixelCount - x, (ptrdiff_t)Block);
        Bytes next = byteLanes + plan->lengths[block], hop = next < width ? next : byteLanes;
        for (int bit = 0; bit < Doublings; bit++) plan->hops[block][bit] = hop, hop = permuted(hop, hop);
        store(plan->exits + x, ZMM(permuted(next, hop)));
    }
}

/// The pixels that a walk visits, one in each lane, and the last of them in all the lanes after. Each lane takes the
/// hops that the bits of its number ask for.
INLINE AVX512 Bytes visited(const Bytes *hops, uint8_t entry) {
    static const uint64_t hasBit[] = {0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC, 0xF0F0F0F0F0F0F0F0,
                                      0xFF00FF00FF00FF00, 0xFFFF0000FFFF0000, 0xFFFFFFFF00000000};
    Bytes stops = entry;
    for (int bit = 0; bit < Doublings; bit++)
        stops = (Bytes)_mm512_mask_permutexvar_epi8(ZMM(stops), hasBit[bit], ZMM(stops), ZMM(hops[bit]));
    return stops;
}

/// The walk's way through the block that starts at `x`.
typedef struct {
    _Alignas(Block) Bytes stops;
    ptrdiff_t x, stopCount;
} Visit;

/// Returns the end of the visits.
INLINE AVX512 Visit *walk(Visit *visit, const Plan *plan, size_t pixelCount) {
    for (size_t entry = 0; entry < pixelCount; visit++) {
        Bytes stops = visited(plan->hops[entry / Block], entry % Block);
        uint64_t isBeforeLast = _mm512_cmpneq_epi8_mask(ZMM(stops), ZMM(permuted(stops, Block - 1)));
        *visit = (Visit){stops, entry / Block * Block, 1 + __builtin_popcountll(isBeforeLast)};
        entry = visit->x + plan->exits[entry];
    }
    return visit;
}

/// Makes a token of each offer that the walk takes, even where that is a single pixel.
INLINE AVX512 void take_offers(PKToken *tokens, Starts *starts, PixelSpan span, const Plan *plan) {
    Visit visits[Span / Block], *end = walk(visits, plan, span.count);
    ptrdiff_t count = 0;
    for (const Visit *visit = visits; visit < end; count += visit++->stopCount) {
        const ptrdiff_t x = visit->x;
        const uint32_t position = span.colorPosition + 3 * x;
        const __m512i firstBacks = load(plan->backs + x), secondBacks = load(plan->backs + x + Block / 2);
        const Bytes lengths = plan->lengths[x / Block];
        Longs pixels[4];
        load_block(pixels, span.pixels + x, span.count - x);
#pragma clang loop unroll(full)
        for (int done = 0; done < Block; done += 16) {
            if (done == Block / 2 && visit->stopCount <= done) break;
            Longs at = (Longs)_mm512_cvtepu8_epi32(_mm_loadu_epi8((const uint8_t *)&visit->stops + done));
            Longs back = (Longs)_mm512_maskz_permutex2var_epi16(0x55555555, firstBacks, ZMM(at), secondBacks);
            Longs early = (Longs)_mm512_permutex2var_epi32(ZMM(pixels[0]), ZMM(at), ZMM(pixels[1]));
            Longs late = (Longs)_mm512_permutex2var_epi32(ZMM(pixels[2]), ZMM(at), ZMM(pixels[3]));
            *(Longs *)(tokens + count + done) = (Longs)permuted(lengths, (Bytes)at) << 24 | back;
            *(Longs *)(starts->pixels + count + done) = at < Block / 2 ? early : late;
            *(Longs *)(starts->positions + count + done) = position + 3 * at;
        }
    }
    starts->count = count;
}

AVX512 PKToken *tokenise_avx512(PKToken *tokens, PKSightings *sightings, PixelSpan span) {
    Edges edges;
    Marks marks;
    Plan plan;
    Starts starts;
    uint8_t offered[Span + Spare];
    list_edges(&edges, &marks, span);
    look_back(&edges, sightings, span.pairPosition);
    measure(offered, &edges, span.bytes);
    spread_offers(&plan, span.count, &marks, offered, edges.backs);
    find_exits(&plan, span.count);
    take_offers(tokens, &starts, span, &plan);
    settle_singles(tokens, &starts, sightings);
    return tokens + starts.count;
}
#endif

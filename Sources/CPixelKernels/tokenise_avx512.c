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

INLINE AVX512 void list_edges(Edges *edges, Marks *marks, PixelSpan span) {
    ptrdiff_t count = 0, block = 0;
    uint64_t isInRun = 0;
    for (ptrdiff_t x = 0; x < span.count; x += Block, block++) {
        Longs here[4], next[4];
        load_block(here, span.pixels + x, span.count - x);
        load_block(next, span.pixels + x + 1, span.count - x - 1);
        uint64_t goesOn = 0;
        for (int quarter = 0; quarter < 4; quarter++)
            goesOn |= (uint64_t)_mm512_cmpeq_epi32_mask(ZMM(here[quarter]), ZMM(next[quarter])) << 16 * quarter;
        goesOn &= first_lanes(span.count - x - 1);
        uint64_t isEdge = first_lanes(span.count - x) & ~(goesOn & (goesOn << 1 | isInRun));
        isInRun = goesOn >> (Block - 1);
        marks->isEdge[block] = isEdge;
        marks->endsRun[block] = ~goesOn;
        if (isEdge == 0) continue;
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
    uint16_t sources[Span + Spare];
    uint32_t differences[Span + Spare];
    for (ptrdiff_t i = 0; i < edges->count; i += 32)
        *(Words *)(sources + i) = *(Words *)(edges->offsets + i) + (PKWindow - 1) - *(Words *)(edges->backs + i);
    for (ptrdiff_t batch = 0; batch < edges->count; batch += Batch) {
#pragma clang loop unroll(full)
        for (int n = 0; n < Batch; n++)
            differences[batch + n] = _mm256_cmpneq_epi8_mask(_mm256_loadu_epi8(bytes + edges->offsets[batch + n]),
                                                             _mm256_loadu_epi8(window + sources[batch + n]));
    }
    for (ptrdiff_t i = 0; i < edges->count; i += 16) {
        typedef VECTOR(uint8_t, 16) Lengths;
        Longs differs = *(Longs *)(differences + i), equal = (Longs)_mm512_popcnt_epi32(ZMM(~differs & (differs - 1)));
        *(Lengths *)(lengths + i) = CONVERT(THIRD(equal), Lengths);
    }
    for (ptrdiff_t block = 0; block < edges->count; block += Block) {
        uint64_t isLong = _mm512_cmpeq_epi8_mask(load(lengths + block), ZMM((Bytes)Glance));
        for (isLong &= first_lanes(edges->count - block); isLong; isLong &= isLong - 1) {
            ptrdiff_t i = block + _tzcnt_u64(isLong);
            lengths[i] = whole_length(bytes + edges->offsets[i], window + sources[i]);
        }
    }
}

/// From each pixel to the end of its run. That which leaves the block ends at `beyond`.
INLINE AVX512 Bytes run_lengths(uint64_t endsRun, uint8_t beyond) {
    Bytes ends = (Bytes)_mm512_mask_mov_epi8(ZMM((Bytes)beyond), endsRun, ZMM(byteLanes + 1));
    for (uint8_t ahead = 1; ahead < Block; ahead *= 2)
        ends = LEAST(ends, permuted(ends, LEAST(byteLanes + ahead, (Bytes)(Block - 1))));
    return LEAST(ends - byteLanes, (Bytes)LongestRepeat);
}

/// The pixels that a walk visits, one in each lane, and the last of them in all the lanes after. `hop` takes one step.
/// Applied to itself it takes two, then four, and each lane takes those that the bits of its number ask for.
INLINE AVX512 Bytes visited(Bytes hop, uint8_t entry, Bytes *last) {
    static const uint64_t hasBit[] = {0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC, 0xF0F0F0F0F0F0F0F0,
                                      0xFF00FF00FF00FF00, 0xFFFF0000FFFF0000, 0xFFFFFFFF00000000};
    Bytes stops = entry;
    for (int bit = 0; bit < 6; bit++) {
        stops = (Bytes)_mm512_mask_permutexvar_epi8(ZMM(stops), hasBit[bit], ZMM(stops), ZMM(hop));
        hop = permuted(hop, hop);
    }
    *last = permuted(hop, (Bytes)entry);
    return stops;
}

/// Makes a token of each offer that the walk takes, even where that is a single pixel.
INLINE AVX512 void walk(PKToken *tokens, Starts *starts, PixelSpan span, const Marks *marks, const uint8_t *offered,
                      const uint16_t *backs) {
    ptrdiff_t count = 0, entry = 0;
    for (ptrdiff_t block = 0, x = 0, edgeCount; x < span.count;
         block++, x += Block, entry -= Block, offered += edgeCount, backs += edgeCount) {
        const uint64_t isEdge = marks->isEdge[block], *endsRun = marks->endsRun + block;
        const uint8_t left = LEAST(span.count - x, (ptrdiff_t)UINT8_MAX), width = LEAST(left, (uint8_t)Block);
        edgeCount = __builtin_popcountll(isEdge);
        if (entry >= width) continue;
        const uint32_t position = span.colorPosition + 3 * x;
        const uint8_t beyond = Block + 1 + _tzcnt_u64(endsRun[1]) + (endsRun[1] ? 0 : _tzcnt_u64(endsRun[2]));
        if (isEdge == 0) {
            uint32_t length = LEAST(beyond - entry, (ptrdiff_t)LongestRepeat);
            tokens[count] = length << 24 | OnePixelBack;
            starts->pixels[count] = span.pixels[x];
            starts->positions[count++] = position + 3 * entry;
            entry += length;
            continue;
        }
        Bytes lengths = (Bytes)_mm512_mask_expand_epi8(ZMM(run_lengths(endsRun[0], beyond)), isEdge, load(offered));
        lengths = MOST(LEAST(lengths, left - byteLanes), (Bytes)1);
        Bytes next = byteLanes + lengths, last, stops = visited(next < width ? next : byteLanes, entry, &last);
        int stopCount = 1 + __builtin_popcountll(_mm512_cmpneq_epi8_mask(ZMM(stops), ZMM(last)));
        entry = permuted(next, last)[0];

        const __m512i inRun = ZMM((Words)OnePixelBack);
        __m512i firstBacks = _mm512_mask_expand_epi16(inRun, isEdge, load(backs));
        const uint16_t *laterBacks = backs + __builtin_popcount((uint32_t)isEdge);
        __m512i secondBacks = _mm512_mask_expand_epi16(inRun, isEdge >> 32, load(laterBacks));
        Longs pixels[4];
        load_block(pixels, span.pixels + x, left);
#pragma clang loop unroll(full)
        for (int done = 0; done < Block; done += 16) {
            if (done == Block / 2 && stopCount <= done) break;
            Longs at = (Longs)_mm512_maskz_permutexvar_epi8(0x1111111111111111, ZMM(longLanes + done), ZMM(stops));
            Longs back = (Longs)_mm512_maskz_permutex2var_epi16(0x55555555, firstBacks, ZMM(at), secondBacks);
            Longs early = (Longs)_mm512_permutex2var_epi32(ZMM(pixels[0]), ZMM(at), ZMM(pixels[1]));
            Longs late = (Longs)_mm512_permutex2var_epi32(ZMM(pixels[2]), ZMM(at), ZMM(pixels[3]));
            *(Longs *)(tokens + count + done) = (Longs)permuted(lengths, (Bytes)at) << 24 | back;
            *(Longs *)(starts->pixels + count + done) = at < Block / 2 ? early : late;
            *(Longs *)(starts->positions + count + done) = position + 3 * at;
        }
        count += stopCount;
    }
    starts->count = count;
}

AVX512 PKToken *tokenise_avx512(PKToken *tokens, PKSightings *sightings, PixelSpan span) {
    pk_pack_rgb(span.bytes, span.pixels, span.count);
    Edges edges;
    Marks marks;
    Starts starts;
    uint8_t offered[Span + Spare];
    list_edges(&edges, &marks, span);
    look_back(&edges, sightings, span.pairPosition);
    measure(offered, &edges, span.bytes);
    walk(tokens, &starts, span, &marks, offered, edges.backs);
    settle_singles(tokens, &starts, sightings);
    return tokens + starts.count;
}
#endif

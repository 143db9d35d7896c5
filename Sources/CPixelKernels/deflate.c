// Writes tokens as a block of a deflate stream.
#include <isa-l/igzip_lib.h>

#include "tokens.h"

/// RFC 1951 gives a distance, less one, as a symbol and this many of its low bits.
INLINE uint32_t extra_bits(uint32_t back) { return 30 - __builtin_clz(back | 2); }
INLINE uint32_t distance_symbol(uint32_t back) { return 2 * extra_bits(back) + (back >> extra_bits(back)); }

INLINE uint32_t length_symbol(uint32_t bytes) {
    uint32_t extra = 29 - __builtin_clz((bytes - 3) | 4);
    return bytes == 258 ? 285 : 257 + 4 * extra + ((bytes - 3) >> extra);
}

void pk_count_tokens(void *histogram, const PKToken *tokens, ptrdiff_t count) {
    struct isal_huff_histogram *counts = histogram;
    for (ptrdiff_t i = 0, step = (count / 2048) | 1; i < count; i += step) {
        fetch_ahead(tokens + i);
        uint32_t token = tokens[i], length = token >> 24;
        if (length == 0) {
            for (int c = 0; c < 3; c++) counts->lit_len_histogram[token >> 8 * c & 255] += step;
        } else if (length == RowStart) {
            counts->lit_len_histogram[0] += step;
        } else {
            counts->lit_len_histogram[length_symbol(3 * length)] += step;
            counts->dist_histogram[distance_symbol(token % PKWindow)] += step;
        }
    }
}

/// At most 56 bits.
INLINE void put(BitWriter *writer, uint64_t bits, uint32_t count) {
    writer->pending |= bits << writer->count;
    writer->count += count;
    memcpy(writer->out, &writer->pending, 8);
    writer->out += writer->count / 8;
    writer->pending >>= writer->count & 56;
    writer->count %= 8;
}

INLINE void put_code(BitWriter *writer, uint32_t code) { put(writer, code >> 8, code & 255); }

INLINE void put_token(BitWriter *writer, const uint32_t *codes, PKToken token) {
    const uint32_t length = token >> 24, back = token % PKWindow;
    if (length == 0) {
        for (int c = 0; c < 3; c++) put_code(writer, codes[token >> 8 * c & 255]);
        return;
    }
    put_code(writer, codes[LengthCodes + length]);
    if (length == RowStart) return;
    put_code(writer, codes[DistanceCodes + distance_symbol(back)]);
    put(writer, back & ((1 << extra_bits(back)) - 1), extra_bits(back));
}

// The same for many tokens, without a branch. Each takes one *phrase* from a table: its bits above bit 16, their count
// in the second byte, and in the first how far to shift the distance, which added to the phrase gives the plain bits.
// The table has a row for each length and one for `RowStart`, and after them the literals of the chunk at hand.
enum { Chunk = 512, PhraseColumns = 32, RowStartPhrases = LongestRepeat + 1 };
enum { LiteralPhrases = PhraseColumns * (RowStartPhrases + 1), PhraseCount = LiteralPhrases + Chunk };

INLINE void make_phrases(uint64_t *phrases, const uint32_t *codes) {
    uint64_t bits[PhraseColumns], sizes[PhraseColumns];
    for (int column = 0; column < PhraseColumns; column++) {
        const uint64_t symbol = MOST(column - 2, 0), extra = MOST((int)symbol / 2 - 1, 0);
        const uint64_t code = codes[DistanceCodes + symbol], size = code & 255;
        const uint64_t firstBack = (symbol - 2 * extra) << extra;
        bits[column] = (code >> 8) - (firstBack << size);
        sizes[column] = (size + extra) << 8 | (16 + size);
    }
    for (int length = 1; length <= LongestRepeat; length++) {
        const uint64_t code = codes[LengthCodes + length], size = code & 255;
        for (int column = 0; column < PhraseColumns; column++)
            phrases[PhraseColumns * length + column] =
                (((bits[column] << size) + (code >> 8)) << 16) + sizes[column] + (size << 8 | size);
    }
    phrases[PhraseColumns * RowStartPhrases] = (uint64_t)codes[0] << 8;
}

/// Gives each token of a chunk its distance above the index of its phrase.
INLINE void choose_phrases(uint32_t *restrict choices, uint64_t *restrict phrases, const uint32_t *codes,
                           const PKToken *tokens) {
    typedef VECTOR(uint8_t, Group) Bytes;
    typedef VECTOR(uint16_t, Group) Words;
    typedef VECTOR(uint32_t, Group) Longs;
    typedef VECTOR(int32_t, Group) Ints;
    typedef VECTOR(float, Group) Floats;
    typedef bool Flags __attribute__((ext_vector_type(Group)));
    uint16_t literals[Chunk + Group], *end = literals;
    Longs ownPhrase = LiteralPhrases + (Longs){0, 1, 2, 3, 4, 5, 6, 7};
    Words first = 0;
    for (ptrdiff_t i = 0; i < Chunk; i += Group, ownPhrase += Group, first += Group) {
        fetch_ahead(tokens + i);
        Longs token = *(const Longs *)(tokens + i), length = token >> 24, back = token % PKWindow;
        // This float's exponent and next bit are the distance's symbol plus 2, or 0 for the symbol 0.
        Longs column = ((Longs)CONVERT((Ints)(2 * back + 1), Floats) >> 22) - 2 * 127;
        Longs repeat = back << 16 | PhraseColumns * LEAST(length, (Longs)RowStartPhrases) + column;
        *(Longs *)(choices + i) = length == 0 ? ownPhrase : repeat;
        uint32_t isLiteral = __builtin_bit_cast(uint8_t, CONVERT(length == 0, Flags));
        *(Words *)end = CONVERT(*(const Bytes *)setLanes[isLiteral], Words) + first;
        end += __builtin_popcount(isLiteral);
    }
    for (const uint16_t *literal = literals; literal < end; literal++) {
        const uint8_t *levels = (const uint8_t *)(tokens + *literal);
        const uint64_t red = codes[levels[0]], green = codes[levels[1]], blue = codes[levels[2]];
        const uint64_t bits = (blue >> 8 << (green & 63) | green >> 8) << (red & 63) | red >> 8;
        phrases[LiteralPhrases + *literal] = bits << 16 | ((red + green + blue) & 255) << 8;
    }
}

/// Writes whole chunks, two tokens at once, and returns how many tokens.
INLINE ptrdiff_t write_chunks(BitWriter *writer, const uint32_t *codes, const PKToken *tokens, ptrdiff_t count) {
    typedef VECTOR(uint64_t, Group / 2) Quads;
    uint64_t phrases[PhraseCount];
    make_phrases(phrases, codes);
    ptrdiff_t done = 0;
    for (; done + Chunk <= count; done += Chunk) {
        uint32_t choices[Chunk];
        choose_phrases(choices, phrases, codes, tokens + done);
        uint64_t bits[Chunk / 2], sizes[Chunk / 2];
        for (ptrdiff_t pair = 0; pair < Chunk / 2; pair += Group / 2) {
            // Through memory, which is quicker than taking the lanes out of a register.
            const volatile uint16_t *index = (const uint16_t *)(choices + 2 * pair);
            Quads early = {phrases[index[0]], phrases[index[4]], phrases[index[8]], phrases[index[12]]};
            Quads late = {phrases[index[2]], phrases[index[6]], phrases[index[10]], phrases[index[14]]};
            const Quads both = *(const Quads *)(choices + 2 * pair);
            early += (both >> 16 & UINT16_MAX) << (early & 63), late += both >> 48 << (late & 63);
            *(Quads *)(bits + pair) = early >> 16 | late >> 16 << (early >> 8 & 63);
            *(Quads *)(sizes + pair) = (early + late) >> 8 & 255;
        }
#pragma clang loop unroll_count(4)
        for (ptrdiff_t pair = 0; pair < Chunk / 2; pair++) {
            if (__builtin_expect(sizes[pair] <= 56, true)) {
                put(writer, bits[pair], sizes[pair]);
                continue;
            }
            for (int n = 0; n < 2; n++) put_token(writer, codes, tokens[done + 2 * pair + n]);
        }
    }
    return done;
}

ptrdiff_t pk_block_bound(ptrdiff_t tokens) { return ISAL_DEF_MAX_HDR_SIZE + 6 * tokens + PKSlack; }

BIT_KERNEL uint8_t *pk_write_block(uint8_t *out, const void *codes, const PKToken *tokens, ptrdiff_t count,
                                   bool isLast, PKInstructions instructions) {
    const struct isal_hufftables *tables = codes;
    uint32_t table[CodeCount] = {0};
    for (int i = 0; i < 256; i++) table[i] = tables->lit_table[i] << 8 | tables->lit_table_sizes[i];
    for (int i = 1; i <= LongestRepeat; i++)
        table[LengthCodes + i] = tables->len_table[3 * i - 3] >> 5 << 8 | (tables->len_table[3 * i - 3] & 31);
    for (int i = 0; i < 30; i++) table[DistanceCodes + i] = tables->dcodes[i] << 8 | tables->dcodes_sizes[i];
    table[LengthCodes + RowStart] = table[0];

    memcpy(out, tables->deflate_hdr, tables->deflate_hdr_count + 1);
    out[0] = (out[0] & ~1) | isLast;
    BitWriter writer = {out + tables->deflate_hdr_count, 0, 0};
    put(&writer, *writer.out & ((1 << tables->deflate_hdr_extra_bits) - 1), tables->deflate_hdr_extra_bits);

    ptrdiff_t start = 0;
#ifdef __x86_64__
    if (instructions == PKInstructionsAVX512) {
        // A copy, so that the loops below can keep the writer in registers.
        BitWriter copy = writer;
        start = write_avx512(&copy, table, tokens, count);
        writer = copy;
    }
#endif
    if (count - start >= Chunk) start += write_chunks(&writer, table, tokens + start, count - start);
    for (; start < count; start++) put_token(&writer, table, tokens[start]);
    put(&writer, tables->lit_table[256], tables->lit_table_sizes[256]);
    // An empty stored block brings all but the last block to a byte's boundary.
    if (!isLast) put(&writer, 0, 3);
    put(&writer, 0, -writer.count % 8);
    if (!isLast) put(&writer, 0xFFFF0000, 32);
    return writer.out;
}

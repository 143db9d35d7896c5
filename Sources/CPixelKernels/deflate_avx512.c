// Writes tokens' codes with AVX-512, sixteen tokens at a time.
#ifdef __x86_64__
#include "tokens.h"
#include "avx512.h"

/// The bytes of the table of codes, apart, so that each byte of a token can be looked up where it stands.
typedef struct {
    uint8_t literals[3][256], lengths[4][128];
} CodeBytes;

/// By the low seven bits of each byte.
INLINE AVX512 __m512i among_128(const uint8_t *table, Longs tokens) {
    return _mm512_permutex2var_epi8(load(table), ZMM(tokens), load(table + 64));
}

INLINE AVX512 Longs among_256(const uint8_t *table, Longs tokens) {
    __mmask64 isHigh = _mm512_movepi8_mask(ZMM(tokens));
    return (Longs)_mm512_mask_blend_epi8(isHigh, among_128(table, tokens), among_128(table + 128, tokens));
}

/// A token's bits, in two parts that each fit in 32.
typedef struct { Longs first, firstSize, second, size; } Codes;

INLINE AVX512 Codes literal_codes(const CodeBytes *bytes, Longs tokens) {
    Longs sizes = among_256(bytes->literals[0], tokens);
    Longs low = among_256(bytes->literals[1], tokens), high = among_256(bytes->literals[2], tokens);
    Longs red = (low & 255) | (high & 255) << 8, green = (low >> 8 & 255) | (high & 0xFF00);
    Longs blue = (low >> 16 & 255) | (high >> 8 & 0xFF00), firstSize = (sizes & 255) + (sizes >> 8 & 255);
    return (Codes){red | green << (sizes & 255), firstSize, blue, firstSize + (sizes >> 16 & 255)};
}

INLINE AVX512 Codes repeat_codes(const CodeBytes *bytes, const uint32_t *distanceCodes, Longs tokens) {
    Longs length = 0, lengthSize = (Longs)among_128(bytes->lengths[0], tokens) >> 24;
    for (int byte = 0; byte < 3; byte++) length |= (Longs)among_128(bytes->lengths[1 + byte], tokens) >> 24 << 8 * byte;
    Longs back = tokens % PKWindow, extra = 30 - (Longs)_mm512_lzcnt_epi32(ZMM(back | 2));
    Longs symbol = tokens >> 24 == RowStart ? (Longs)(NoCode - DistanceCodes) : 2 * extra + (back >> extra);
    Longs distance = (Longs)_mm512_permutex2var_epi32(load(distanceCodes), ZMM(symbol), load(distanceCodes + 16));
    Longs plain = back & (((Longs)1 << extra) - 1), distanceSize = distance & 255;
    return (Codes){length, lengthSize, distance >> 8 | plain << distanceSize, lengthSize + distanceSize + extra};
}

/// Unlike C's, it gives 0 for a shift of 64 or more.
INLINE AVX512 Quads shifted_down(Quads bits, Quads by) { return (Quads)_mm512_srlv_epi64(ZMM(bits), ZMM(by)); }
/// Each lane from so many lanes before, which for the first is the end of `earlier`.
#define BEFORE(lanes, vector, earlier) ((Quads)_mm512_alignr_epi64(ZMM(vector), ZMM((Quads)(earlier)), 8 - (lanes)))

/// In every lane: the last bits written, at the top, and how many there have been.
typedef struct { uint8_t *out; Quads tail, count; } Stream;

/// Each lane takes over the bits that those before it leave of a byte, and gives the bytes that it then has whole.
INLINE AVX512 void put_eight(Stream *stream, Quads bits, Quads sizes) {
    Quads tails = bits << (64 - sizes), sums = sizes;
    tails |= shifted_down(BEFORE(1, tails, 0), sums), sums += BEFORE(1, sums, 0);
    tails |= shifted_down(BEFORE(2, tails, 0), sums), sums += BEFORE(2, sums, 0);
    tails |= shifted_down(BEFORE(4, tails, 0), sums), sums += BEFORE(4, sums, 0);
    tails |= shifted_down(stream->tail, sums);
    Quads held = (stream->count + sums - sizes) % 8;
    Quads joined = bits << held | shifted_down(BEFORE(1, tails, stream->tail), 64 - held);
    uint64_t isWhole = _mm512_movepi8_mask(ZMM(((Quads)1 << (held + sizes)) - 1));
    store(stream->out, _mm512_maskz_compress_epi8(isWhole, ZMM(joined)));
    stream->out += __builtin_popcountll(isWhole);
    stream->tail = tails.s77777777;
    stream->count += sums.s77777777;
}

INLINE AVX512 Quads evens(Longs lanes) { return (Quads)lanes & UINT32_MAX; }
INLINE AVX512 Quads odds(Longs lanes) { return (Quads)lanes >> 32; }

/// In pairs, unless one of those has more bits than a lane can take.
INLINE AVX512 void put_sixteen(Stream *stream, Codes codes) {
    Quads even = evens(codes.first) | evens(codes.second) << evens(codes.firstSize);
    Quads odd = odds(codes.first) | odds(codes.second) << odds(codes.firstSize);
    Quads sizes = evens(codes.size) + odds(codes.size);
    if (_mm512_cmpgt_epu64_mask(ZMM(sizes), ZMM((Quads)56)) == 0)
        return put_eight(stream, even | odd << evens(codes.size), sizes);
    put_eight(stream, __builtin_shufflevector(even, odd, 0, 8, 1, 9, 2, 10, 3, 11), CONVERT(codes.size.lo, Quads));
    put_eight(stream, __builtin_shufflevector(even, odd, 4, 12, 5, 13, 6, 14, 7, 15), CONVERT(codes.size.hi, Quads));
}

AVX512 ptrdiff_t write_avx512(BitWriter *writer, const uint32_t *codes, const PKToken *tokens, ptrdiff_t count) {
    CodeBytes bytes;
    for (int byte = 0; byte < 3; byte++)
        for (int i = 0; i < 256; i++) bytes.literals[byte][i] = codes[i] >> 8 * byte;
    for (int byte = 0; byte < 4; byte++) {
        for (int i = 0; i < 128; i++) bytes.lengths[byte][i] = codes[LengthCodes + i] >> 8 * byte;
        bytes.lengths[byte][RowStart % 128] = codes[LengthCodes + RowStart] >> 8 * byte;
    }
    Stream stream = {writer->out, writer->pending << (63 - writer->count) << 1, writer->count};
    ptrdiff_t done = 0;
    for (; done + 16 <= count; done += 16) {
        fetch_ahead(tokens + done), fetch_ahead(stream.out);
        Longs sixteen = *(const Longs *)(tokens + done);
        Codes literal = literal_codes(&bytes, sixteen), repeat = repeat_codes(&bytes, codes + DistanceCodes, sixteen);
#define CHOSEN(part) (sixteen >> 24 == 0 ? literal.part : repeat.part)
        put_sixteen(&stream, (Codes){CHOSEN(first), CHOSEN(firstSize), CHOSEN(second), CHOSEN(size)});
    }
    uint32_t held = stream.count[0] % 8;
    *writer = (BitWriter){stream.out, stream.tail[0] >> (63 - held) >> 1, held};
    return done;
}
#endif

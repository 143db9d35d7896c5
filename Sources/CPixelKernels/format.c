// Between premultiplied pixels and the bytes of image files.
#include "kernel.h"

KERNEL PKBits pk_common_bits(const uint32_t *pixels, ptrdiff_t count) {
    uint32_t any = 0, all = UINT32_MAX;
    for (ptrdiff_t i = 0; i < count; i++) any |= pixels[i], all &= pixels[i];
    return (PKBits){any, all};
}

INLINE uint32_t seen_slot(uint32_t pixel) { return pixel * 0x9E3779B1 >> (32 - PKSeenBits); }

// A pixel that repeats the last is close to it and has been seen, so no loop needs a branch.
KERNEL void pk_count_changes(PKChanges *changes, uint32_t *restrict seen, const uint32_t *row, ptrdiff_t width) {
    if (width < 2) return;
    uint32_t repeats = 0, close = 0, novel = 0;
    for (ptrdiff_t x = 1; x < width; x++) {
        repeats += row[x] == row[x - 1];
        close += pk_are_close(row[x], row[x - 1]);
    }
    if (row[1] == row[0]) seen[seen_slot(row[1])] = row[1];
    enum { Run = 1024 };
    for (ptrdiff_t start = 1; start < width; start += Run) {
        // Repeats are left out first, as each would wait for the one before it to reach the table.
        uint32_t changed[Run], *end = changed;
        for (ptrdiff_t x = start; x < LEAST(start + Run, width); x++) *end = row[x], end += row[x] != row[x - 1];
        for (const uint32_t *pixel = changed; pixel < end; pixel++) {
            novel += seen[seen_slot(*pixel)] != *pixel;
            seen[seen_slot(*pixel)] = *pixel;
        }
    }
    changes->count += width - 1 - repeats;
    changes->slightCount += close - repeats;
    changes->novelCount += novel;
}

KERNEL void pk_premultiply(uint32_t *pixels, ptrdiff_t count) {
    for (ptrdiff_t i = 0; i < count; i++) pixels[i] = scale(pixels[i] | 0xFF000000, pixels[i] >> 24);
}

/// They fill twelve of the sixteen bytes stored, and the next ones overwrite the rest.
INLINE void pack_four(uint8_t *out, const uint32_t *pixels) {
    typedef VECTOR(uint8_t, 16) Bytes;
    Bytes four = *(const Bytes *)pixels;
    *(Bytes *)out = four.s210654a98edcffff + ~four.s333777bbbfffffff;
}

/// The same for 48 of 64 bytes.
INLINE void pack_sixteen(uint8_t *out, const uint32_t *pixels) {
    typedef VECTOR(uint8_t, 64) Bytes;
    typedef VECTOR(uint32_t, 16) Words;
#define COLORS(n) n + 2, n + 1, n, n + 6, n + 5, n + 4, n + 10, n + 9, n + 8, n + 14, n + 13, n + 12, n, n, n, n
#define ALPHAS(n) n, n, n, n + 4, n + 4, n + 4, n + 8, n + 8, n + 8, n + 12, n + 12, n + 12, n, n, n, n
    Bytes all = *(const Bytes *)pixels;
    Bytes fours = __builtin_shufflevector(all, all, COLORS(0), COLORS(16), COLORS(32), COLORS(48)) +
                  ~__builtin_shufflevector(all, all, ALPHAS(3), ALPHAS(19), ALPHAS(35), ALPHAS(51));
    *(Words *)out = __builtin_bit_cast(Words, fours).s01245689acdeeeee;
}

KERNEL void pk_pack_rgb(uint8_t *restrict out, const uint32_t *pixels, ptrdiff_t count) {
    ptrdiff_t i = 0;
    for (; i + 22 <= count; i += 16) {
        fetch_ahead(pixels + i);
        pack_sixteen(out + 3 * i, pixels + i);
    }
    for (; i + 6 <= count; i += 4) pack_four(out + 3 * i, pixels + i);
    for (; i < count; i++)
        for (int c = 0; c < 3; c++) out[3 * i + c] = (uint8_t)((pixels[i] >> (16 - 8 * c)) + ~(pixels[i] >> 24));
}

KERNEL void pk_pack_rgba(uint8_t *restrict out, const uint32_t *pixels, ptrdiff_t count) {
    for (ptrdiff_t i = 0; i < count; i++) {
        // Just over a half, so that the error of the reciprocal cannot round a tie down.
        float gain = 255 / most(channel(pixels[i], 24), 1), half = 0.501f;
        uint32_t straight = pixels[i] & 0xFF000000;
        for (int c = 0; c < 3; c++)
            straight |= (int32_t)least(channel(pixels[i], 16 - 8 * c) * gain + half, 255) << 8 * c;
        memcpy(out + 4 * i, &straight, 4);
    }
}

KERNEL void pk_paeth(uint8_t *restrict out, const uint8_t *row, const uint8_t *above, ptrdiff_t count, ptrdiff_t step) {
    for (ptrdiff_t i = 0; i < count; i++) {
        int16_t left = row[i - step], up = above[i], corner = above[i - step];
        int16_t down = up - corner, along = left - corner, both = down + along;
        int16_t toLeft = __builtin_elementwise_abs(down), toUp = __builtin_elementwise_abs(along);
        int16_t toCorner = __builtin_elementwise_abs(both);
        out[i] = (uint8_t)(row[i] - (toLeft <= LEAST(toUp, toCorner) ? left : toUp <= toCorner ? up : corner));
    }
}

// Between pixels and the indices of up to 256 colours. The nearest is found by trying them all at once.
#include "kernel.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

/// Alpha, with its two ends moved further from the rest than any two colours are from each other.
INLINE int16_t spaced_alpha(uint32_t pixel) {
    int16_t alpha = pixel >> 24;
    return alpha == 0 ? -512 : alpha == 255 ? 255 + 512 : alpha;
}

void pk_add_color(PKPalette *palette, uint32_t pixel) {
    int32_t index = palette->count++, norm = 0;
    for (int c = 0; c < 4; c++) {
        int16_t level = c == 3 ? spaced_alpha(pixel) : pixel >> 8 * c & 255;
        palette->channels[c][index] = level;
        norm += level * level;
    }
    palette->biases[index] = norm * 256 + index;
}

// |colour − pixel|² orders as |colour|² − 2 colour·pixel does. The index rides in that score's low byte.
KERNEL uint8_t pk_nearest(const PKPalette *palette, uint32_t pixel) {
    int16_t blue = pixel & 255, green = pixel >> 8 & 255, red = pixel >> 16 & 255, alpha = spaced_alpha(pixel);
    int32_t best = INT32_MAX;
#pragma clang loop interleave(disable)
    for (int32_t i = 0; i < palette->count; i++) {
        int32_t dot = palette->channels[0][i] * blue + palette->channels[1][i] * green +
                      palette->channels[2][i] * red + palette->channels[3][i] * alpha;
        best = LEAST(best, palette->biases[i] - 512 * dot);
    }
    return (uint8_t)best;
}

void pk_finish_table(uint32_t *colors) {
    uint8_t *channels = (uint8_t *)(colors + 256);
    for (int i = 0; i < 256; i++)
        for (int c = 0; c < 4; c++) channels[256 * c + i] = (uint8_t)(colors[i] >> 8 * c);
}

#ifdef __x86_64__
/// With VBMI a channel's whole table lies in four registers, and 64 pixels are looked up at once.
__attribute__((target("avx512vbmi,avx512bw,bmi2"))) static void look_up_in_registers(
    uint32_t *out, const uint8_t *indices, const uint8_t *tables, ptrdiff_t count) {
    // Interleaving works within quarters of a register, so the indices are dealt out to those first.
    const __m512i dealt = _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    __m512i table[16];
    for (int i = 0; i < 16; i++) table[i] = _mm512_loadu_si512(tables + 64 * i);
    for (ptrdiff_t i = 0; i < count; i += 64) {
        // A view's rows start anywhere in a tile, and the first few come too soon for `fetch_ahead`.
        fetch_ahead(indices + i), fetch_ahead(indices + i + 63), fetch_ahead(out + i);
        __builtin_prefetch(indices + i + 768), __builtin_prefetch(indices + i + 1536);
        uint64_t wanted = _bzhi_u64(UINT64_MAX, (uint32_t)LEAST(count - i, (ptrdiff_t)64));
        __m512i index = _mm512_permutexvar_epi32(dealt, _mm512_maskz_loadu_epi8(wanted, indices + i)), levels[4];
        for (int c = 0; c < 4; c++)
            levels[c] = _mm512_mask_blend_epi8(_mm512_movepi8_mask(index),
                                               _mm512_permutex2var_epi8(table[4 * c], index, table[4 * c + 1]),
                                               _mm512_permutex2var_epi8(table[4 * c + 2], index, table[4 * c + 3]));
        __m512i low[] = {_mm512_unpacklo_epi8(levels[0], levels[1]), _mm512_unpackhi_epi8(levels[0], levels[1])};
        __m512i high[] = {_mm512_unpacklo_epi8(levels[2], levels[3]), _mm512_unpackhi_epi8(levels[2], levels[3])};
        for (int half = 0; half < 2; half++, wanted >>= 32) {
            uint32_t *first = out + i + 32 * half;
            __m512i left = _mm512_unpacklo_epi16(low[half], high[half]);
            __m512i right = _mm512_unpackhi_epi16(low[half], high[half]);
            if (count - i >= 64) {
                _mm512_storeu_si512(first, left), _mm512_storeu_si512(first + 16, right);
            } else {
                _mm512_mask_storeu_epi32(first, (__mmask16)wanted, left);
                _mm512_mask_storeu_epi32(first + 16, (__mmask16)(wanted >> 16), right);
            }
        }
    }
}
#endif

enum { LookUpRun = 32 };

INLINE void look_up_run(uint32_t *restrict out, const uint8_t *indices, const uint32_t *colors) {
    typedef VECTOR(uint8_t, LookUpRun) Indices;
    typedef VECTOR(uint32_t, LookUpRun) Pixels;
    typedef VECTOR(uint32_t, 4) Four;
    fetch_ahead(indices), __builtin_prefetch(indices + 768);
    if (__builtin_reduce_or(*(const Indices *)indices ^ indices[0]) == 0) {
        *(Pixels *)out = colors[indices[0]];
        return;
    }
    // Loads and stores are what this waits for, so it makes few of them.
#pragma clang loop unroll(full)
    for (int i = 0; i < LookUpRun; i += 4) {
        uint32_t at;
        memcpy(&at, indices + i, sizeof at);
        *(Four *)(out + i) = (Four){colors[at & 255], colors[at >> 8 & 255], colors[at >> 16 & 255], colors[at >> 24]};
    }
}

KERNEL void pk_look_up(uint32_t *restrict out, const uint8_t *indices, const uint32_t *colors, ptrdiff_t count) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vbmi"))
        return look_up_in_registers(out, indices, (const uint8_t *)(colors + 256), count);
#endif
    if (count < LookUpRun) {
        for (ptrdiff_t i = 0; i < count; i++) out[i] = colors[indices[i]];
        return;
    }
    // The last run overlaps the one before it.
    for (ptrdiff_t i = 0; i < count; i += LookUpRun) {
        const ptrdiff_t start = LEAST(i, count - LookUpRun);
        look_up_run(out + start, indices + start, colors);
    }
}

KERNEL bool pk_index_colors(uint8_t *restrict indices, uint32_t *restrict colors, const uint32_t *pixels,
                            ptrdiff_t count, ptrdiff_t width) {
    enum { Run = 16, SlotBits = 11 };
    // One more than the index of the colour that is in each slot.
    uint16_t slots[1 << SlotBits] = {0};
    uint32_t used = 0;
    for (ptrdiff_t start = 0; start < count; start += Run) {
        ptrdiff_t length = LEAST(count - start, (ptrdiff_t)Run);
        if (length == Run && start >= width && width >= Run) {
            typedef VECTOR(uint32_t, Run) Pixels;
            Pixels here = *(const Pixels *)(pixels + start), above = *(const Pixels *)(pixels + start - width);
            if (__builtin_reduce_or(here ^ above) == 0) {
                memcpy(indices + start, indices + start - width, Run);
                continue;
            }
        }
        for (ptrdiff_t i = start; i < start + length; i++) {
            uint32_t slot = pixels[i] * 0x9E3779B1 >> (32 - SlotBits);
            while (slots[slot] && colors[slots[slot] - 1] != pixels[i]) slot = (slot + 1) % (1 << SlotBits);
            if (!slots[slot]) {
                if (used == 256) return false;
                colors[used] = pixels[i];
                slots[slot] = ++used;
            }
            indices[i] = (uint8_t)(slots[slot] - 1);
        }
    }
    return true;
}

INLINE bool is_blank_block(const uint8_t *indices, uint8_t blank) {
    typedef VECTOR(uint8_t, PKBlock) Indices;
    return __builtin_reduce_or(*(const Indices *)indices ^ blank) == 0;
}

KERNEL void pk_find_extents(PKExtent *extents, const uint8_t *indices, ptrdiff_t width, ptrdiff_t height,
                            uint8_t blank) {
    for (ptrdiff_t y = 0; y < height; y++, indices += width) {
        ptrdiff_t first = 0, end = width;
        while (first + PKBlock <= end && is_blank_block(indices + first, blank)) first += PKBlock;
        while (first + PKBlock <= end && is_blank_block(indices + end - PKBlock, blank)) end -= PKBlock;
        extents[y] = (PKExtent){(uint16_t)first, (uint16_t)end};
    }
}

KERNEL uint8_t pk_highest(const uint8_t *indices, ptrdiff_t count) {
    uint8_t highest = 0;
    for (ptrdiff_t i = 0; i < count; i++) highest = MOST(highest, indices[i]);
    return highest;
}

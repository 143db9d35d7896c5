// The formulas of W3C Compositing and Blending, without branches, so that every mode's loop is vectorised.
#include "kernel.h"

typedef struct { float r, g, b; } RGB;

/// Far below one level and far above rounding error, so dividing by it gives the formulas' special cases.
static const float tiny = 1e-3f;

INLINE RGB affine(RGB c, float gain, float offset) {
    return (RGB){c.r * gain + offset, c.g * gain + offset, c.b * gain + offset};
}
INLINE RGB times(RGB c, float gain) { return (RGB){c.r * gain, c.g * gain, c.b * gain}; }
INLINE RGB plus(RGB a, RGB b) { return (RGB){a.r + b.r, a.g + b.g, a.b + b.b}; }
INLINE RGB color_of(uint32_t pixel) { return (RGB){channel(pixel, 16), channel(pixel, 8), channel(pixel, 0)}; }
INLINE float lowest(RGB c) { return least(c.r, least(c.g, c.b)); }
INLINE float highest(RGB c) { return most(c.r, most(c.g, c.b)); }
INLINE float luminosity(RGB c) { return 0.3f * c.r + 0.59f * c.g + 0.11f * c.b; }

INLINE RGB with_luminosity(RGB c, float target) {
    RGB chroma = affine(c, 1, -luminosity(c));
    float room = least(target / most(-lowest(chroma), 1e-6f), (1 - target) / most(highest(chroma), 1e-6f));
    return affine(chroma, least(room, 1), target);
}

INLINE RGB with_saturation_of(RGB c, RGB other) {
    return times(affine(c, 1, -lowest(c)), (highest(other) - lowest(other)) / most(highest(c) - lowest(c), tiny));
}

INLINE float hard_light(float b, float s) { return s <= 0.5f ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s); }

INLINE float soft_light(float b, float s) {
    float lifted = b <= 0.25f ? ((16 * b - 12) * b + 4) * b : __builtin_elementwise_sqrt(b);
    return b + (2 * s - 1) * (s <= 0.5f ? b * (1 - b) : lifted - b);
}

INLINE float mix_channel(PKBlend mode, float b, float s) {
    switch (mode) {
    case PKBlendMultiply: return b * s;
    case PKBlendScreen: return b + s - b * s;
    case PKBlendOverlay: return hard_light(s, b);
    case PKBlendDarken: return least(b, s);
    case PKBlendLighten: return most(b, s);
    case PKBlendColorDodge: return least(b / most(1 - s, tiny), 1);
    case PKBlendColorBurn: return 1 - least((1 - b) / most(s, tiny), 1);
    case PKBlendSoftLight: return soft_light(b, s);
    case PKBlendHardLight: return hard_light(b, s);
    case PKBlendDifference: return __builtin_fabsf(b - s);
    case PKBlendExclusion: return b + s - 2 * b * s;
    default: return s;
    }
}

/// B(Cb, Cs), on straight colours of 0 to 1.
INLINE RGB mix_colors(PKBlend mode, RGB b, RGB s) {
    switch (mode) {
    case PKBlendHue: return with_luminosity(with_saturation_of(s, b), luminosity(b));
    case PKBlendSaturation: return with_luminosity(with_saturation_of(b, s), luminosity(b));
    case PKBlendColor: return with_luminosity(s, luminosity(b));
    case PKBlendLuminosity: return with_luminosity(b, luminosity(s));
    default: return (RGB){mix_channel(mode, b.r, s.r), mix_channel(mode, b.g, s.g), mix_channel(mode, b.b, s.b)};
    }
}

/// Porter and Duff's fractions, given the two alphas. The colour modes add their mixture where both are present.
typedef struct { float source, backdrop; } Shares;
INLINE Shares shares_of(PKBlend mode, float s, float b) {
    switch (mode) {
    case PKBlendNormal: return (Shares){1, 1 - s};
    case PKBlendClear: return (Shares){0, 0};
    case PKBlendCopy: return (Shares){1, 0};
    case PKBlendSourceIn: return (Shares){b, 0};
    case PKBlendSourceOut: return (Shares){1 - b, 0};
    case PKBlendSourceAtop: return (Shares){b, 1 - s};
    case PKBlendDestinationOver: return (Shares){1 - b, 1};
    case PKBlendDestinationIn: return (Shares){0, s};
    case PKBlendDestinationOut: return (Shares){0, 1 - s};
    case PKBlendDestinationAtop: return (Shares){1 - b, s};
    case PKBlendPlusDarker:
    case PKBlendPlusLighter: return (Shares){1, 1};
    default: return (Shares){1 - b, 1 - s};
    }
}

INLINE uint32_t blend_pixel(PKBlend mode, uint32_t backdrop, uint32_t source, float alpha, float coverage) {
    RGB s = color_of(source), b = color_of(backdrop);
    float sa = channel(source, 24), ba = channel(backdrop, 24);
    Shares shares = shares_of(mode, sa * (alpha / 255), ba * (1.0f / 255));
    RGB c = plus(times(s, alpha * shares.source), times(b, shares.backdrop));
    float a = sa * (alpha * shares.source) + ba * shares.backdrop;
    if (mode >= PKBlendMultiply && mode <= PKBlendLuminosity) {
        float both = sa * (alpha / 255) * ba;
        c = plus(c, times(mix_colors(mode, times(b, 1 / most(ba, 1)), times(s, 1 / most(sa, 1))), both));
        a += both;
    } else if (mode == PKBlendPlusDarker || mode == PKBlendPlusLighter) {
        if (mode == PKBlendPlusDarker) c = affine(c, 1, least(255 - a, 0));
        c = (RGB){clamp(c.r, 0, 255), clamp(c.g, 0, 255), clamp(c.b, 0, 255)};
        a = least(a, 255);
    }
    c = plus(times(c, coverage), times(b, 1 - coverage));
    return pack(c.r, c.g, c.b, a * coverage + ba * (1 - coverage));
}

/// Pixels are tested for having no effect this many at a time.
enum { Run = 64 };

INLINE void blend_run(PKBlend mode, uint32_t *restrict backdrop, const uint32_t *source, const uint8_t *coverage,
                      ptrdiff_t count, float alpha) {
#pragma clang loop vectorize(enable) interleave(disable) unroll(disable)
    for (ptrdiff_t i = 0; i < count; i++)
        backdrop[i] = blend_pixel(mode, backdrop[i], source[i], alpha, coverage[i] * (1.0f / 255));
}

typedef VECTOR(uint16_t, 2 * PKBlock) Levels;
typedef VECTOR(uint32_t, 2 * PKBlock) Products;
#define HIGH_PRODUCT(a, b) CONVERT(CONVERT(a, Products) * CONVERT(b, Products) >> 16, Levels)

/// The commonest case, `normal` without coverage, for `PKBlock` pixels in 257ths of a level.
INLINE void cover_block(uint32_t *backdrop, const uint32_t *source, const volatile Levels *alpha) {
    typedef VECTOR(uint32_t, PKBlock) Pixels;
    fetch_ahead(source);
    if (__builtin_reduce_or(*(const Pixels *)source) == 0) return;
    Levels s = *(const Levels *)source, b = *(const Levels *)backdrop;
    // Read through `volatile` each time, or the compiler widens every product with it to 32 bits.
    const Levels factor = *alpha;
    Levels even = HIGH_PRODUCT((s & 255) * 257, factor), odd = HIGH_PRODUCT((s >> 8) * 257, factor);
    Pixels alphas = __builtin_bit_cast(Pixels, odd);
    Levels rest = ~__builtin_bit_cast(Levels, alphas >> 16 | (alphas & 0xFFFF0000));
    even = __builtin_elementwise_add_sat(even, HIGH_PRODUCT((b & 255) * 257, rest));
    odd = __builtin_elementwise_add_sat(odd, HIGH_PRODUCT((b >> 8) * 257, rest));
    // The products were rounded down, so a little over a half is added, and a tie still rounds up.
    *(Levels *)backdrop = (even - (even >> 8) + 131) >> 8 | ((odd - (odd >> 8) + 131) & 0xFF00);
}

INLINE void cover(uint32_t *backdrop, const uint32_t *source, ptrdiff_t count, float alpha) {
    const volatile Levels factor = (uint16_t)least(alpha * 65536 + 0.5f, 65535);
    ptrdiff_t whole = count / PKBlock * PKBlock, rest = 4 * (count - whole);
    for (ptrdiff_t i = 0; i < whole; i += PKBlock) cover_block(backdrop + i, source + i, &factor);
    if (rest == 0) return;
    uint32_t lastBackdrop[PKBlock] = {0}, lastSource[PKBlock] = {0};
    memcpy(lastBackdrop, backdrop + whole, rest);
    memcpy(lastSource, source + whole, rest);
    cover_block(lastBackdrop, lastSource, &factor);
    memcpy(backdrop + whole, lastBackdrop, rest);
}

KERNEL void pk_blend(uint32_t *backdrop, const uint32_t *source, const uint8_t *coverage, ptrdiff_t count,
                     PKBlend mode, float alpha) {
    if (mode == PKBlendNormal && !coverage) return cover(backdrop, source, count, alpha);
    uint8_t whole[Run];
    memset(whole, 255, Run);
    for (ptrdiff_t start = 0; start < count; start += Run) {
        ptrdiff_t length = LEAST(count - start, (ptrdiff_t)Run);
        const uint8_t *covered = coverage ? coverage + start : whole;
        uint32_t anySource = !pk_ignores_transparency(mode);
        uint8_t anyCoverage = 0;
        for (ptrdiff_t i = 0; i < length; i++) anySource |= source[start + i], anyCoverage |= covered[i];
        if (!anySource || !anyCoverage) continue;
        switch (mode) {
#define BLEND(name) \
    case PKBlend##name: blend_run(PKBlend##name, backdrop + start, source + start, covered, length, alpha); break;
            PK_BLEND_MODES(BLEND)
        }
    }
}
